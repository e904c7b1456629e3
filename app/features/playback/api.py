from app.features.playback.news import news_of, save_for_caller
from app.features.playback.schemas import NewsOut, SeenMark
from app.i18n import msg
from app.problems import Conflict
from app.server.web import PRACTICE, SEAT_LINK, Context, allow, api_router

router = api_router("History")


@router.get("/games/{game_id}/news", dependencies=[allow(PRACTICE, SEAT_LINK)])
def read_news(ctx: Context, game_id: int) -> NewsOut:
    """What has happened to the caller since they last looked. Reading it changes nothing."""
    with ctx.read_game(game_id) as game:
        seat = ctx.require_seat(game)
        if not game.has_started:
            raise Conflict(msg("The game has not started."))
        news, say = news_of(game, ctx.viewer(game), seat.number), ctx.speaker(game).say
        lines = [say(line.text) for line in news.lines]
    return NewsOut(
        lines=lines, more=news.more, steps=news.steps, since=news.since, until=news.until
    )


@router.put("/games/{game_id}/seen", status_code=204, dependencies=[allow(PRACTICE, SEAT_LINK)])
def save_seen(ctx: Context, game_id: int, body: SeenMark) -> None:
    """Mark the news as read up to a point, for the caller's seat on every device."""
    save_for_caller(ctx, game_id, body)
