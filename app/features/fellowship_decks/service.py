"""Check and submit deck lists, and set a game's card database."""

from dataclasses import dataclass

from app.engine import Json
from app.games import bind
from app.games.fellowship.actions import Deck
from app.games.fellowship.decks import checking, database, reading
from app.games.fellowship.settings import FellowshipSettings
from app.i18n import Message, msg, nmsg
from app.orders import Entry, entries_of
from app.orders.tokens import storable
from app.problems import BadOrders, Conflict, TooLarge, no_such_page
from app.server.limits import rates
from app.server.play import OPEN, LoadedGame, Seat
from app.server.play.frozen_settings import store_settings
from app.server.play.player_orders import play_actions
from app.server.web import RequestContext


class BadList(BadOrders):
    """Line 0 stands for the whole list."""

    def __init__(self, text: str, faults: list[reading.Fault]) -> None:
        lines = ["", *reading.lines_of(text)]
        super().__init__(
            [Entry(f.line or 0, lines[f.line or 0].strip()[:100], reason=f.reason) for f in faults]
        )
        n = len(faults)
        self.reason = nmsg("The deck list has {n} fault.", "The deck list has {n} faults.", n)


@dataclass(frozen=True, slots=True)
class Counted:
    hazards: int
    resources: int
    pool: int
    sideboard: int
    sites: int
    to_confirm: Message | None


def settings_of(game: LoadedGame) -> FellowshipSettings:
    if not isinstance(settings := game.rules.settings, FellowshipSettings):
        raise no_such_page()
    return settings


def is_due(game: LoadedGame, seat: Seat | None) -> bool:
    """Whether the seat's list is awaited."""
    window = game.window
    return bool(seat and window and window.name == "setup" and seat.number in window.seats)


def require_small(size: int) -> None:
    if size > reading.MOST_BYTES:
        raise TooLarge(reading.too_big().reason)


def check_list(ctx: RequestContext, game_id: int, text: str) -> Counted:
    """Check a list without locking the game or saving anything."""
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        settings, side = settings_of(game), ctx.require_seat(game).number
    ctx.spend(rates.UPLOADS)
    require_small(len(text))
    text = storable(text)
    decks, faults = checking.check(text, side, settings.library)
    if faults:
        raise BadList(text, faults)
    piles = (decks.hazards, decks.deck, decks.pool, decks.sideboard, decks.sites)
    hazards, resources, pool, sideboard, sites = map(len, piles)
    to_confirm = checking.to_confirm(side, settings.library)
    return Counted(hazards, resources, pool, sideboard, sites, to_confirm)


def hand_in(ctx: RequestContext, game_id: int, text: str) -> Counted:
    counted = check_list(ctx, game_id, text)
    with ctx.change_game(game_id) as game:
        seat = ctx.require_seat(game)
        if not is_due(game, seat):
            raise Conflict(msg("No deck list is awaited from you now."))
        play_actions(game, seat, entries_of([Deck(text=storable(text))]))
    return counted


def set_database(ctx: RequestContext, game_id: int, sets: str | Json) -> int:
    """Takes the file's text or its JSON, and returns the number of cards."""
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        key, settings = game.row.game, settings_of(game).model_dump(exclude={"cards"})
        _require_open(ctx, game)
    ctx.spend(rates.UPLOADS)
    cards = database.read_file(sets)
    rules = bind(key, {**settings, "cards": cards})
    with ctx.change_game(game_id) as game:
        _require_open(ctx, game)
        game.row.edition = store_settings(game.session, rules)
    return len(cards)


def _require_open(ctx: RequestContext, game: LoadedGame) -> None:
    ctx.require_moderator(game)
    if game.row.status != OPEN:
        raise Conflict(msg("The card database can be changed only before the game starts."))
