"""A moderator's games, with what needs them first. It reads no game's state."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import select
from sqlalchemy.orm import Session, defer, selectinload

from app.engine import Speaker
from app.features.moderation.moderator_actions.deliveries import stuck_letters
from app.i18n import Message
from app.server.outbox import FAILED, OutboxMessage
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import CANCELLED, FINISHED, PAUSED, GameRow, Moderator, Seat
from app.server.web import RequestContext

Need = Literal["fault", "dice", "deliveries", "paused", "players"]
_URGENCY: tuple[Need, ...] = ("fault", "dice", "deliveries", "paused", "players")
_IN_PLAY, _OVER = 500, 10


class SeatState(BaseModel):
    number: int
    name: str
    bot: str | None
    out: bool
    away: str | None
    awaited: bool
    ordered: bool
    ready: bool
    missed: int


class Delivery(BaseModel):
    reason: str
    attempts: int
    next_attempt: datetime | None = Field(description="Null once it has been given up")


class DiceWanted(BaseModel):
    sides: int = Field(description="Of the next die")
    entered: int


class Overview(BaseModel):
    id: int
    title: str
    status: str
    phase: str | None
    deadline: datetime | None
    needs: list[Need] = Field(description="What needs a moderator, most urgent first")
    seats: list[SeatState]
    dice: DiceWanted | None
    deliveries: list[Delivery] = Field(description="Forum posts that have not arrived")


def dashboard(ctx: RequestContext, session: Session, account_id: int) -> list[Overview]:
    mine = select(GameRow).join(Moderator).where(Moderator.account_id == account_id)
    mine = mine.options(defer(GameRow.state), selectinload(GameRow.seats))
    is_over = GameRow.status.in_([FINISHED, CANCELLED])
    in_play = mine.where(~is_over).order_by(GameRow.deadline.nulls_last(), GameRow.id)
    over = mine.where(is_over).order_by(GameRow.id.desc())
    rows = [*session.scalars(in_play.limit(_IN_PLAY)), *session.scalars(over.limit(_OVER))]
    letters, speaker = (
        stuck_letters(session, [row.id for row in rows], ctx.site.now()),
        ctx.speaker(),
    )
    games = [overview_of(LoadedGame(ctx.site, session, row), letters, speaker) for row in rows]
    return sorted(games, key=lambda game: min(map(_URGENCY.index, game.needs), default=99))


def overview_of(game: LoadedGame, letters: Sequence[OutboxMessage], speaker: Speaker) -> Overview:
    row = game.row
    deliveries = [_delivery(letter, speaker) for letter in letters if letter.game_id == row.id]
    is_paused, pending = row.status == PAUSED, row.pending
    facts = {
        "fault": is_paused and row.fault,
        "dice": pending,
        "deliveries": deliveries,
        "paused": is_paused and not row.fault and not row.resume_at,
        "players": row.phase and any(seat.away and not seat.out for seat in row.seats),
    }
    return Overview(
        id=row.id,
        title=row.title,
        status=row.status,
        phase=speaker.say(game.phase_title(row.phase, row.turn)) if row.phase else None,
        deadline=row.deadline,
        needs=[need for need in _URGENCY if facts[need]],
        seats=[_seat(seat) for seat in row.seats],
        dice=DiceWanted(sides=pending["sides"], entered=len(pending["rolls"])) if pending else None,
        deliveries=deliveries,
    )


def _seat(seat: Seat) -> SeatState:
    plain = {key: getattr(seat, key) for key in SeatState.model_fields if key != "ordered"}
    return SeatState(**plain, ordered=seat.acted and seat.awaited)


def _delivery(letter: OutboxMessage, speaker: Speaker) -> Delivery:
    return Delivery(
        reason=speaker.say(Message(**letter.error or {})),
        attempts=letter.attempts,
        next_attempt=None if letter.status == FAILED else letter.due_at,
    )
