"""Playing an event, whose text the table does not apply by itself."""

from app.engine import CardOrder
from app.games.fellowship.actions import Hazard
from app.games.fellowship.base_rules import attacks, hazard_queue, keying
from app.games.fellowship.base_rules.assigning import strikes_of
from app.games.fellowship.base_rules.combat_actions import Modify
from app.games.fellowship.cards import face, has
from app.games.fellowship.names import Names
from app.games.fellowship.placeholders import BATTLE_CRY, CRY_PROWESS, HIDEOUT
from app.games.fellowship.state import Piece, View
from app.games.fellowship.table_actions import Play
from app.i18n import Message, msg


def _play_on(names: Names, host: Piece) -> Message:
    return msg("Play on {card}", card=names.label(host.card))


def in_defence(view: View, names: Names, card: str) -> list[CardOrder]:
    """The buttons that play one of our own events together with its effect."""
    is_defending = view.seat == view.active and view.acts(view.active, "defence")
    attack = attacks.current(view) if is_defending else None
    if attack is None or attacks.profile(view, attack).is_cancelled:
        return []
    if any(each.card == card for each in view.pieces):
        return []  # A modifier would cite the copy on the table, and leave this one in hand.
    uses: list[tuple[Message, dict[str, str | int]]] = []
    if card == HIDEOUT:
        uses = [(msg("Cancel the attack"), {"stat": "cancellation"})]
    if card == BATTLE_CRY:
        uses = [
            (_play_on(names, p), {"stat": "prowess", "amount": CRY_PROWESS, "target": p.id})
            for p in (each.piece for each in strikes_of(view))
        ]
    return [
        CardOrder(Modify, "source", card, label, given=given, at_once=True, weight="urged")
        for label, given in uses
    ]


def _is_burden(view: View, card: str) -> bool:
    return view.stats(card).corruption > 0 and not keying.is_keyed(view, card)


def burdens(view: View, names: Names, card: str) -> list[CardOrder]:
    """For a hazard with corruption points, a button for each character of the moving company."""
    if not (view.base_rules and view.encounter and _is_burden(view, card)):
        return []
    return [
        CardOrder(
            Hazard,
            "card",
            face(card).id,
            _play_on(names, host),
            given={"host": host.id},
            at_once=True,
            weight="urged",
        )
        for host in view.members(view.encounter.company)
    ]


def notes(view: View, order: Play | Hazard) -> list[Message]:
    """What playing the card in this way leaves undone."""
    if not view.base_rules or view.seat is None:
        return []
    held = hazard_queue.at_hand(view, view.seat)
    card = next((each for each in held if face(each).id == order.card), None)
    if card is None or (isinstance(order, Hazard) and keying.is_keyed(view, card)):
        return []
    if isinstance(order, Hazard) and _is_burden(view, card):
        if order.host or order.targets:
            return []
        return [msg("Without a bearer, its corruption points count for nobody.")]
    if not (view.stats(card).event or has(card, "short")):
        return []
    return [msg("This only lays the card down. Apply its text with a modifier or a table action.")]
