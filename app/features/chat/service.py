"""Send messages, and list who holds each seat."""

from datetime import timedelta

from sqlalchemy import func, select

from app.features.blocks.service import blockers_of
from app.features.chat import threads
from app.features.chat.models import EVERYONE, Bookmark, ChatMessage
from app.features.chat.schemas import LONGEST_MESSAGE, Identity, MessageOut
from app.features.chat.threads import ALLIES, PUBLIC, Thread, move_bookmark, topic_of
from app.features.notifications import notify_accounts, notify_seats
from app.i18n import Message, msg
from app.problems import Conflict, Forbidden, Problem
from app.server.auth.credentials import Caller
from app.server.auth.models import Account
from app.server.play import LoadedGame
from app.server.web import RequestContext
from app.typed_text import clean_text

MAX_PER_MINUTE = 20
_REPEAT_TIME = timedelta(seconds=30)
_EXCERPT_LENGTH = 300


class TooFast(Problem):
    status = 429
    headers = {"Retry-After": "60"}


def send(ctx: RequestContext, game_id: int, thread: str, text: str) -> MessageOut:
    caller = ctx.require_caller()
    with ctx.change_game(game_id) as game:
        found = threads.find_thread(game, threads.threads_of(game, caller.id), thread)
        return message_out(_deliver(game, caller, found, text), caller.id)


def _deliver(game: LoadedGame, caller: Caller, thread: Thread, typed: str) -> ChatMessage:
    """Store a copy for each reader and notify them. Return the sender's copy.

    A reader who has blocked the sender gets neither, and the sender is not told.
    """
    if thread.closed:
        raise Forbidden(thread.closed)
    text = clean_text(typed, msg("Message"), LONGEST_MESSAGE)
    own = threads.reader_of(thread.key, caller.id)
    last = game.session.get(ChatMessage, (game.id, own, thread.key, thread.last))
    if last and (last.sender, last.text) == (caller.id, text) and game.now - last.at < _REPEAT_TIME:
        return last
    _check_rate_limit(game, caller.id)
    message = _store_copy(game, caller, own, thread.key, text)
    move_bookmark(game.session, game.id, caller.id, thread.key, message.number)
    blockers = blockers_of(game, caller.id)
    if thread.key == PUBLIC:
        _notify_everyone(game, message, blockers)
    key = ALLIES if thread.key == ALLIES else str(message.seat)
    readers = [game.seats[number] for number in thread.seats]
    readers = [seat for seat in readers if seat.player_id not in blockers]
    for reader in filter(None, (seat.player_id for seat in readers)):
        _store_copy(game, caller, reader, key, text)
    notice, path = _excerpt(message, key), f"/talk/{key}"
    notify_seats(game, readers, notice, kind="message", topic=topic_of(key), path=path)
    return message


def _check_rate_limit(game: LoadedGame, account_id: int) -> None:
    if not game.site.config.rate_limits:
        return
    recent = select(func.count()).where(
        ChatMessage.game_id == game.id,
        ChatMessage.sender == account_id,
        ChatMessage.at > game.now - timedelta(minutes=1),
        ChatMessage.reader.in_([EVERYONE, account_id]),
    )
    if (game.session.scalar(recent) or 0) >= MAX_PER_MINUTE:
        raise TooFast(msg("The limit is {n} messages a minute.", n=MAX_PER_MINUTE))


def _store_copy(game: LoadedGame, caller: Caller, reader: int, key: str, text: str) -> ChatMessage:
    place = {"game_id": game.id, "reader": reader, "thread": key}
    bookmark = game.session.get(Bookmark, place) or Bookmark(**place, last=0)
    bookmark.last += 1
    seat = game.seat_of(caller.id)
    message = ChatMessage(
        **place,
        number=bookmark.last,
        sender=caller.id,
        seat=seat.number if seat and game.has_started else None,
        author=seat.name if seat else game.moderator_name(caller.name),
        by_moderator=seat is None,
        text=text,
        at=game.now,
    )
    game.session.add_all([bookmark, message])
    game.session.flush()
    return message


def _notify_everyone(game: LoadedGame, message: ChatMessage, blockers: set[int]) -> None:
    """Leave out the text, because a moderator may hide it later."""
    people = {seat.account_id for seat in game.seats} | {m.account_id for m in game.row.moderators}
    text = msg("{name} wrote to everyone.", name=message.author)
    others = people - {message.sender} - blockers
    notify_accounts(game, others, text, kind="thread", topic=topic_of(PUBLIC), path="/talk/public")


def _excerpt(message: ChatMessage, key: str) -> Message:
    text = " ".join(message.text.split())
    text = text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH] + "…"
    if key == ALLIES:
        return msg("{name} wrote to their allies: {text}", name=message.author, text=text)
    return msg("{name} wrote to you: {text}", name=message.author, text=text)


def message_out(message: ChatMessage, account_id: int | None) -> MessageOut:
    return MessageOut(
        number=message.number,
        seat=message.seat,
        author=message.author,
        moderator=message.by_moderator,
        mine=message.sender == account_id,
        text=None if message.hidden else message.text,
        at=message.at,
    )


def identities_of(game: LoadedGame) -> list[Identity]:
    if game.hides_accounts:
        raise Conflict(msg("Nobody knows who plays which seat until the game is over."))
    held = Account.id.in_([seat.account_id for seat in game.seats])
    found = game.session.execute(select(Account.id, Account.name).where(held))
    names: dict[int | None, str] = {each.id: each.name for each in found}
    return [
        Identity(seat=s.number, name=s.name, account=names.get(s.account_id)) for s in game.seats
    ]


def mark_thread_read(ctx: RequestContext, game_id: int, thread: Thread, until: int | None) -> None:
    number = thread.last if until is None else min(until, thread.last)
    if ctx.account_id and thread.unread:
        with ctx.site.db.write() as session:
            move_bookmark(session, game_id, ctx.account_id, thread.key, number)
