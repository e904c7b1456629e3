"""What characters and resources are worth, in marshalling points."""

from dataclasses import replace

from app.games.fellowship import plot
from app.games.fellowship.base_rules.corruption import chance_to_pass, makes_checks
from app.games.fellowship.base_values import influence, points, values
from app.games.fellowship.cards import has, is_hazard
from app.games.fellowship.dice import chance_above
from app.games.fellowship.state import Piece, View

_SERVICE = 3.5
"""What a character is good for besides its points, with the whole game ahead."""
_BONUS, _LOST_AVATAR = 0.25, 5


def above(number: int) -> float:
    """The chance that two dice roll more than this."""
    return float(chance_above(number))


def time_left(view: View) -> float:
    """From 1 in the first round to 0 in the last."""
    return (plot.ROUNDS - view.round) / (plot.ROUNDS - 1)


def service(view: View) -> float:
    return _SERVICE * time_left(view)


def stake(view: View, piece: Piece) -> float:
    """What its player loses with a character or an ally, and all that it bears."""
    cards = [each.card for each in (piece, *values.borne(view, piece)) if not is_hazard(each.card)]
    scored = sum(points.worth(view, piece.owner or 0, card) for card in cards)
    return scored + service(view) + _LOST_AVATAR * view.stats(piece.card).avatar


def failing(view: View, piece: Piece, help_: int = 0) -> float:
    """The chance that a corruption check now would remove the character."""
    return 1 - float(chance_to_pass(view, piece, help_)) if makes_checks(view, piece) else 0


def council_risk(view: View, piece: Piece, bearing: str = "", without: str = "") -> float:
    """The points that the Council's check may cost, with a card more or a piece fewer."""
    pieces = [each for each in view.pieces if each.id != without]
    if bearing:
        pieces.append(Piece("", bearing, piece.owner, on=piece.id))
    council = replace(view, pieces=pieces, round=plot.ROUNDS, step="council")
    help_ = min(1, len(values.companions(view, piece)))
    return failing(council, piece, help_) * stake(council, piece)


def gain(view: View, card: str, host: Piece) -> float:
    """Of playing an item, an ally or a faction with this character."""
    scored = points.worth(view, host.owner or 0, card)
    if has(card, "faction"):
        return float(scored * influence.chance_to_win(view, host, card))
    if has(card, "ally"):
        return scored + service(view) / 2
    armed = replace(view, pieces=[*view.pieces, Piece("", card, host.owner, on=host.id)])
    stats = (values.prowess, values.body, values.direct_influence)
    bonus = sum(stat(armed, host).total - stat(view, host).total for stat in stats)
    risk = council_risk(view, host, card) - council_risk(view, host)
    return scored + _BONUS * bonus * time_left(view) - risk
