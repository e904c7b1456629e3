from app.features.push import service
from app.features.push.schemas import PushOut, PushTarget
from app.server.web import SEAT_LINK, Context, RequestContext, allow, api_router

router = api_router("Notices")


@router.get("/push")
def read_push(ctx: Context) -> PushOut:
    """The site's Web Push key, and the subscription of this session or token."""
    return service.state_of(ctx)


@router.put("/push", status_code=204)
def start_push(ctx: Context, body: PushTarget) -> None:
    """Pushes the caller's notices to a browser, until this session or token ends."""
    service.subscribe(ctx, body)


@router.delete("/push", status_code=204)
def stop_push(ctx: Context) -> None:
    """Ends the subscription of this session or token."""
    service.unsubscribe(ctx)


def _require_seat(ctx: RequestContext, game_id: int) -> None:
    with ctx.read_game(game_id) as game:
        ctx.require_seat(game)


@router.get("/games/{game_id}/push", dependencies=[allow(SEAT_LINK)])
def read_seat_push(ctx: Context, game_id: int) -> PushOut:
    """As `GET /push`, for a seat link, which counts only in its own game."""
    _require_seat(ctx, game_id)
    return service.state_of(ctx)


@router.put("/games/{game_id}/push", status_code=204, dependencies=[allow(SEAT_LINK)])
def start_seat_push(ctx: Context, game_id: int, body: PushTarget) -> None:
    """As `PUT /push`, for a seat link."""
    _require_seat(ctx, game_id)
    service.subscribe(ctx, body)


@router.delete("/games/{game_id}/push", status_code=204, dependencies=[allow(SEAT_LINK)])
def stop_seat_push(ctx: Context, game_id: int) -> None:
    """As `DELETE /push`, for a seat link."""
    _require_seat(ctx, game_id)
    service.unsubscribe(ctx)
