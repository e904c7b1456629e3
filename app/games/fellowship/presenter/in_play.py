"""The cards in play as the card table shows them: their numbers now, and what each can do."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine import Action, Card, CardOrder
from app.engine.card_table import Stack
from app.games.fellowship import table_actions as by_hand
from app.games.fellowship.actions import Send, Unmask
from app.games.fellowship.base_rules import company_actions as ruled
from app.games.fellowship.base_values import influence, values
from app.games.fellowship.cards import face, has
from app.games.fellowship.names import Names, named
from app.games.fellowship.presenter import faces
from app.games.fellowship.state import Piece, View
from app.i18n import Message, msg

_RULED: tuple[type[Action], ...] = (
    ruled.Give, ruled.Deposit, ruled.Follow, ruled.Check, Send, Unmask,
)  # fmt: skip
_TURNS: tuple[type[Action], ...] = (by_hand.Tap, by_hand.Untap, by_hand.Wound, by_hand.Heal)
_OTHERS: tuple[type[Action], ...] = (
    by_hand.Join, ruled.Dismiss, by_hand.Attach, by_hand.Store, by_hand.Remove, by_hand.Eliminate,
    by_hand.Corrupt, by_hand.Mark,
)  # fmt: skip


def stack_of(view: View, names: Names, piece: Piece) -> Stack:
    borne = [card_of(view, names, each) for each in _under(view, piece)]
    return Stack(card_of(view, names, piece), borne, follows=piece.follows is not None)


def _under(view: View, piece: Piece) -> Iterator[Piece]:
    for each in values.borne(view, piece):
        yield each
        yield from _under(view, each)


def in_order(view: View, company: str) -> list[Piece]:
    """Each character, followed by its followers."""
    members = view.members(company)
    ids = [each.id for each in members]
    return sorted(
        members, key=lambda p: (ids.index(p.follows if p.follows in ids else p.id), bool(p.follows))
    )


def card_of(view: View, names: Names, piece: Piece) -> Card:
    card = replace(
        faces.printed(view, names, piece.card),
        stance="wounded" if piece.wounded else "tapped" if piece.tapped else "ready",
        status=_status(piece),
        orders=_orders(view, piece),
        is_held=False,
    )
    if piece.follows:
        leader = names.label(view.piece(piece.follows).card)
        card = replace(card, notes=[*card.notes, msg("Follower of {card}.", card=leader)])
    if view.base_rules and piece.company and view.has_stats(piece.card):
        return _with_current_numbers(view, names, piece, card)
    if piece.corruption:
        return replace(card, numbers=[*card.numbers, (faces.CORRUPTION, piece.corruption)])
    return card


def _status(piece: Piece) -> Message | None:
    if piece.tapped:
        return msg("wounded") if piece.wounded else msg("tapped")
    if piece.hidden:
        return msg("face down")
    return named("site", piece.site) if piece.site else None


def _with_current_numbers(view: View, names: Names, piece: Piece, card: Card) -> Card:
    """With items and modifiers counted, and a note for each number that is not the printed one."""
    prowess, body = values.prowess(view, piece), values.body(view, piece)
    sums = [
        (faces.PROWESS, prowess),
        (faces.BODY, body),
        (faces.INFLUENCE, values.direct_influence(view, piece)),
        (faces.CORRUPTION, values.corruption_points(view, piece)),
    ]
    numbers: list[faces.Figure] = [(label, value.total) for label, value in sums]
    if mind := influence.mind(view, piece):
        numbers.insert(2, (faces.MIND, mind))
    numbers += [each for each in card.numbers if each[0] == faces.POINTS]
    worked = [
        Message("{label}: {sum}", {"label": label, "sum": value.text(names.label)})
        for label, value in sums
        if len(value.terms) > 1 or any(term.card for term in value.terms)
    ]
    corners = (card.corners[0], f"{prowess.total}/{body.total}")
    return replace(card, numbers=numbers, notes=[*card.notes, *worked], corners=corners)


def _orders(view: View, piece: Piece) -> list[CardOrder]:
    is_target = piece.company or piece.site or has(piece.card, "ally")
    modifier = (
        faces.modifier(target=piece.id) if is_target else faces.modifier(source=face(piece.card).id)
    )
    return [
        *(CardOrder(kind, "piece", piece.id) for kind in _RULED),
        modifier,
        *(CardOrder(kind, "pieces", piece.id, at_once=True, weight="folded") for kind in _TURNS),
        *(CardOrder(kind, "piece", piece.id, weight="folded") for kind in _OTHERS),
    ]
