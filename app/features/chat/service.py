"""Saying something, with the game locked."""

from datetime import timedelta

from sqlalchemy import func, select

from app.features.chat.models import EVERYONE, Bookmark, ChatMessage
from app.features.chat.threads import ALLIES, PUBLIC, Thread, move_bookmark, reader_of, topic_of
from app.features.notifications import notify_accounts
from app.i18n import Message, msg
from app.problems import Forbidden, Problem
from app.server.auth.credentials import Caller
from app.server.play.loaded_game import LoadedGame
from app.typed_text import clean_text

LONGEST_MESSAGE = 4000
MOST_A_MINUTE = 20
_SENT_TWICE = timedelta(seconds=30)
_EXCERPT = 300


class TooFast(Problem):
    status = 429
    headers = {"Retry-After": "60"}


def say(game: LoadedGame, caller: Caller, thread: Thread, typed: str) -> ChatMessage:
    """Returns the sender's copy."""
    if thread.closed:
        raise Forbidden(thread.closed)
    text = clean_text(typed, msg("Message"), LONGEST_MESSAGE)
    own = reader_of(thread.key, caller.id)
    last = game.session.get(ChatMessage, (game.id, own, thread.key, thread.last))
    if last and (last.sender, last.text) == (caller.id, text) and game.now - last.at < _SENT_TWICE:
        return last
    _require_calm(game, caller.id)
    said = _file(game, caller, own, thread.key, text)
    move_bookmark(game.session, game.id, caller.id, thread.key, said.number)
    if thread.key == PUBLIC:
        _announce(game, said)
    key = ALLIES if thread.key == ALLIES else str(said.seat)
    for reader in filter(None, (game.seats[number].account_id for number in thread.seats)):
        _file(game, caller, reader, key, text)
        notice, path = _excerpt(said, key), f"/talk/{key}"
        notify_accounts(game, [reader], notice, kind="message", topic=topic_of(key), path=path)
    return said


def _require_calm(game: LoadedGame, account_id: int) -> None:
    if not game.site.config.rate_limits:
        return
    lately = select(func.count()).where(
        ChatMessage.game_id == game.id,
        ChatMessage.sender == account_id,
        ChatMessage.at > game.now - timedelta(minutes=1),
        ChatMessage.reader.in_([EVERYONE, account_id]),
    )
    if (game.session.scalar(lately) or 0) >= MOST_A_MINUTE:
        raise TooFast(msg("The limit is {n} messages a minute.", n=MOST_A_MINUTE))


def _file(game: LoadedGame, caller: Caller, reader: int, key: str, text: str) -> ChatMessage:
    place = {"game_id": game.id, "reader": reader, "thread": key}
    bookmark = game.session.get(Bookmark, place) or Bookmark(**place, last=0)
    bookmark.last += 1
    seat = game.seat_of(caller.id)
    said = ChatMessage(
        **place,
        number=bookmark.last,
        sender=caller.id,
        seat=seat.number if seat and game.has_started else None,
        author=seat.name if seat else game.moderator_name(caller.name),
        by_moderator=seat is None,
        text=text,
        at=game.now,
    )
    game.session.add_all([bookmark, said])
    game.session.flush()
    return said


def _announce(game: LoadedGame, said: ChatMessage) -> None:
    """Without the text, which a moderator may yet hide."""
    people = {seat.account_id for seat in game.seats} | {m.account_id for m in game.row.moderators}
    text = msg("{name} wrote to everyone.", name=said.author)
    topic = topic_of(PUBLIC)
    notify_accounts(
        game, people - {said.sender}, text, kind="thread", topic=topic, path="/talk/public"
    )


def _excerpt(said: ChatMessage, key: str) -> Message:
    text = " ".join(said.text.split())
    text = text if len(text) <= _EXCERPT else text[:_EXCERPT] + "…"
    if key == ALLIES:
        return msg("{name} wrote to their allies: {text}", name=said.author, text=text)
    return msg("{name} wrote to you: {text}", name=said.author, text=text)
