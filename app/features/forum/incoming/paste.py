"""Orders from a forum without an API: the moderator pastes, looks, and confirms."""

from datetime import timedelta
from hashlib import sha256

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import select

from app.engine import Refused, Speaker, Viewer
from app.features.forum.incoming import commands
from app.features.forum.incoming.commands import Ask, read_ask
from app.features.forum.incoming.final_read import is_overdue
from app.features.forum.incoming.orders import give, is_talk
from app.features.forum.incoming.page_parser import Clip, clips_in
from app.features.forum.members import linked_members, require_link
from app.features.forum.models import Link, ProcessedPost
from app.features.forum.outgoing import replies as answers
from app.features.posts.dialects import DIALECTS
from app.features.posts.document import Post
from app.i18n import msg
from app.orders.syntax import first_word
from app.orders.tokens import storable
from app.problems import Conflict, TooLarge
from app.server.play.deadlines import require_in_play, reschedule
from app.server.play.history import last_event
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Seat
from app.typed_text import name_key

LONGEST_PASTE, MOST_POSTS = 1_000_000, 100
_MOST_LINES = 30_000
_PLACE = "paste"
_PAGE = msg("Pasted text")
_WORDS = (
    commands.ORDERS,
    commands.ADD,
    commands.STANDING,
    commands.NONE,
    commands.READY,
    commands.NOT_READY,
)


class Chosen(BaseModel):
    model_config = ConfigDict(extra="ignore")

    seat: int
    text: str = Field(max_length=20_000, description="The post's orders, which may be mended")
    key: str = Field("", pattern="^[0-9a-f]{0,64}$", description="Knows the post if pasted again")


class Found(Chosen):
    author: str
    date: str
    read: list[str] = Field(description="Nothing here is checked against the rules yet")
    not_understood: list[str]
    doubt: str | None = Field(description="Why it should not be confirmed as it is")


class Preview(BaseModel):
    __module__ = "app.forum.pasting"  # Keeps the schema name that /openapi.json has published.
    phase: int
    serial: int = Field(description="Makes a confirmation that is sent twice count once")
    posts: list[Found]
    ignored: list[str] = Field(description="Authors of orders who are not playing")


class Confirmation(BaseModel):
    phase: int
    serial: int
    posts: list[Chosen] = Field(max_length=MOST_POSTS)
    last: bool = Field(False, description="After the deadline: nothing more is to come")


class Answer(BaseModel):
    seat: int
    to: str
    text: str = Field(description="To send by private message. Empty for a seat with an account.")


def require_pasted(game: LoadedGame) -> Link:
    link = require_link(game)
    if not link.is_pasted:
        raise Conflict(msg("This forum is read without pasting."))
    return link


def player_names(game: LoadedGame) -> set[str]:
    require_pasted(game)
    require_in_play(game)
    return {member.user_id or "" for _, member in linked_members(game)}


def clips_of(text: str, names: set[str]) -> list[Clip]:
    """Call it outside any session."""
    if text.count("\n") > _MOST_LINES:
        raise TooLarge(msg("That is too much at once. Paste it in parts."))
    if len(text) > LONGEST_PASTE:
        raise TooLarge(msg("{field}: the limit is {n} characters.", field=_PAGE, n=LONGEST_PASTE))
    return clips_in(storable(text), names)


def preview(game: LoadedGame, clips: list[Clip], speaker: Speaker, *, private: bool) -> Preview:
    """`speaker` knows only public names, so that a paste cannot be used to probe a hand."""
    link = require_pasted(game)
    seats = {member.user_id: seat for seat, member in linked_members(game)}
    spelling = {source: first_word(source, speaker.language) for source in _WORDS}
    found: list[Found] = []
    ignored = []
    for clip in clips[: 10 * MOST_POSTS]:
        text = "\n".join(clip.lines)
        ask = read_ask(text, game.rules.actions, private=private, noisy=not clip.is_exact)
        if ask is None or ask == Ask(wants_status=True) or is_talk(game, ask):
            continue
        if (seat := seats.get(name_key(clip.author))) is None:
            ignored.append(clip.author[:100] or "?")
            continue
        if len(found) == MOST_POSTS or len(ask.as_text(spelling)) > 20_000:
            raise TooLarge(msg("That is too much at once. Paste it in parts."))
        key = sha256(repr((seat.id, clip.id or clip.date, ask)).encode()).hexdigest()
        read, unread = answers.reading_of(game, ask, speaker)
        doubt = None
        if game.session.scalar(select(ProcessedPost.at).filter_by(game_id=game.id, post_id=key)):
            doubt = msg("You have confirmed this post before.")
        elif clip.has_quote:
            doubt = msg("This post quotes another. Remove the quoted orders before you tick it.")
        found.append(
            Found(
                seat=seat.number,
                text=ask.as_text(spelling),
                key=key,
                author=clip.author,
                date=clip.date,
                read=read,
                not_understood=unread,
                doubt=doubt and speaker.say(doubt),
            )
        )
    names = list(dict.fromkeys(ignored))[:20]
    return Preview(phase=game.row.window, serial=link.pastes, posts=found, ignored=names)


def confirm(game: LoadedGame, given: Confirmation) -> list[Answer]:
    """The moderator vouches that these posts were made in time."""
    link = require_pasted(game)
    require_in_play(game)
    if given.phase != game.row.window:
        raise Conflict(msg("Too late: that phase is over."))
    if given.serial != link.pastes:
        raise Conflict(msg("Posts have been confirmed since this preview. Paste them again."))
    link.pastes += 1
    players = {seat.number: (seat, member) for seat, member in linked_members(game)}
    replies = []
    for post in given.posts:
        if post.seat not in players:
            raise Refused(msg("That seat has no forum name."))
        seat, member = players[post.seat]
        answer = _take(game, seat, storable(post.text))
        text = DIALECTS[link.kind].render(answer) if seat.account_id is None else ""
        replies.append(Answer(seat=seat.number, to=member.name, text=text))
        game.session.merge(
            ProcessedPost(
                game_id=game.id,
                place=_PLACE,
                post_id=post.key,
                user_id=member.user_id,
                at=game.now,
                digest="",
                read_at=game.now,
                window=given.phase,
            )
        )
    if given.last and is_overdue(game):
        link.closing_at, link.may_close = game.now, True
        reschedule(game)
    return replies


def _take(game: LoadedGame, seat: Seat, text: str) -> Post:
    """A player with an account is told on the site, where the moderator cannot read it."""
    deadline, heard = game.row.deadline, last_event(game, Viewer(seat.number))
    sent_at = min(game.now, deadline - timedelta(seconds=1)) if deadline else game.now
    game.log("forum", msg("The moderator has entered the orders that you posted."), to=seat.number)
    try:
        given = give(game, seat, read_ask(text, game.rules.actions, private=True) or Ask(), sent_at)
    except Refused as error:
        game.log("forum", error.reason, to=seat.number)
        return answers.private_note(game, seat, error.reason)
    for entry in given.refused:
        told = msg("“{text}” was refused: {reason}", text=entry.text[:120], reason=entry.reason)
        game.log("forum", told, to=seat.number)
    return answers.private_answer(game, seat, given, heard)
