"""Carries out a request in one locked game, through the functions that the site uses."""

from dataclasses import asdict, replace
from datetime import datetime

from sqlalchemy import select

from app.engine import Json, Refused
from app.features.attendance.absences import (
    come_back,
    extensions_left,
    require_extension,
    take_extension,
)
from app.features.attendance.vacancies import offered_seats, require_playing, resign
from app.features.attendance.votes import Motion, motions, vote
from app.features.forum import bans, members
from app.features.forum.adapters.base import User
from app.features.forum.models import THREAD, Member
from app.features.forum.outgoing import hints
from app.features.forum.outgoing.blocks import deadline_blocks, speaker_for
from app.features.forum.outgoing.notices import drop_notices
from app.features.forum.outgoing.private import contact_of
from app.features.forum.outgoing.seat_link import renew_link
from app.features.forum.questions import Answer, close_question, open_question, pose_question
from app.features.forum.requests import answers
from app.features.forum.requests.answers import NO_SEAT, reply
from app.features.forum.requests.games import Sender
from app.features.forum.requests.kinds import ENQUIRIES, Kind, Request
from app.features.notifications.models import CLOCK_TOPIC
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.play import OPEN, LoadedGame, Seat
from app.server.play.models import LogEntry
from app.server.play.seats import leave_seat
from app.typed_text import find_named

CONFIRM = "request"
"""The kind of question whose "yes", or whose choice, carries out a request."""
NOTHING_DONE = msg("All right. Nothing has changed.")
NOT_IN_THREAD = msg(
    "Seats are anonymous, and everyone can read the thread, so your post has no effect. "
    "Delete it, and write the same to me here."
)
_ENQUIRIES = {
    Kind.HELP: answers.send_help,
    Kind.STATUS: answers.send_status,
    Kind.AWAITED: answers.send_awaited,
    Kind.LINK: answers.send_seat_link,
}


def to_data(request: Request) -> Json:
    return asdict(request)


def from_data(data: Json) -> Request:
    return Request(**{**data, "kind": Kind(data["kind"])})


def carry_out(sender: Sender, request: Request, at: datetime, *, confirmed: bool = False) -> None:
    """Always answer. `at` is when the request was written."""
    try:
        if request.kind in ENQUIRIES:
            _ENQUIRIES[request.kind](sender)
        elif sender.place == THREAD and sender.game.hides_accounts:
            reply(sender, NOT_IN_THREAD)
        elif player := sender.player:
            _for_player(sender, *player, request, at, confirmed)
        else:
            _for_newcomer(sender, request, at)
    except Refused as error:
        reply(sender, error.reason)


def _for_newcomer(sender: Sender, request: Request, at: datetime) -> None:
    if request.kind is Kind.JOIN:
        _join(sender, request, at)
    elif request.kind is Kind.BACK and bans.former_seats(sender.game, sender.link, sender.user.id):
        _join(sender, Request(Kind.JOIN, is_sure=False), at)
    else:
        reply(sender, NO_SEAT, *answers.room_in(sender))


def _for_player(
    sender: Sender, seat: Seat, member: Member, request: Request, at: datetime, confirmed: bool
) -> None:
    match request.kind:
        case Kind.JOIN | Kind.BACK if _drop_resignation(sender, member, at) and not seat.away:
            reply(sender, NOTHING_DONE)
        case Kind.JOIN if not (seat.away and request.name in (None, seat.name)):
            raise Conflict(msg("You already have a seat in this game."))
        case Kind.JOIN | Kind.BACK:
            _come_back(sender, seat, request)
        case Kind.LEAVE if sender.game.row.status == OPEN:
            _withdraw(sender, seat, request)
        case Kind.LEAVE:
            _resign(sender, seat, confirmed)
        case Kind.EXTENSION:
            _extend(sender, seat, member, request, at, confirmed)
        case Kind.VOTE:
            _vote(sender, seat, request)
        case Kind.NEW_LINK:
            renew_link(sender.game, sender.link, seat, member)


def _drop_resignation(sender: Sender, member: Member, at: datetime) -> bool:
    """Close the question, if it is open, so that a later "yes" cannot cost the seat."""
    question = open_question(sender.game, member)
    if question is None or question.kind != CONFIRM:
        return False
    is_resignation: bool = question.data["requests"][0]["kind"] == Kind.LEAVE
    if is_resignation:
        close_question(member, at)
    return is_resignation


def _ask(sender: Sender, text: Message, *options: tuple[str, Request] | Request) -> None:
    """Ask whether to carry out one request, or which of several."""
    game, player = sender.game, sender.player
    holder = player[1] if player else contact_of(game, sender.user)
    requests = [each[1] if isinstance(each, tuple) else each for each in options]
    blocks = pose_question(
        game,
        holder,
        CONFIRM,
        {"requests": [to_data(replace(each, is_sure=True)) for each in requests]},
        text,
        choices=[each[0] for each in options if isinstance(each, tuple)],
        for_this_phase=requests[0].kind is Kind.EXTENSION,
    )
    reply(sender, then=blocks)


def take_answer(sender: Sender, data: Json, given: bool | int, at: datetime) -> None:
    """`given` is yes, no, or a choice from 1."""
    if given:
        carry_out(sender, from_data(data["requests"][given - 1]), at, confirmed=True)
    else:
        reply(sender, NOTHING_DONE)


def answer_confirmation(answer: Answer) -> None:
    member = answer.member
    user = User(member.user_id or "", member.name)
    sender = Sender(answer.game, answer.link, user, member.conversation or "private")
    given = answer.is_yes if answer.choice is None else answer.choice + 1
    take_answer(sender, answer.data, given, answer.at)


def _join(sender: Sender, request: Request, at: datetime) -> None:
    game, link, user = sender.game, sender.link, sender.user
    if not link.joining:
        raise Conflict(hints.how_to_join(game, link))
    if game.row.status != OPEN:
        _take_vacant_seat(sender, request, at)
    elif not request.is_sure:
        _ask(sender, msg("Do you want a seat in this game?"), request)
    else:
        members.seat_member(game, link, user, request.phrase, at)
        _keep_conversation(sender)


def _take_vacant_seat(sender: Sender, request: Request, at: datetime) -> None:
    game, link, user = sender.game, sender.link, sender.user
    seats = offered_seats(game)
    if not seats:
        raise Conflict(answers.room_in(sender)[0])
    if request.name:
        named = find_named(request.name, seats, lambda seat: seat.name)
        if named is None:
            reply(sender, msg("That seat is not on offer."), *answers.room_in(sender))
            return
        seats = [named]
    if reason := bans.why_removed(game, link, user.id):
        raise Conflict(reason)
    reasons = {seat: bans.why_member_barred(game, link, user.id, seat) for seat in seats}
    allowed = [seat for seat in seats if not reasons[seat]]
    if not allowed:
        raise Conflict(reasons[seats[0]] or NO_SEAT)
    options = [(seat.name, replace(request, name=seat.name)) for seat in allowed]
    if len(allowed) > 1:
        _ask(sender, msg("Which seat do you take?"), *options)
    elif not request.is_sure:
        _ask(sender, msg("Do you take the seat of {name}?", name=allowed[0].name), options[0][1])
    else:
        text = members.replace_player(game, link, allowed[0], user, at)
        game.log("replace", text, detail={"seat": allowed[0].number})
        _keep_conversation(sender)


def _keep_conversation(sender: Sender) -> None:
    """Go on where the member wrote, unless orders there would be taken for another game's."""
    contact, player, session = sender.contact, sender.player, sender.game.session
    place = sender.place or (contact and contact.conversation)
    used = select(Member.seat_id).filter_by(user_id=sender.user.id, conversation=place).limit(1)
    if place and player and session.scalar(used) is None:
        player[1].conversation = place


def _withdraw(sender: Sender, seat: Seat, request: Request) -> None:
    game = sender.game
    if not request.is_sure:
        _ask(sender, msg("Do you give up your seat?"), request)
        return
    reply(sender, msg("You have given up your seat."), hints.how_to_join(game, sender.link))
    leave_seat(game, seat)


def _resign(sender: Sender, seat: Seat, confirmed: bool) -> None:
    require_playing(sender.game, seat)
    if not confirmed:
        text = msg("Do you resign from this game? Your seat will be offered to others.")
        _ask(sender, text, Request(Kind.LEAVE))
        return
    reply(sender, msg("You have resigned. Thank you for playing."))
    resign(sender.game, seat)


def _come_back(sender: Sender, seat: Seat, request: Request) -> None:
    if sender.game.has_started:
        require_playing(sender.game, seat)
        if not request.is_sure:
            _ask(sender, msg("Are you back, and do you keep your seat?"), request)
            return
        come_back(sender.game, seat)
    answers.send_status(sender, msg("Welcome back. The seat is yours."))


def _extend(
    sender: Sender, seat: Seat, member: Member, request: Request, at: datetime, confirmed: bool
) -> None:
    game, link = sender.game, sender.link
    if game.has_started and at < link.opened_at.replace(microsecond=0):
        raise Conflict(msg("Too late: that phase is over."))
    require_extension(game, seat, None, at)
    left = extensions_left(game, seat)
    if not confirmed and _has_extended(game, seat):
        text = msg("You have extended this phase already. Use another extension?")
        _ask(sender, text, request)
    elif not request.is_sure:
        _ask(sender, msg("Do you want to use an extension? You have {n}.", n=left), request)
    else:
        was_ready = seat.ready
        take_extension(game, seat, None, None, at)
        texts = [msg("The deadline is extended."), msg("Extensions left: {n}.", n=left - 1)]
        texts += [msg("You are not ready.")] * was_ready
        drop_notices(member, CLOCK_TOPIC)
        reply(sender, *texts, then=[*deadline_blocks(game)])


def _has_extended(game: LoadedGame, seat: Seat) -> bool:
    """Whoever sees no answer at once asks again, and must not pay twice."""
    query = select(LogEntry.detail).filter_by(game_id=game.id, window=game.row.window)
    return {"seat": seat.number} in game.session.scalars(query.filter_by(action="extension")).all()


def _vote(sender: Sender, seat: Seat, request: Request) -> None:
    game = sender.game
    require_playing(game, seat)
    found = _motions_meant(game, seat, request)
    say = speaker_for(game).say
    options = [
        replace(request, motion=each.kind, name=None if each.to is None else game.players[each.to])
        for each in found
    ]
    if len(found) > 1:
        titles = [say(each.title(game)) for each in found]
        _ask(sender, msg("Which vote do you mean?"), *zip(titles, options, strict=True))
    elif not (request.in_favour or request.is_sure) and seat in found[0].backers(game):
        title = found[0].title(game)
        _ask(sender, msg("Do you take back your vote for this? {motion}.", motion=title), *options)
    elif not request.in_favour:
        vote(game, seat, found[0], in_favour=False)
        title = found[0].title(game)
        reply(sender, msg("You do not vote for this, so it cannot pass: {motion}.", motion=title))
    elif not request.is_sure or (request.motion == "concede" and not request.name):
        _ask(sender, msg("Do you vote for this? {motion}.", motion=found[0].title(game)), *options)
    else:
        _cast(sender, seat, found[0])


def _motions_meant(game: LoadedGame, seat: Seat, request: Request) -> list[Motion]:
    possible = [each for each in motions(game) if each.to != seat.number]
    called = [each for each in possible if each.backers(game)]
    if request.motion is None:
        if not called:
            raise Conflict(msg("No vote is open. To call one, write “{words}”.", words=hints.PAUSE))
        changed = [each for each in called if (seat in each.backers(game)) != request.in_favour]
        return changed or called
    found = [each for each in possible if each.kind == request.motion]
    if request.name:
        winner = find_named(request.name, game.seats, lambda each: each.name)
        found = [each for each in found if winner and each.to == winner.number]
    if not found:
        raise Conflict(msg("That cannot be voted on now."))
    return [each for each in found if each in called] or found


def _cast(sender: Sender, seat: Seat, motion: Motion) -> None:
    """Every player is told of a vote that passes."""
    game, status = sender.game, sender.game.row.status
    vote(game, seat, motion)
    if game.row.status == status:
        undo = msg("Your vote is counted. To take it back, answer “{words}”.", words=hints.UNVOTE)
        reply(sender, undo, answers.vote_count(game, motion))
