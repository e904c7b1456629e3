"""Tells the thread and the members when a seat falls vacant or changes hands."""

from sqlalchemy import select

from app.features.attendance.vacancies import offered_seats
from app.features.forum.bans import identity
from app.features.forum.members import link_of, linked_members, member_of, played_by
from app.features.forum.models import Link, Member
from app.features.forum.outgoing import hints
from app.features.forum.outgoing.blocks import speaker_for
from app.features.forum.queue import queue_post, queue_reply
from app.features.notifications import SEAT_TOPIC, notify_seats
from app.features.posts.document import Paragraph, Post
from app.i18n import Message, msg
from app.server.db import skip_on_error
from app.server.play import OPEN, GameRow, LoadedGame, Seat
from app.server.play.loaded_game import lock
from app.server.play.models import LogEntry
from app.server.play.seats import leave_seat


def forum_user_of(game: LoadedGame, seat: Seat) -> str | None:
    link = link_of(game)
    member = member_of(game, seat) if link else None
    return identity(link, member.user_id) if link and member and member.user_id else None


def call_for_replacement(game: LoadedGame, entry: LogEntry) -> None:
    """Post the call, and its end. Only the seat is named, so it suits an anonymous game."""
    if entry.action not in ("seat_offered", "replace", "back") or entry.by:
        return
    link = link_of(game)
    if link is None or link.is_pasted:
        return
    seat = game.seats[entry.detail["seat"]]
    if seat in offered_seats(game):
        call = msg("A replacement is wanted for {name}.", name=seat.name)
        texts = [call, hints.how_to_join(game, link)]
    elif entry.action == "seat_offered":
        return
    else:
        texts = [Message(**entry.message)]
    queue_reply(game, link, [Paragraph([" ".join(map(speaker_for(game).say, texts))])])


def tell_aliases(game: LoadedGame) -> None:
    """An anonymous game names its seats as it starts."""
    if game.row.window == 1 and game.hides_accounts and (link := link_of(game)):
        for seat, member in linked_members(game):
            if member.secrets:
                text = speaker_for(game).say(msg("You play as {name}.", name=seat.name))
                queue_post(game, link, Post(game.row.title, [Paragraph([text])]), member)


def free_waiting_seats(game: LoadedGame, absent: Seat) -> None:
    """As `lobby.absentees` does for accounts, in this forum's games that have not started."""
    link = link_of(game)
    if link is None or link.is_pasted or not game.row.public or game.hides_accounts:
        return
    member = member_of(game, absent)
    if member is None or member.user_id is None:
        return
    waiting = select(GameRow.id).join(Link).join(Member, Member.game_id == GameRow.id)
    waiting = waiting.where(GameRow.status == OPEN, GameRow.public, Link.base == link.base)
    for game_id in game.session.scalars(waiting.where(Member.user_id == member.user_id)).all():
        with skip_on_error(f"an absent member's seat in game {game_id}", game.session):
            other = lock(game.site, game.session, game_id)
            player = other and other.row.status == OPEN and played_by(other, member.user_id)
            if other and player:
                text = msg(
                    "You missed too many turns in “{title}”, so your seat in this game was freed."
                    " You may join again.",
                    title=game.row.title,
                )
                notify_seats(other, [player[0]], text, topic=SEAT_TOPIC)
                leave_seat(other, player[0])
