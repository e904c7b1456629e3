"""Creating a game, filling its seats and dealing it."""

import secrets

from sqlalchemy.orm import Session

from app.engine import AnyGame, Json, Refused
from app.engine.dice import salt_of
from app.games import bind
from app.i18n import msg
from app.play import signals
from app.play.anonymity import disguise, waiting_name
from app.play.editions import store_edition
from app.play.options import Options, split_settings
from app.play.room import Room
from app.play.stepping import record_deal
from app.play.tables import OPEN, GameRow, Moderator, Seat
from app.problems import Conflict
from app.referee.inputs import Edit
from app.referee.match import Match
from app.site import Site
from app.typed_text import clean_line, name_key

LONGEST_TITLE = 100
LONGEST_PHRASE = 200


def read_settings(game: str, given: Json) -> tuple[AnyGame, Options]:
    """The rules and the table's options, with the number of seats filled in."""
    options, own = split_settings(given)
    rules = bind(game, own)
    counts = range(rules.max_players, rules.min_players - 1, -1)
    seats = options.seats or next((n for n in counts if not rules.seats_fault(n)), counts[-1])
    if fault := rules.seats_fault(seats):
        raise Refused(fault)
    return rules, options.model_copy(update={"seats": seats})


def create_game(
    site: Site, session: Session, moderator_id: int, title: str, rules: AnyGame, options: Options
) -> Room:
    row = GameRow(
        game=rules.key,
        title=clean_line(title, msg("Title"), LONGEST_TITLE),
        public=options.public,
        edition=store_edition(session, rules),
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
    return Room(site, session, row)


def require_open(room: Room) -> None:
    if room.row.status != OPEN:
        raise Conflict(msg("This game is no longer taking players."))


def is_full(room: Room) -> bool:
    return len(room.seats) >= (room.options.seats or room.rules.max_players)


def take_seat(
    room: Room, name: str, account_id: int | None = None, phrase: str = "", bot: str | None = None
) -> Seat:
    """Seats a player, and starts the game if that fills it."""
    if room.seat_of(account_id):
        raise Conflict(msg("You already have a seat in this game."))
    require_open(room)
    if is_full(room):
        raise Conflict(msg("This game is no longer taking players."))
    seat = Seat(
        number=len(room.seats),
        account_id=account_id,
        name=waiting_name(room) if room.hides_accounts else free_name(room, name),
        phrase=clean_line(phrase, msg("Dice phrase"), LONGEST_PHRASE, required=False)
        or secrets.token_hex(8),
        bot=bot,
    )
    room.seats.append(seat)
    room.session.flush()
    if is_full(room):
        start(room)
    return seat


def free_name(room: Room, wanted: str) -> str:
    """Positions are keyed by name, so no two seats may share one."""
    taken = {name_key(name) for name in room.players}
    names = (wanted, *(f"{wanted} {count}" for count in range(2, len(taken) + 2)))
    return next(name for name in names if name_key(name) not in taken)


def start(room: Room) -> None:
    require_open(room)
    if fault := room.rules.seats_fault(len(room.seats)):
        raise Conflict(fault)
    signals.starting.send(room)
    if room.hides_accounts:
        disguise(room)
    row = room.row
    row.salt, row.started_at = salt_of(seat.phrase for seat in room.seats), room.now
    edit = Edit(row.opening, room.players) if row.opening else None
    secret, row.opening = bytes.fromhex(row.secret), None
    room.match, deal = Match.deal(room.rules, len(room.seats), secret, row.salt, edit)
    record_deal(room, deal, edit)
