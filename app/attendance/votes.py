"""Votes to pause, resume, draw and concede. Each needs every player who is present."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import select

from app.attendance.absences import come_back
from app.attendance.vacancies import require_playing
from app.engine import Refused
from app.i18n import Message, msg
from app.play import signals
from app.play.deadlines import ensure_time, pause, resume
from app.play.room import Room
from app.play.stepping import play
from app.play.tables import PAUSED, LogEntry, Seat
from app.problems import Conflict
from app.referee.inputs import End

Kind = Literal["pause", "resume", "draw", "concede"]
LONGEST_PAUSE = timedelta(days=14)
"""So that a game whose players never return from a pause still moves on."""


@dataclass(frozen=True, slots=True)
class Motion:
    kind: Kind
    to: int | None = None
    """The seat that a concession makes the winner."""

    def title(self, room: Room) -> Message:
        if self.to is not None:
            return msg("Concede to {name}", name=room.players[self.to])
        return {
            "pause": msg("Pause for up to {n} days", n=LONGEST_PAUSE.days),
            "resume": msg("Resume"),
            "draw": msg("End in a draw"),
        }[self.kind]

    def voters(self, room: Room) -> list[Seat]:
        return [seat for seat in room.seats if seat.is_present and seat.number != self.to]

    def backers(self, room: Room) -> list[Seat]:
        return [seat for seat in self.voters(room) if (self.kind, self.to) in seat.votes.items()]


def motions(room: Room) -> list[Motion]:
    """All that can be voted on now."""
    if not room.row.phase:
        return []
    winners = [seat.number for seat in room.seats if not (seat.out or seat.away)]
    return [
        Motion("resume" if room.row.status == PAUSED else "pause"),
        Motion("draw"),
        *(Motion("concede", number) for number in winners),
    ]


def vote(room: Room, seat: Seat, motion: Motion, *, in_favour: bool = True) -> None:
    require_playing(room, seat)
    votes = {kind: to for kind, to in seat.votes.items() if kind != motion.kind}
    if not in_favour:
        seat.votes = votes
        return
    if (motion.kind == "concede") != (motion.to is not None) or motion.to == seat.number:
        raise Refused(msg("A vote to concede, and no other, names another player."))
    if motion not in motions(room):
        raise Conflict(msg("That cannot be voted on now."))
    come_back(room, seat)
    if not motion.backers(room):
        _announce(room, seat, motion)
    seat.votes = {**votes, motion.kind: motion.to}
    tally(room)


def _announce(room: Room, proposer: Seat, motion: Motion) -> None:
    """Once a phase for each player, however often they change their mind."""
    earlier = select(LogEntry.detail).filter_by(game_id=room.id, window=room.row.window)
    detail = {"seat": proposer.number, "vote": motion.kind, "to": motion.to}
    if detail not in room.session.scalars(earlier.filter_by(action="vote")).all():
        told = msg("{name} calls a vote: {motion}.", name=proposer.name, motion=motion.title(room))
        for seat in motion.voters(room):
            if seat is not proposer:
                room.log("vote", told, detail=detail, to=seat.number)


@signals.reviewing.connect
def tally(room: Room) -> None:
    """Also between steps, since a vote may pass when the last objector is out or absent."""
    if not any(seat.votes for seat in room.seats):
        return
    for motion in motions(room):
        if room.row.phase and (backers := motion.backers(room)) and backers == motion.voters(room):
            _carry(room, motion)


def _carry(room: Room, motion: Motion) -> None:
    told = msg("The vote has passed: {motion}.", motion=motion.title(room))
    room.log("vote_passed", told, detail={"vote": motion.kind, "to": motion.to})
    if motion.kind == "pause":
        pause(room, room.now + LONGEST_PAUSE)
    elif motion.kind == "resume":
        resume(room)
        ensure_time(room)
    else:
        play(room, End([] if motion.to is None else [motion.to]))


@signals.logged.connect
def _drop_clock_votes(room: Room, entry: LogEntry) -> None:
    """They were about a pause that has now begun or ended, by whatever means."""
    if entry.action in ("pause", "resume", "fault", "vote_passed"):
        for seat in room.seats:
            seat.votes = {k: to for k, to in seat.votes.items() if k not in ("pause", "resume")}
