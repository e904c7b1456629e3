"""Which cards to keep."""

from collections import Counter
from collections.abc import Iterator

from app.engine import Action
from app.games.fellowship import tally
from app.games.fellowship.base_rules import organization
from app.games.fellowship.base_values import influence, points
from app.games.fellowship.base_values.characters import characters_of
from app.games.fellowship.bot import companies, sites
from app.games.fellowship.bot.worth import gain
from app.games.fellowship.cards import ids, is_hazard
from app.games.fellowship.placeholders import BATTLE_CRY, HAZARDS, HIDEOUT
from app.games.fellowship.sides import WIZARDS
from app.games.fellowship.state import View
from app.games.fellowship.table_actions import MOST_AT_ONCE, Discard

_EVENTS = {
    HIDEOUT: 1.2, BATTLE_CRY: 0.5, sites.SECOND_WIND: 0.8, sites.LORE: 1.0, companies.FORGE: 1.5,
}  # fmt: skip
_ANOTHER = 0.7
"""A card is worth this share for each of its kind that is kept already."""
_POOR = 4.0


def is_burden(view: View, card: str) -> bool:
    """A corruption hazard of ours. Real ones have conditions in their text."""
    return card in HAZARDS and view.stats(card).corruption > 0


def hazard_worth(view: View, card: str) -> float:
    stats = view.stats(card)
    if is_burden(view, card):
        return 0.4 * stats.corruption
    if stats.attack is None or not stats.keying:
        return 0
    strikes = 4 if stats.attack.each else stats.attack.strikes
    return min(1.5, (1 + strikes) * max(1, stats.attack.prowess - 4) / 20)


def _worths(view: View, seat: int) -> dict[str, tuple[str, float]]:
    """The kind and the worth of each card in hand. One that the bot cannot play is worth 0."""
    own, (used, limit) = characters_of(view, seat), influence.general(view, seat)
    found = {card: (card, _EVENTS.get(card, 0.0)) for card in view.hand(seat)}
    for card in filter(is_hazard, found):
        # The wizards also have the face-up row to play from.
        found[card] = ("hazard", hazard_worth(view, card) / (1 + (seat in WIZARDS)))
    for card in sites.resources(view, seat):
        stats = view.stats(card)
        if stats.playable_at or stats.item not in (None, "special"):
            best = max((gain(view, card, host) for host in own), default=0)
            found[card] = (stats.points_type, max(best, 0.1 * points.worth(view, seat, card)))
    for card in companies.recruits(view, seat):
        if not organization.card_fault(view, seat, card):
            fits = used + view.stats(card).mind <= limit
            worth = companies.recruit_worth(view, seat, card) * (3 if not own else 0.6)
            found[card] = ("character", worth if fits else worth / 3)
    return found


def _ranked(view: View, seat: int, cards: list[str]) -> list[tuple[str, float]]:
    """The best first, with variety."""
    worths, kept, left = _worths(view, seat), Counter[str](), sorted(cards)

    def worth(card: str) -> float:
        kind, alone = worths[card]
        return alone * _ANOTHER ** (kept[kind] + kept[card])

    ranked = []
    while left:
        card = max(left, key=worth)
        ranked.append((card, worth(card)))
        left.remove(card)
        kept.update({card, worths[card][0]})
    return ranked


def is_poor(view: View, seat: int) -> bool:
    return sum(worth for _, worth in _ranked(view, seat, view.hand(seat))) < _POOR


def trim(view: View, seat: int) -> Iterator[list[Action]]:
    return _discards(view, seat, view.hand(seat))


def trim_ahead(view: View, seat: int) -> Iterator[list[Action]]:
    """The table would adjust a hazard player's hand by itself, and discard the newest cards."""
    encounter = view.encounter
    if not (view.base_rules and encounter and seat in encounter.players):
        return iter(())
    cards = list(view.hand(seat))
    for each in view.seats[seat].queue:
        if each.card in cards:
            cards.remove(each.card)
    return _discards(view, seat, cards)


def _discards(view: View, seat: int, cards: list[str]) -> Iterator[list[Action]]:
    size = tally.hand_size(view, seat)
    if len(cards) > size:
        worst = _ranked(view, seat, cards)[size:][-MOST_AT_ONCE:]
        yield [Discard(cards=ids(card for card, _ in worst))]
