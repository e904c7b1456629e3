"""Check and submit deck lists, and set a game's card database."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from app.engine import Json
from app.engine.characters import storable
from app.features.fellowship_decks import list_text
from app.games import bind
from app.games.fellowship.actions import Deck
from app.games.fellowship.decks import checking, database, reading
from app.games.fellowship.decks.starting import Start
from app.games.fellowship.settings import FellowshipSettings
from app.i18n import Message, msg, nmsg
from app.orders import Entry, entries_of
from app.problems import BadOrders, Conflict, TooLarge, no_such_page
from app.server.limits import rates
from app.server.play import OPEN, LoadedGame, Seat
from app.server.play.frozen_settings import store_settings
from app.server.play.player_orders import play_actions
from app.server.web import RequestContext

_BEARERS = "[bearers]"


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
    start: Start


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
    plain = list_text.rewritten(text)
    decks, faults = checking.check(plain, side, settings.library, settings.base_rules)
    if not settings.library.entries:
        faults = list_text.stray_numbers(plain)[: checking.MOST_FAULTS] or faults
    if faults:
        raise BadList(text, faults)
    piles = (decks.hazards, decks.deck, decks.pool, decks.sideboard, decks.sites)
    hazards, resources, pool, sideboard, sites = map(len, piles)
    to_confirm = checking.to_confirm(side, settings.library)
    return Counted(hazards, resources, pool, sideboard, sites, to_confirm, decks.start)


def fingerprint(text: str) -> str:
    """Shows whether a list was edited after its bearers were offered."""
    return hashlib.sha256(" ".join(storable(text).split()).encode()).hexdigest()[:16]


def with_bearers(text: str, items: Sequence[str], bearers: Sequence[str]) -> str:
    """The list, with a section that gives each starting item to its chosen character."""
    chosen = [f"{item} > {bearer}" for item, bearer in zip(items, bearers, strict=False)]
    if not chosen:
        return text
    lines = reading.lines_of(text.rstrip())
    # A second check replaces the section that the first one added.
    if _BEARERS in lines and all(">" in each for each in lines[lines.index(_BEARERS) + 1 :]):
        lines = lines[: lines.index(_BEARERS)]
    return "\n".join([*lines, _BEARERS, *chosen])


def hand_in(ctx: RequestContext, game_id: int, text: str) -> Counted:
    counted = check_list(ctx, game_id, text)
    with ctx.change_game(game_id) as game:
        seat = ctx.require_seat(game)
        if not is_due(game, seat):
            raise Conflict(msg("No deck list is awaited from you now."))
        play_actions(game, seat, entries_of([Deck(text=list_text.rewritten(storable(text)))]))
    return counted


def set_database(ctx: RequestContext, game_id: int, sets: str | Json) -> int:
    """Takes the file's text or its JSON, and returns the number of cards."""
    caller = ctx.require_caller()
    with ctx.read_game(game_id) as game:
        key, settings = game.row.game, settings_of(game).model_dump(exclude={"cards"})
        _require_open(ctx, game)
        edition = game.row.edition
    ctx.spend(rates.UPLOADS)
    cards = database.read_file(sets)
    rules = bind(key, {**settings, "cards": cards})
    with ctx.change_game(game_id) as game:
        _require_open(ctx, game)
        if game.row.edition != edition:
            raise Conflict(msg("Someone else has just changed the settings. Try again."))
        game.row.edition = store_settings(game.session, rules)
        text = msg("The settings were changed: {changes}.", changes=[msg("Card database")])
        game.log("settings", text, by=game.moderator_name(caller.name))
    return len(cards)


def _require_open(ctx: RequestContext, game: LoadedGame) -> None:
    ctx.require_moderator(game)
    if game.row.status != OPEN:
        raise Conflict(msg("The card database can be changed only before the game starts."))
