from typing import Any

from fastapi import Response

from app.engine import Json
from app.features.moderation import schemas, service
from app.features.moderation.action_base import has_opened
from app.features.moderation.approvals import proposals_of
from app.features.moderation.overview import dashboard, details_of
from app.features.moderation.previews import preview_of
from app.i18n import Message, msg
from app.problems import Forbidden
from app.server.play import LoadedGame
from app.server.play.models import LogEntry
from app.server.play.summary import GameOut, summary_of
from app.server.web import SEAT_LINK, Context, allow, api_router, as_json
from app.server.web.idempotency import IdempotencyKey, Once

router = api_router("Moderation")


@router.get("/moderation")
def read_dashboard(ctx: Context) -> list[schemas.Overview]:
    """The games that the caller moderates, most urgent first."""
    return dashboard(ctx)


@router.get("/games/{game_id}/moderation")
def read_desk(ctx: Context, game_id: int) -> schemas.Desk:
    """For a moderator: who has ordered, the dice wanted, undelivered posts, the waiting list."""
    with ctx.read_game(game_id) as game:
        return details_of(ctx, game)


@router.post("/games/{game_id}/moderation", response_model=schemas.Moderated)
def use_a_power(
    ctx: Context, game_id: int, body: schemas.Moderation, key: IdempotencyKey = None
) -> Response:
    """For a moderator. Unless it is a `preview`, an action goes in the log with its `reason`."""

    def respond(game: LoadedGame, outcome: Json, **more: Any) -> Response:
        shown = summary_of(game, ctx.account_id).model_dump(exclude_unset=True)
        return as_json(schemas.Moderated(**shown | more, outcome=outcome))

    request = {"action": body.action, **(body.model_extra or {})}
    if not body.preview:
        return service.moderate(ctx, game_id, request, Once.of_call(ctx, key, request), respond)
    preview = preview_of(ctx, game_id, request)
    with ctx.read_game(game_id) as game:
        return respond(game, {}, summary=" ".join(preview.summary), deadline=preview.deadline)


@router.get("/games/{game_id}/moderation/secrets")
def read_secrets(ctx: Context, game_id: int) -> schemas.Secrets:
    """The whole position and the sealed orders, after `open_secrets` in this phase."""
    with ctx.read_game(game_id) as game:
        if not has_opened(game, ctx.require_moderator(game).id):
            raise Forbidden(msg("The secrets have not been opened in this phase."))
        return schemas.Secrets(**service.secrets_of(game, ctx.language))


@router.get("/games/{game_id}/proposals", dependencies=[allow(SEAT_LINK)])
def read_proposals(ctx: Context, game_id: int) -> list[schemas.ProposalOut]:
    """What a moderator who plays has asked another player to approve."""
    with ctx.read_game(game_id) as game:
        return proposals_of(ctx, game)


@router.post(
    "/games/{game_id}/proposals/{proposal_id}",
    response_model_exclude_unset=True,
    dependencies=[allow(SEAT_LINK)],
)
def answer(ctx: Context, game_id: int, proposal_id: int, body: schemas.Answer) -> GameOut:
    """For a player. The first answer decides."""
    service.answer_proposal(ctx, game_id, proposal_id, approve=body.approve)
    with ctx.read_game(game_id) as game:
        return summary_of(game, ctx.account_id)


@router.get("/games/{game_id}/log", dependencies=[allow(SEAT_LINK)])
def read_log(ctx: Context, game_id: int, after: service.LogOffset = 0) -> list[schemas.EntryOut]:
    """Moderators' actions, absences, votes and outages, 200 at a time."""
    with ctx.read_game(game_id) as game:
        entries = game.session.scalars(
            service.visible_log(ctx, game).order_by(LogEntry.id).offset(after)
        )
        speaker = ctx.speaker(game)
        return [
            schemas.EntryOut(
                id=number,
                phase=entry.window,
                text=speaker.say(Message(**entry.message)),
                private=entry.to is not None,
                **{key: getattr(entry, key) for key in ("at", "action", "by", "reason", "detail")},
            )
            for number, entry in enumerate(entries.all(), after + 1)
        ]
