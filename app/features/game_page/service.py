"""Events, draft orders and odds, for both the page and the API."""

import hashlib
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from babel.numbers import format_percent

from app.engine import Action, Speaker, Viewer
from app.features.game_page.schemas import EventOut, OddsOut
from app.i18n import msg
from app.i18n.catalog import locale_of
from app.orders import Entry
from app.problems import Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.history import events_after, undone_windows
from app.server.play.player_orders import orders_in as orders_in
from app.server.play.player_orders import save_standing, standing_of

EVENTS_AT_A_TIME = 5000
_SMALLEST_SHOWN = Fraction(1, 1000)
_MOST_EXACT_BITS = 10_000


def events_out(game: LoadedGame, viewer: Viewer, speaker: Speaker, after: int) -> list[EventOut]:
    describe, events = (
        game.rules.presenter.describe,
        events_after(game, viewer, after, EVENTS_AT_A_TIME),
    )
    is_past = bool(events) and events[0].window < game.row.window
    undone = undone_windows(game) if is_past else ()
    return [
        EventOut(
            id=each.number,
            phase=each.window,
            at=each.at,
            kind=each.event.kind,
            data=each.event.data,
            private=each.event.to is not None,
            undone=each.window in undone,
            text=" ".join(speaker.say(line.text) for line in describe(each.event)),
        )
        for each in events
    ]


def revision_of(orders: Sequence[Action]) -> int:
    """Hash standing orders into a revision. A counter would miss those that the game uses up."""
    digest = hashlib.sha256(repr([order.to_data() for order in orders]).encode()).digest()
    return int.from_bytes(digest[:3], "big") + 1 if orders else 0


def replace_standing(
    game: LoadedGame, seat: Seat, entries: list[Entry], revision: int | None
) -> None:
    saved = standing_of(game, seat)
    if revision not in (None, revision_of(saved)) and [each.action for each in entries] != saved:
        raise Conflict(msg("Your orders were changed elsewhere. Check them and try again."))
    save_standing(game, seat, entries)


def percent(chance: Fraction, language: str) -> str:
    """Format a chance. Only an exact 0 or 1 is shown as 0% or 100%."""
    shown = chance if chance in (0, 1) else min(max(chance, _SMALLEST_SHOWN), 1 - _SMALLEST_SHOWN)
    sign = "" if shown == chance else "<" if chance < shown else ">"
    return sign + format_percent(float(shown), "0.#%", locale=locale_of(language))


def odds_of(
    game: LoadedGame,
    view: Any,
    orders: Sequence[Action],
    index: int,
    speaker: Speaker,
    cards: Sequence[str] = (),
) -> OddsOut | None:
    odds = game.rules.presenter.odds(view, orders, index, cards)
    if odds is None:
        return None
    chance = percent(odds.chance, speaker.language)
    is_printable = odds.chance.denominator.bit_length() <= _MOST_EXACT_BITS
    return OddsOut(
        chance=float(odds.chance),
        exact=str(odds.chance) if is_printable else None,
        text=speaker.say(msg("{chance} {outcome}", chance=chance, outcome=odds.summary)),
        cards={card: speaker.name("card", card) for card in odds.cards},
    )
