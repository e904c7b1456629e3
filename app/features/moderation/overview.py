"""What a moderator sees of their games, on the dashboard and on one game's Moderate tab."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import defer, selectinload

from app.engine import PUBLIC, Speaker
from app.features.attendance.waiting_list import waiting_list
from app.features.moderation.action_base import is_player
from app.features.moderation.moderator_actions.deliveries import undelivered_posts
from app.features.moderation.position_edits import position_of
from app.features.moderation.schemas import Delivery, Desk, DiceWanted, Need, Overview, SeatState
from app.i18n import Message
from app.server.db import skip_on_error
from app.server.outbox import FAILED, OutboxMessage
from app.server.play import CANCELLED, FINISHED, PAUSED, GameRow, LoadedGame, Seat
from app.server.play.models import Moderator
from app.server.web import RequestContext

_URGENCY: tuple[Need, ...] = ("fault", "dice", "deliveries", "paused", "players")
_MAX_UNFINISHED, _MAX_FINISHED = 500, 10


def dashboard(ctx: RequestContext) -> list[Overview]:
    """List the most urgent games first. No state is loaded, so broken games are listed too."""
    mine = select(GameRow).join(Moderator).where(Moderator.account_id == ctx.require_caller().id)
    mine = mine.options(defer(GameRow.state), selectinload(GameRow.seats))
    is_over = GameRow.status.in_([FINISHED, CANCELLED])
    in_play = mine.where(~is_over).order_by(GameRow.deadline.nulls_last(), GameRow.id)
    over = mine.where(is_over).order_by(GameRow.id.desc()).limit(_MAX_FINISHED)
    speaker = ctx.speaker()
    with ctx.site.db.read() as session:
        rows = [*session.scalars(in_play.limit(_MAX_UNFINISHED)), *session.scalars(over)]
        posts = undelivered_posts(session, [row.id for row in rows], ctx.site.now())
        games = [overview_of(LoadedGame(ctx.site, session, row), posts, speaker) for row in rows]
    return sorted(games, key=lambda game: min(map(_URGENCY.index, game.needs), default=99))


def overview_of(game: LoadedGame, posts: Sequence[OutboxMessage], speaker: Speaker) -> Overview:
    row, dice, deliveries = game.row, None, []
    with skip_on_error(f"the undelivered posts and pending dice of game {row.id}"):
        deliveries = [_delivery(post, speaker) for post in posts if post.game_id == row.id]
        if row.pending:
            dice = DiceWanted(sides=row.pending["sides"], entered=len(row.pending["rolls"]))
    is_paused = row.status == PAUSED
    facts = {
        "fault": is_paused and row.fault,
        "dice": row.pending,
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
        dice=dice,
        deliveries=deliveries,
    )


def _seat(seat: Seat) -> SeatState:
    plain = {key: getattr(seat, key) for key in SeatState.model_fields if key != "ordered"}
    return SeatState(**plain, ordered=seat.acted and seat.awaited)


def _delivery(post: OutboxMessage, speaker: Speaker) -> Delivery:
    return Delivery(
        reason=speaker.say(Message(**post.error or {})),
        attempts=post.attempts,
        next_attempt=None if post.status == FAILED else post.due_at,
    )


def details_of(ctx: RequestContext, game: LoadedGame) -> Desk:
    caller = ctx.require_moderator(game)
    posts = undelivered_posts(game.session, [game.id], game.now)
    hides_waiting = game.hides_accounts and is_player(game, caller.id)
    return Desk(
        **dict(overview_of(game, posts, ctx.speaker())),
        waiting=None if hides_waiting else [account.name for account in waiting_list(game)],
        position=position_of(game, PUBLIC) if game.has_started else None,
    )
