from app.features.blocks import service
from app.server.web import SEAT_LINK, Context, allow, api_router

router = api_router("Blocks and reports")


@router.get("/blocks")
def list_blocks(ctx: Context) -> list[str]:
    """The names of the accounts that the caller has blocked."""
    return service.blocked_names(ctx)


@router.put("/blocks/{name:path}", status_code=204)
def block_account(ctx: Context, name: str) -> None:
    """Stops its private messages and notices, and keeps it out of the caller's games.

    It does not silence a seat of an anonymous game, since that would show whose the seat is.
    """
    service.set_account_block(ctx, name, True)


@router.delete("/blocks/{name:path}", status_code=204)
def unblock_account(ctx: Context, name: str) -> None:
    service.set_account_block(ctx, name, False)


@router.put("/games/{game_id}/blocks/{seat}", status_code=204, dependencies=[allow(SEAT_LINK)])
def block_seat(ctx: Context, game_id: int, seat: int) -> None:
    """Blocks the seat's account, or just the seat if that is hidden or it has none."""
    service.set_seat_block(ctx, game_id, seat, True)


@router.delete("/games/{game_id}/blocks/{seat}", status_code=204, dependencies=[allow(SEAT_LINK)])
def unblock_seat(ctx: Context, game_id: int, seat: int) -> None:
    service.set_seat_block(ctx, game_id, seat, False)
