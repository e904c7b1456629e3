"""Who played which seat of an anonymous game, once it is over."""

from markupsafe import Markup
from pydantic import BaseModel, Field
from sqlalchemy import select

from app.i18n import msg
from app.problems import Conflict
from app.server.auth.models import Account
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import FINISHED
from app.server.web import Context, RequestContext, api_router, partial

router = api_router("Talk")


class Identity(BaseModel):
    seat: int
    name: str
    account: str | None = Field(description="The name of the account that holds the seat")


def _identities(game: LoadedGame) -> list[Identity]:
    if game.hides_accounts:
        raise Conflict(msg("Nobody knows who plays which seat until the game is over."))
    held = Account.id.in_([seat.account_id for seat in game.seats])
    found = game.session.execute(select(Account.id, Account.name).where(held))
    names: dict[int | None, str] = {each.id: each.name for each in found}
    return [
        Identity(seat=s.number, name=s.name, account=names.get(s.account_id)) for s in game.seats
    ]


@router.get("/games/{game_id}/identities")
def list_identities(ctx: Context, game_id: int) -> list[Identity]:
    """Who holds each seat. An anonymous game answers 409 until it is over."""
    with ctx.read_game(game_id) as game:
        return _identities(game)


def panel(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.options.anonymous and game.row.status == FINISHED:
        return partial(ctx, "chat/identities.html", identities=_identities(game))
    return None


def own_name(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.hides_accounts and (seat := game.seat_of(ctx.account_id)):
        return partial(ctx, "chat/alias.html", seat=seat)
    return None
