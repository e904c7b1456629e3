"""Creating a game, filling its seats and dealing it."""

import secrets
from collections.abc import Sequence

from sqlalchemy.orm import Session

from app.engine import AnyGame, Json, Refused
from app.engine.dice import salt_of
from app.games import bind
from app.i18n import msg
from app.problems import Conflict
from app.referee.inputs import Edit
from app.referee.match import Match
from app.server.play import signals
from app.server.play.anonymity import disguise, waiting_name
from app.server.play.frozen_settings import store_settings
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import OPEN, GameRow, Moderator, Seat
from app.server.play.options import Options, split_settings
from app.server.play.steps import record_deal
from app.server.site import Site
from app.typed_text import clean_line, visible_key

LONGEST_TITLE = 100
LONGEST_PHRASE = 200


def read_settings(
    game: str, given: Json, current: Options | None = None
) -> tuple[AnyGame, Options]:
    """Parse settings into the rules and the common options, filling in the number of seats."""
    options, own = split_settings(given, current)
    rules = bind(game, own)
    counts = range(rules.max_players, rules.min_players - 1, -1)
    seats = options.seats or next((n for n in counts if not rules.seats_fault(n)), counts[-1])
    if fault := rules.seats_fault(seats):
        raise Refused(fault)
    return rules, options.model_copy(update={"seats": seats})


def with_site_data(site: Site, rules: AnyGame) -> AnyGame:
    for listener in site.wiring.listeners_of(signals.settings_chosen):
        rules = listener(site, rules) or rules
    return rules


def create_game(
    site: Site, session: Session, moderator_id: int, title: str, rules: AnyGame, options: Options
) -> LoadedGame:
    row = GameRow(
        game=rules.key,
        title=clean_line(title, msg("Title"), LONGEST_TITLE),
        public=options.public,
        edition=store_settings(session, rules),
        options=options.model_dump(mode="json"),
        lengths=rules.settings.lengths(),
        invite=secrets.token_urlsafe(12),
        press_key=secrets.token_urlsafe(18),
        secret=secrets.token_hex(32),
        created_at=site.now(),
        moderators=[Moderator(account_id=moderator_id)],
        seats=[],
    )
    session.add(row)
    session.flush()
    return LoadedGame(site, session, row)


def require_open(game: LoadedGame) -> None:
    if game.row.status != OPEN:
        raise Conflict(msg("This game is no longer taking players."))


def is_full(game: LoadedGame) -> bool:
    return len(game.seats) >= (game.options.seats or game.rules.max_players)


def take_seat(
    game: LoadedGame,
    name: str,
    account_id: int | None = None,
    phrase: str = "",
    bot: str | None = None,
    may_start: bool = True,
) -> Seat:
    """Seat a player, and start the game if that fills it."""
    if game.seat_of(account_id):
        raise Conflict(msg("You already have a seat in this game."))
    if game.row.status != OPEN or is_full(game):
        raise Conflict(msg("This game is no longer taking players."))
    seat = Seat(
        number=len(game.seats),
        account_id=account_id,
        name=waiting_name(game) if game.hides_accounts else free_name(game, name),
        phrase=clean_line(phrase, msg("Dice phrase"), LONGEST_PHRASE, required=False)
        or secrets.token_hex(8),
        bot=bot,
    )
    game.seats.append(seat)
    game.session.flush()
    if may_start and is_full(game):
        start(game)
    return seat


def free_name(game: LoadedGame, wanted: str) -> str:
    """Add a number to a name that is taken, because positions are keyed by seat name."""
    taken = {"", *(visible_key(name) for name in game.players)}
    names = (wanted, *(f"{wanted} {count}" for count in range(2, len(taken) + 2)))
    return next(name for name in names if visible_key(name) not in taken)


def start(game: LoadedGame) -> None:
    require_open(game)
    if fault := game.rules.seats_fault(len(game.seats)):
        raise Conflict(fault)
    if game.hides_accounts:
        disguise(game)
    row = game.row
    row.salt, row.started_at = salt_of(seat.phrase for seat in game.seats), game.now
    edit = Edit(row.opening, game.players) if row.opening else None
    secret, row.opening = bytes.fromhex(row.secret), None
    game.match, deal = Match.deal(game.rules, len(game.seats), secret, row.salt, edit)
    record_deal(game, deal, edit)


def require_unstarted(game: LoadedGame) -> None:
    if game.row.status != OPEN:
        raise Conflict(msg("This can be done only before the game starts."))


def unseat(game: LoadedGame, seat: Seat) -> None:
    """An imported game keeps the named seat, for someone else to claim."""
    require_unstarted(game)
    signals.before_unseat.send(game, seat)
    if game.row.opening:
        seat.account_id = seat.bot = None
        return
    game.seats.remove(seat)
    renumber(game, game.seats)


def leave_seat(game: LoadedGame, seat: Seat) -> None:
    unseat(game, seat)
    game.log("leave", msg("{name} has left the game.", name=seat.name))


def renumber(game: LoadedGame, seats: Sequence[Seat]) -> None:
    for number, seat in enumerate(seats):
        seat.number = number
    game.seats.sort(key=lambda seat: seat.number)
