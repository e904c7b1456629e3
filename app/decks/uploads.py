"""Checking and handing in a deck list, and giving a game its card database."""

from dataclasses import dataclass

from app.engine import Json
from app.games import bind
from app.games.fellowship.actions import Deck
from app.games.fellowship.decks import checking, database, reading
from app.games.fellowship.settings import FellowshipSettings
from app.i18n import Message, msg, nmsg
from app.limits import rates
from app.orders import Entry, entries_of
from app.orders.tokens import storable
from app.play.advancing import advance
from app.play.editions import store_edition
from app.play.ordering import act
from app.play.room import Room
from app.play.tables import OPEN, Seat
from app.problems import BadOrders, Conflict, TooLarge, no_such_page
from app.web import Visit


class BadList(BadOrders):
    """Line 0 stands for the whole list."""

    def __init__(self, text: str, faults: list[reading.Fault]) -> None:
        lines = ["", *reading.lines_of(text)]
        super().__init__(
            [Entry(f.line or 0, lines[f.line or 0].strip()[:100], reason=f.reason) for f in faults]
        )
        self.reason = nmsg(
            "The deck list has {n} fault.",
            "The deck list has {n} faults.",
            len(faults),
        )


@dataclass(frozen=True, slots=True)
class Counted:
    hazards: int
    resources: int
    pool: int
    sideboard: int
    sites: int
    to_confirm: Message | None


def settings_of(room: Room) -> FellowshipSettings:
    if not isinstance(settings := room.rules.settings, FellowshipSettings):
        raise no_such_page()
    return settings


def is_due(room: Room, seat: Seat | None) -> bool:
    """Whether the seat's list is awaited."""
    window = room.window
    return bool(seat and window and window.name == "setup" and seat.number in window.seats)


def require_small(size: int) -> None:
    if size > reading.MOST_BYTES:
        raise TooLarge(reading.too_big().reason)


def check_list(visit: Visit, game_id: int, text: str) -> Counted:
    """Takes no lock and saves nothing."""
    visit.require_caller()
    with visit.reading(game_id) as room:
        settings, side = settings_of(room), visit.require_seat(room).number
    visit.spend(rates.UPLOADS)
    require_small(len(text))
    text = storable(text)
    decks, faults = checking.check(text, side, settings.library)
    if faults:
        raise BadList(text, faults)
    piles = (decks.hazards, decks.deck, decks.pool, decks.sideboard, decks.sites)
    hazards, resources, pool, sideboard, sites = map(len, piles)
    to_confirm = checking.to_confirm(side, settings.library)
    return Counted(hazards, resources, pool, sideboard, sites, to_confirm)


def hand_in(visit: Visit, game_id: int, text: str) -> Counted:
    counted = check_list(visit, game_id, text)
    with visit.locked(game_id) as room:
        seat = visit.require_seat(room)
        if not is_due(room, seat):
            raise Conflict(msg("No deck list is awaited from you now."))
        act(room, seat, entries_of([Deck(text=storable(text))]))
    if room.is_due:
        advance(visit.site, game_id)
    return counted


def set_database(visit: Visit, game_id: int, sets: str | Json) -> int:
    """Takes the file's text or its JSON, and returns the number of cards."""
    visit.require_caller()
    with visit.reading(game_id) as room:
        key, settings = room.row.game, settings_of(room).model_dump(exclude={"cards"})
        _require_open(visit, room)
    visit.spend(rates.UPLOADS)
    cards = database.read_file(sets)
    rules = bind(key, {**settings, "cards": cards})
    with visit.locked(game_id) as room:
        _require_open(visit, room)
        room.row.edition = store_edition(room.session, rules)
    return len(cards)


def _require_open(visit: Visit, room: Room) -> None:
    visit.require_moderator(room)
    if room.row.status != OPEN:
        raise Conflict(msg("The card database can be changed only before the game starts."))
