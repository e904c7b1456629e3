"""Votes to pause, resume, draw and concede. Each needs every player who is present."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import select

from app.engine import Refused
from app.features.attendance.absences import come_back
from app.features.attendance.vacancies import require_playing
from app.i18n import Message, msg
from app.problems import Conflict
from app.referee.inputs import End
from app.server.play import PAUSED, LoadedGame, Seat
from app.server.play.deadlines import ensure_minimum_time, pause, resume
from app.server.play.models import LogEntry
from app.server.play.steps import play

Kind = Literal["pause", "resume", "draw", "concede"]
LONGEST_PAUSE = timedelta(days=14)
"""A voted pause ends by itself after this long, in case the players never return."""


@dataclass(frozen=True, slots=True)
class Motion:
    kind: Kind
    to: int | None = None
    """The seat that a concession makes the winner."""

    def title(self, game: LoadedGame) -> Message:
        if self.to is not None:
            return msg("Concede to {name}", name=game.players[self.to])
        return {
            "pause": msg("Pause for up to {n} days", n=LONGEST_PAUSE.days),
            "resume": msg("Resume"),
            "draw": msg("End in a draw"),
        }[self.kind]

    def voters(self, game: LoadedGame) -> list[Seat]:
        return [seat for seat in game.seats if seat.is_present and seat.number != self.to]

    def backers(self, game: LoadedGame) -> list[Seat]:
        return [seat for seat in self.voters(game) if (self.kind, self.to) in seat.votes.items()]


def motions(game: LoadedGame) -> list[Motion]:
    """The motions that can be voted on now."""
    if not game.row.phase:
        return []
    winners = [seat.number for seat in game.seats if not (seat.out or seat.away)]
    return [
        Motion("resume" if game.row.status == PAUSED else "pause"),
        Motion("draw"),
        *(Motion("concede", number) for number in winners),
    ]


def vote(game: LoadedGame, seat: Seat, motion: Motion, *, in_favour: bool = True) -> None:
    require_playing(game, seat)
    votes = {kind: to for kind, to in seat.votes.items() if kind != motion.kind}
    if not in_favour:
        seat.votes = votes
        return
    if (motion.kind == "concede") != (motion.to is not None) or motion.to == seat.number:
        raise Refused(msg("A vote to concede, and no other, names another player."))
    if motion not in motions(game):
        raise Conflict(msg("That cannot be voted on now."))
    come_back(game, seat)
    if not motion.backers(game):
        _announce(game, seat, motion)
    seat.votes = {**votes, motion.kind: motion.to}
    tally(game)


def _announce(game: LoadedGame, proposer: Seat, motion: Motion) -> None:
    """Tell the other voters, at most once a phase for each proposer and motion."""
    earlier = select(LogEntry.detail).filter_by(game_id=game.id, window=game.row.window)
    detail = {"seat": proposer.number, "vote": motion.kind, "to": motion.to}
    if detail not in game.session.scalars(earlier.filter_by(action="vote")).all():
        text = msg("{name} calls a vote: {motion}.", name=proposer.name, motion=motion.title(game))
        for seat in motion.voters(game):
            if seat is not proposer:
                game.log("vote", text, detail=detail, to=seat.number)


def tally(game: LoadedGame) -> None:
    """Pass unanimous motions. This also runs between steps, as the last objector may have left."""
    if not any(seat.votes for seat in game.seats):
        return
    for motion in motions(game):
        if game.row.phase and (backers := motion.backers(game)) and backers == motion.voters(game):
            _pass_motion(game, motion)


def _pass_motion(game: LoadedGame, motion: Motion) -> None:
    text = msg("The vote has passed: {motion}.", motion=motion.title(game))
    if motion.kind == "pause":
        pause(game, game.now + LONGEST_PAUSE)
    elif motion.kind == "resume":
        resume(game)
        ensure_minimum_time(game)
    game.log("vote_passed", text, detail={"vote": motion.kind, "to": motion.to})
    if motion.kind in ("draw", "concede"):
        play(game, End([] if motion.to is None else [motion.to]))


def clear_pause_votes(game: LoadedGame, entry: LogEntry) -> None:
    """Clear the votes to pause and to resume whenever a pause begins or ends."""
    if entry.action in ("pause", "resume", "fault", "vote_passed"):
        for seat in game.seats:
            seat.votes = {k: to for k, to in seat.votes.items() if k not in ("pause", "resume")}
