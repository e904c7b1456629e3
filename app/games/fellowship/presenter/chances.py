"""The odds of the orders that roll a corruption check or an influence check."""

from app.engine import Action, Odds
from app.games.fellowship.base_rules import corruption, playing, site_phase
from app.games.fellowship.base_rules.company_actions import Check, Deposit, Give, Influence
from app.games.fellowship.base_values import influence
from app.games.fellowship.state import Piece, View
from app.i18n import msg


def _piece(view: View, piece_id: str | None) -> Piece | None:
    return next((piece for piece in view.pieces if piece.id == piece_id), None)


def odds_of(view: View, order: Action) -> Odds | None:
    if isinstance(order, Influence) and view.seat is not None:
        return _influence(view, view.seat, order)
    if not isinstance(order, Check | Give | Deposit) or not (piece := _piece(view, order.piece)):
        return None
    checker = piece if isinstance(order, Check) else _piece(view, piece.on)
    if checker is None or not corruption.makes_checks(view, checker):
        return None
    added = len(order.helpers) + ((order.modifier or 0) if isinstance(order, Check) else 0)
    chance = corruption.chance_to_pass(view, checker, added)
    return Odds(chance, msg("to pass the corruption check"))


def _influence(view: View, seat: int, order: Influence) -> Odds | None:
    faction = playing.held(view, seat, Influence).get(order.card)
    if faction is None or not site_phase.hosts_for(view, seat, faction):
        return None
    envoy = _piece(view, order.host) or site_phase.best_envoy(view, seat, faction)
    chance = influence.chance_to_win(view, envoy, faction)
    return Odds(chance, msg("for {piece:piece} to win the faction over", piece=envoy.id))
