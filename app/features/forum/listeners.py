"""What the game's moments put in the outbox."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from app.engine import PUBLIC, Viewer
from app.features.forum.incoming.final_read import stop_waiting
from app.features.forum.members import detach, link_of, linked_members
from app.features.forum.models import Member
from app.features.forum.outgoing import replies
from app.features.forum.outgoing.queue import (
    queue_news,
    queue_post,
    queue_reply,
    queue_report_if_due,
)
from app.features.posts.document import Paragraph, Post
from app.i18n import Message
from app.referee.match import Step
from app.server.auth.models import Account
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import LogEntry, Seat

_ABOUT_TIME = ("outage", "fault", "grace", "resume")


def cut_off(game: LoadedGame, seat: Seat) -> None:
    if game.row.on_forum:
        detach(game, seat)


def forget_the_member(session: Session, account: Account) -> None:
    session.execute(delete(Member).filter_by(account_id=account.id))


def post_the_report(game: LoadedGame) -> None:
    if link := link_of(game):
        stop_waiting(link)
        link.opened_at = game.now
        if link.active_since and not link.is_pasted:
            link.read_due = link.read_due or game.now
            queue_report_if_due(game, link)


def tell_secrets(game: LoadedGame, step: Step) -> None:
    told = {seat for event in step.events for seat in event.to or ()} if game.row.on_forum else ()
    if (step.turned or told) and (link := link_of(game)):
        for seat, member in linked_members(game):
            if step.turned or seat.number in told:
                queue_news(game, link, member)


def note_orders(game: LoadedGame, seat: Seat) -> None:
    link = link_of(game)
    if link is None:
        return
    state, discloses = game.match.state, game.rules.discloses
    hidden = [o for o in game.orders_of(seat) if not discloses(state, seat.number, o, PUBLIC)]
    for other, member in linked_members(game):
        if other is seat:
            member.ordered_at = game.now if seat.orders else member.ordered_at
        elif any(discloses(state, seat.number, order, Viewer(other.number)) for order in hidden):
            queue_news(game, link, member)


def pass_on(game: LoadedGame, entry: LogEntry) -> None:
    """A player who never opens the site must still hear of a pause or a new deadline."""
    link = link_of(game)
    if link is None or link.is_pasted:
        return
    told = Message(**entry.message)
    if entry.to is not None:
        for seat, member in linked_members(game):
            if seat.number == entry.to:
                said = Paragraph([replies.speaker_for(game, seat).say(told)])
                queue_post(game, link, Post(game.row.title, [said]), member)
    elif entry.by or entry.action in _ABOUT_TIME:
        reason = f" “{entry.reason}”" if entry.reason else ""
        said = Paragraph([replies.speaker_for(game).say(told), reason])
        queue_reply(game, link, [said, *replies.deadline_blocks(game)])
