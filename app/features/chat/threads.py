"""One person's threads in a game, their messages and their read positions."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from app.engine import Viewer
from app.features.chat.models import EVERYONE, Bookmark, ChatMessage
from app.features.notifications.models import Notice
from app.features.notifications.service import mark_read
from app.i18n import Message, Text, msg
from app.problems import Forbidden, NotFound
from app.server.db.upserts import insert_into
from app.server.play import CANCELLED, LoadedGame, Seat
from app.typed_text import find_named

PUBLIC, ALLIES = "public", "allies"

_BOOKMARKS = select(
    Bookmark.reader, Bookmark.thread, Bookmark.last, Bookmark.read, Bookmark.hides
).where(
    Bookmark.game_id == bindparam("game_id"),
    (Bookmark.reader == EVERYONE) | (Bookmark.reader == bindparam("reader")),
)


@dataclass(frozen=True, slots=True)
class Thread:
    key: str
    title: Text
    last: int
    unread: int
    seats: list[int]
    """The seats that would receive a message now. Empty for the public thread."""
    closed: Message | None
    """Why this person cannot write in it."""


def takes_part(game: LoadedGame, account_id: int | None) -> bool:
    return bool(game.seat_of(account_id)) or game.is_moderator(account_id)


def bookmarks_of(game: LoadedGame, account_id: int | None) -> dict[str, tuple[int, int, int]]:
    """Return each thread's last number, unread count and hidden count."""
    reader = account_id or EVERYONE
    rows = game.once(("bookmarks", reader), lambda: game.rows(_BOOKMARKS, reader=reader))
    marks = {}
    if game.seat_of(account_id):
        marks = {b.thread: (b.last, b.last - b.read, 0) for b in rows if b.thread != PUBLIC}
    if shared := next((b for b in rows if b.reader == EVERYONE), None):
        read = next((b.read for b in rows if b.thread == PUBLIC and b is not shared), 0)
        unread = shared.last - read if takes_part(game, account_id) else 0
        marks[PUBLIC] = (shared.last, unread, shared.hides)
    return marks


def threads_of(game: LoadedGame, account_id: int | None) -> list[Thread]:
    if game.options.talk == "none":
        raise Forbidden(msg("This game has no talk."))
    marks, seat = bookmarks_of(game, account_id), game.seat_of(account_id)

    def thread(key: str, title: Text, seats: list[int], closed: Message | None) -> Thread:
        last, unread, _ = marks.get(key, (0, 0, 0))
        closed = msg("The game is over.") if game.row.status == CANCELLED else closed
        return Thread(key, title, last, unread, seats, closed)

    outsider = None if takes_part(game, account_id) else msg("You have no seat in this game.")
    threads = [thread(PUBLIC, msg("Everyone"), [], outsider)]
    if seat is None or game.options.talk != "all" or not game.has_started:
        return threads
    allies = _allies_of(game, seat)
    if allies or ALLIES in marks:
        alone = None if allies else msg("You have no allies now.")
        threads.append(thread(ALLIES, msg("Allies"), allies, alone))
    for other in game.seats:
        key = str(other.number)
        if other is not seat and (other.player_id or key in marks):
            empty = None if other.player_id else msg("Nobody reads messages to this seat.")
            threads.append(thread(key, other.name, [other.number], empty))
    return threads


def _allies_of(game: LoadedGame, seat: Seat) -> list[int]:
    allies = game.rules.presenter.allies(game.view(Viewer(seat.number)), seat.number)
    return [each for each in allies if each != seat.number and game.seats[each].player_id]


def find_thread(game: LoadedGame, threads: list[Thread], wanted: str) -> Thread:
    """Find a thread by its key, or by the other player's name."""
    by_name = [t for t in threads if isinstance(t.title, str)]
    found = [t for t in threads if t.key == wanted]
    if thread := found[0] if found else find_named(wanted[:200], by_name, lambda t: str(t.title)):
        return thread
    if game.options.talk == "public":
        raise Forbidden(msg("This game has only public talk."))
    raise NotFound(msg("You have no such conversation."))


def reader_of(key: str, account_id: int | None) -> int:
    return EVERYONE if key == PUBLIC else account_id or EVERYONE


def messages_in(
    game: LoadedGame, account_id: int | None, key: str, after: int, limit: int
) -> list[ChatMessage]:
    reader = reader_of(key, account_id)
    query = select(ChatMessage).filter_by(game_id=game.id, reader=reader, thread=key)
    query = query.where(ChatMessage.number > after).order_by(ChatMessage.number).limit(limit)
    return list(game.session.scalars(query))


def move_bookmark(session: Session, game_id: int, account_id: int, key: str, read: int) -> None:
    """Mark the thread as read up to `read`, with its notices. A bookmark never moves back."""
    insert = insert_into(session, Bookmark)
    insert = insert.values(game_id=game_id, reader=account_id, thread=key, read=read)
    session.execute(
        insert.on_conflict_do_update(
            index_elements=["game_id", "reader", "thread"],
            set_={"read": read},
            where=Bookmark.read < read,
        )
    )
    mark_read(session, account_id, Notice.game_id == game_id, Notice.topic == topic_of(key))


def topic_of(key: str) -> str:
    return f"talk:{key}"
