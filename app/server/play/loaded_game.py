"""One game, loaded in one session."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Concatenate

from sqlalchemy import JSON, ColumnElement, Executable, Row, Select, bindparam, case, func, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session, aliased, contains_eager, selectinload

from app.engine import PUBLIC, Action, AnyGame, Json, Lexicon, Speaker, Viewer, Window, with_players
from app.i18n import Message, msg
from app.lazy import cached_property
from app.orders import action_from
from app.problems import Conflict, NotFound, Problem
from app.referee.match import Match
from app.server.db import LARGEST_ID, UNAVAILABLE
from app.server.db.columns import DAMAGED_TIME
from app.server.play.frozen_settings import rules_of
from app.server.play.models import FINISHED, GameRow, LogEntry, Seat
from app.server.play.options import Options
from app.server.signal import P, R, Signal
from app.server.site import Site


class BrokenGame(Exception):
    """A game's stored state, settings or orders cannot be loaded. The cause is chained."""

    def __init__(self, row: GameRow) -> None:
        self.game_id, self.title = row.id, row.title


class LoadedGame:
    def __init__(
        self, site: Site, session: Session, row: GameRow, is_read_only: bool = False
    ) -> None:
        self.site = site
        self.session = session
        self.row = row
        self.now = site.now()
        self.is_read_only = is_read_only
        self._known: dict[Hashable, Any] = {}
        self.chosen_seat: Seat | None = None
        """In a sandbox, the seat that its maker has chosen to play."""
        self.by_moderator = False
        """Whether the orders being saved come from a moderator, and not from the seat's player."""

    def once(self, key: Hashable, work: Callable[[], R]) -> R:
        """Do the work once while the game is only being read. Callers share the result."""
        if not self.is_read_only:
            return work()
        if key not in self._known:
            self._known[key] = work()
        known: R = self._known[key]
        return known

    def rows(self, query: Executable, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        """Run a query of plain columns with this game's id as `game_id`, and without the ORM."""
        if not self.is_read_only:
            self.session.flush()
        return self.session.connection().execute(query, {"game_id": self.id, **values}).all()

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def seats(self) -> list[Seat]:
        return self.row.seats

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def has_started(self) -> bool:
        return self.row.state is not None

    @property
    def is_sandbox(self) -> bool:
        return self.row.maker_id is not None

    @property
    def is_open_to_visitors(self) -> bool:
        return self.row.public and not self.site.config.members_only

    @property
    def is_practice(self) -> bool:
        return self.row.practice

    @property
    def first_awaited(self) -> Seat:
        return next((seat for seat in self.seats if seat.awaited), self.seats[0])

    @property
    def is_due(self) -> bool:
        return self.row.due_at is not None and self.row.due_at <= self.now

    @property
    def hides_accounts(self) -> bool:
        """While this is true, nothing may reveal which account holds a seat."""
        return self.options.anonymous and self.row.status != FINISHED

    @cached_property
    def rules(self) -> AnyGame:
        return self._load(rules_of, self.session, self.row.edition)

    @cached_property
    def options(self) -> Options:
        return self._load(Options.stored, self.row.options)

    @cached_property
    def match(self) -> Match:
        row = self.row
        if row.state is None or row.salt is None:
            raise Conflict(msg("The game has not started."))
        return self._load(self._restore_match, row.state, row.salt)

    def _restore_match(self, state: Json, salt: str) -> Match:
        row = self.row
        if DAMAGED_TIME in (row.deadline, row.due_at, row.paused_at, row.resume_at):
            raise ValueError("a time of the game's clock is damaged")
        return Match(
            self.rules,
            self.rules.load(state),
            bytes.fromhex(row.secret),
            salt,
            row.window,
            row.dice_used,
            row.draws_used,
            None if row.ended is None else tuple(row.ended),
        )

    def _load(self, parse: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return parse(*args, **kwargs)
        except (BrokenGame, Problem, DBAPIError, *UNAVAILABLE):
            # Loading may flush the session or draw a board. Those errors are not damaged data.
            raise
        except Exception as error:
            raise BrokenGame(self.row) from error

    def check(self) -> None:
        """Load everything that is loaded lazily, and raise `BrokenGame` if that fails."""
        _ = self.options, self.rules, self.window, [self.orders_of(seat) for seat in self.seats]

    @property
    def window(self) -> Window | None:
        return self.match.status.window if self.has_started else None

    def seat_of(self, account_id: int | None) -> Seat | None:
        if account_id is None:
            return None
        if account_id == self.row.maker_id:
            return self.chosen_seat or self.first_awaited
        return next((seat for seat in self.seats if seat.player_id == account_id), None)

    def is_moderator(self, account_id: int | None) -> bool:
        return any(each.account_id == account_id for each in self.row.moderators)

    def moderator_name(self, account_name: str) -> str:
        """Hide the name in an anonymous game, because a moderator may also play."""
        if self.hides_accounts:
            return Speaker(self.options.language).say(msg("Moderator"))
        return account_name

    def viewer_for(self, account_id: int | None) -> Viewer:
        """A moderator sees no more than anyone else. Once the game is over, everyone sees all."""
        seat = self.seat_of(account_id)
        return Viewer(seat.number if seat else None, sees_all=self.row.status == FINISHED)

    def view(self, viewer: Viewer = PUBLIC) -> Any:
        return self.once(("view", viewer), lambda: self.rules.view(self.match.state, viewer))

    def lexicon(self, viewer: Viewer = PUBLIC) -> Lexicon:
        names = self.rules.lexicon(lambda: self.view(viewer)) if self.has_started else {}
        return with_players(names, self.players)

    def speaker(self, language: str, viewer: Viewer = PUBLIC) -> Speaker:
        return Speaker(language, self.lexicon(viewer))

    def orders_of(self, seat: Seat) -> list[Action]:
        def parse() -> list[Action]:
            return [action_from(self.rules, data) for data in seat.orders or ()]

        return list(self.once(("orders", seat.number), lambda: self._load(parse)))

    def phase_title(self, name: str | None, turn: int) -> Message:
        """Lists of games call this, so it works for a broken game too."""
        try:
            return self.rules.presenter.phase_title(name, turn) if name else msg("Game over")
        except BrokenGame:
            return msg("Paused")

    def log(
        self,
        action: str,
        message: Message,
        *,
        by: str | None = None,
        reason: str = "",
        detail: Json | None = None,
        to: int | None = None,
        notify: bool = True,
    ) -> LogEntry:
        """Add a log entry. It is public, `detail` included, unless it is `to` one seat."""
        entry = LogEntry(
            game_id=self.id,
            window=self.row.window,
            at=self.now,
            action=action,
            message=message.to_data(),
            by=by if by is None or by in self.players else self.moderator_name(by),
            reason=reason,
            detail=detail or {},
            to=to,
        )
        self.session.add(entry)
        if notify:
            logged.send(self, entry)
        return entry


class GameSignal(Signal[Concatenate[LoadedGame, P], R]):
    """A sandbox sends no signals. A practice game sends only to listeners of `in_practice`."""

    def __init__(self) -> None:
        self.in_practice: Signal[Concatenate[LoadedGame, P], R] = Signal()

    def listeners_for(self, game: LoadedGame) -> Sequence[Callable[Concatenate[LoadedGame, P], R]]:
        if game.is_sandbox:
            return ()
        return game.site.wiring.listeners_of(self.in_practice if game.is_practice else self)

    def send(self, game: LoadedGame, /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [listener(game, *args, **kwargs) for listener in self.listeners_for(game)]


logged = GameSignal[[LogEntry], None]()
"""Sent for each new entry of a game's log."""


def no_such_game() -> NotFound:
    return NotFound(msg("There is no such game, or it is private."))


def _with_seats(which: ColumnElement[bool]) -> Select[GameRow]:
    """One statement, so that the seats and the state come from the same snapshot.

    It has a row for each seat. Only a game's first row is read for its own columns, so the others
    leave out its JSON, which the driver would parse each time.
    """
    first = func.min(Seat.number).over(partition_by=GameRow.id)
    is_first = Seat.number.is_(None) | (Seat.number == first)
    own = [
        case((is_first, column)).label(column.name) if isinstance(column.type, JSON) else column
        for column in GameRow.__table__.c
    ]
    rows = select(*own, Seat).outerjoin_from(GameRow, Seat).where(which).subquery()
    game, seat = aliased(GameRow, rows, adapt_on_names=True), aliased(Seat, rows)
    return select(game).options(contains_eager(game.seats.of_type(seat))).order_by(seat.number)


# Building a statement costs about as much as running it, so frequent ones are built once.
_GAME = select(GameRow).where(GameRow.id == bindparam("id"))
_GAMES = select(GameRow).where(GameRow.id.in_(bindparam("ids", expanding=True)))
_WITH_SEATS = _with_seats(GameRow.id == bindparam("id"))
_ALL_WITH_SEATS = _with_seats(GameRow.id.in_(bindparam("ids", expanding=True)))
_LOCKED = _GAME.with_for_update(key_share=True)
_LOCKED_IF_FREE = _GAME.with_for_update(key_share=True, skip_locked=True)
FREE_GAMES = _GAMES.options(selectinload(GameRow.seats)).with_for_update(
    key_share=True, skip_locked=True
)


@contextmanager
def read_game(site: Site, game_id: int) -> Iterator[LoadedGame]:
    with site.db.read() as session:
        row = session.scalars(_WITH_SEATS, {"id": _valid_id(game_id)}).unique().one_or_none()
        if row is None:
            raise no_such_game()
        yield LoadedGame(site, session, row, is_read_only=True)


def read_games(session: Session, ids: Iterable[int]) -> dict[int, GameRow]:
    rows = session.scalars(_ALL_WITH_SEATS, {"ids": [*map(_valid_id, ids)]}).unique()
    return {row.id: row for row in rows}


@contextmanager
def lock_game(site: Site, game_id: int) -> Iterator[LoadedGame]:
    """Lock a game in a new transaction. Prefer `change_game`, which also advances it afterwards."""
    with site.db.write() as session:
        game = lock(site, session, game_id)
        if game is None:
            raise no_such_game()
        yield game


def lock(site: Site, session: Session, game_id: int, *, wait: bool = True) -> LoadedGame | None:
    row = session.scalar(_LOCKED if wait else _LOCKED_IF_FREE, {"id": _valid_id(game_id)})
    return None if row is None else from_locked_row(site, session, row)


def lock_free_games(session: Session, ids: Iterable[int]) -> dict[int, GameRow]:
    """Lock the games that are not locked already. Change each through `from_locked_row`."""
    return {row.id: row for row in session.scalars(FREE_GAMES, {"ids": [*map(_valid_id, ids)]})}


def from_locked_row(site: Site, session: Session, row: GameRow) -> LoadedGame:
    """Wrap a row that this session has just locked, and raise its version."""
    # Load the seats first, or their query would flush the new version in an extra UPDATE.
    _ = row.seats
    row.version += 1
    return LoadedGame(site, session, row)


def _valid_id(game_id: int) -> int:
    return game_id if 0 < game_id <= LARGEST_ID else 0
