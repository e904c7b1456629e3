from fastapi import Response
from markupsafe import Markup

from app.engine import validated
from app.features.playback.news import news_of, save_for_caller
from app.features.playback.schemas import SeenMark
from app.server.play import LoadedGame
from app.server.web import (
    PRACTICE,
    SEAT_LINK,
    Context,
    RequestContext,
    Submitted,
    allow,
    page_router,
    redirect,
)
from app.server.web.templates import partial

router = page_router()


def news_box(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    seat = game.seat_of(ctx.account_id)
    if seat is None or game.is_sandbox:
        return None
    news = news_of(game, ctx.viewer(game), seat.number)
    return (
        partial(ctx, "playback/news.html", game=game, news=news)
        if news.lines or news.steps
        else None
    )


@router.post("/games/{game_id}/seen", dependencies=[allow(PRACTICE, SEAT_LINK)])
def dismiss_news(ctx: Context, game_id: int, form: Submitted) -> Response:
    seen = validated(SeenMark, {name: form.number(name) or 0 for name in SeenMark.model_fields})
    save_for_caller(ctx, game_id, seen)
    return redirect(ctx, f"/games/{game_id}")
