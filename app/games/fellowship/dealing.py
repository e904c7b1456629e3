"""Handing in decks, and laying out the table."""

from dataclasses import dataclass, field
from typing import Any

from app.engine import Effects, Words
from app.games.fellowship import flow, pieces, piles
from app.games.fellowship.base_values import influence
from app.games.fellowship.base_values.bearer import with_ring
from app.games.fellowship.cards import has, is_hazard
from app.games.fellowship.decks import checking, reading
from app.games.fellowship.decks.checking import DeckList
from app.games.fellowship.decks.library import Library
from app.games.fellowship.geography import MORIA
from app.games.fellowship.placeholder_decks import starting_company
from app.games.fellowship.settings import FellowshipSettings
from app.games.fellowship.sides import HERO, SIDES
from app.games.fellowship.state import HAZARD_PILES, RING, Seat, State, empty_piles
from app.games.fellowship.tally import hand_size
from app.i18n import Message


@dataclass(slots=True)
class DeckText(Words):
    """A deck list, refused with each of its faults."""

    side: int = HERO
    library: Library = field(default_factory=lambda: Library([]))
    base_rules: bool = False
    as_version_1: bool = False

    def refusal(self, value: Any, label: Message) -> Message | None:
        if reason := Words.refusal(self, value, label):
            return reason
        joined = None
        _, faults = checking.check(
            value, self.side, self.library, self.base_rules, self.as_version_1
        )
        for fault in reversed(faults):
            first = fault.message()
            joined = (
                Message("{first} {rest}", {"first": first, "rest": joined}) if joined else first
            )
        return joined


def deck_text(side: int, settings: FellowshipSettings, as_version_1: bool) -> DeckText:
    example = checking.placeholder_text(side, settings.base_rules)
    return DeckText(
        reading.MOST_BYTES,
        False,
        example,
        side,
        settings.library,
        settings.base_rules,
        as_version_1,
    )


def bare_table(settings: FellowshipSettings) -> State:
    return State(
        [Seat() for _ in SIDES],
        [empty_piles(HAZARD_PILES) for _ in range(2)],
        step="setup",
        awaited=list(SIDES),
        doubles_stop=settings.double_lands_stop,
        base_rules=settings.base_rules,
        numbers=settings.numbers,
    )


def hand_in(state: State, seat: int, decks: DeckList) -> None:
    """Until all are in, the pool waits in the hand and the hazards in the deck, out of sight."""
    own = state.seats[seat]
    own.piles |= {"hand": decks.pool, "deck": decks.deck + decks.hazards}
    own.piles["sideboard"], own.sites = decks.sideboard, decks.sites


def announce(seat: int, library: Library, fx: Effects) -> None:
    left = checking.to_confirm(seat, library)
    fx.emit("handed-in", who=seat, to_confirm=left and left.to_data())


def lay_out(state: State, settings: FellowshipSettings, fx: Effects) -> None:
    state.has_version_1_lists = False
    for seat in SIDES:
        if not state.seats[seat].piles["deck"]:
            hand_in(state, seat, checking.placeholder_list(seat, state.base_rules))
            fx.emit("placeholders", who=seat)
        own = state.seats[seat].piles
        piles.pile(state, seat, "hazards").extend(filter(is_hazard, own["deck"]))
        own["deck"] = [card for card in own["deck"] if not is_hazard(card)]
        pool, own["hand"] = settings.company(seat) or own["hand"], []
        form_company(state, seat, settings.site(seat), pool)
        if state.base_rules and settings.company(seat):
            used, limit = influence.general(state, seat)
            state.seats[seat].least_influence = used if used > limit else 0
    shuffle_decks(state, fx)
    for seat in SIDES:
        piles.draw(state, seat, "deck", hand_size(state, seat), fx)
    flow.begin_turn(state, fx)


def shuffle_decks(state: State, fx: Effects) -> None:
    for deck in [s.piles["deck"] for s in state.seats] + [h["hazards"] for h in state.hazards]:
        deck[:] = fx.shuffle(deck)


def form_company(state: State, seat: int, site: str, pool: list[str]) -> None:
    """An item goes on the character listed before it. Without a character, ours stand in."""
    if not any(has(card, "character") for card in pool):
        pool = starting_company(seat, state.base_rules) + pool
    if state.base_rules and seat == HERO:
        pool = with_ring(state, pool)
    company = pieces.found_company(state, seat, site)
    if seat == HERO:
        company.id, company.entered, state.moria_visited = RING, (site,), site == MORIA
    placed = [pieces.enter_play(state, card, seat) for card in pool]
    bearer = next(piece for piece in placed if has(piece.card, "character"))
    for piece in placed:
        if has(piece.card, "character"):
            piece.company, bearer = company.id, piece
        elif has(piece.card, "item") or has(piece.card, "ally"):
            piece.on = bearer.id
