from app.features.sandbox.models import Origin
from app.features.sandbox.retention import LIFETIME, delete_game, sandboxes_of
from app.features.sandbox.schemas import SandboxAsked, SandboxOut, StepAsked
from app.features.sandbox.service import make_sandbox, own_sandbox, step_back, step_forward
from app.server.play.loaded_game import read_game
from app.server.play.long_closes import with_long_close_outside
from app.server.play.summary import GameOut, summary_of
from app.server.web import SANDBOX, Context, allow, api_router

router = api_router("Sandboxes")


@router.post("/games/{game_id}/sandboxes", status_code=201, response_model_exclude_unset=True)
def create_sandbox(ctx: Context, game_id: int, body: SandboxAsked | None = None) -> GameOut:
    """A private game from what the caller sees. Add `?seat=N` to its calls to act as that seat."""
    made = make_sandbox(ctx, game_id, body.phase if body else None)
    with read_game(ctx.site, made.id) as game:
        return summary_of(game, ctx.account_id)


@router.get("/sandboxes")
def list_sandboxes(ctx: Context) -> list[SandboxOut]:
    """The caller's sandboxes, newest first."""
    maker = ctx.require_caller().id
    with ctx.site.db.read() as session:
        return [
            SandboxOut(
                id=row.id,
                title=row.title,
                source=origin.source_id,
                expires=row.created_at + LIFETIME,
            )
            for row in sandboxes_of(session, maker)
            if (origin := session.get(Origin, row.id))
        ]


@router.post(
    "/games/{game_id}/step", response_model_exclude_unset=True, dependencies=[allow(SANDBOX)]
)
def step_sandbox(ctx: Context, game_id: int, body: StepAsked) -> GameOut:
    """Closes a sandbox's phase, or goes back one, with its orders as they were and new dice."""

    def transaction() -> GameOut:
        with own_sandbox(ctx, game_id, body.phase) as game:
            (step_forward if body.direction == "forward" else step_back)(game)
            return summary_of(game, ctx.account_id)

    return with_long_close_outside(transaction)


@router.delete("/games/{game_id}/sandbox", status_code=204, dependencies=[allow(SANDBOX)])
def delete_sandbox(ctx: Context, game_id: int) -> None:
    """Deletes the sandbox with this id. A real game is never deleted."""
    with own_sandbox(ctx, game_id) as game:
        delete_game(game.session, game.id)
