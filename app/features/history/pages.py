from functools import partial
from typing import Annotated

from babel.numbers import format_decimal
from fastapi import Query, Response
from markupsafe import Markup
from sqlalchemy import Text, cast, select

from app.engine import Json, Speaker
from app.features.history.charts import chart, series_of
from app.features.history.dice import dice_of, openssl_lines, rolled_in
from app.features.history.luck import tally_of
from app.features.history.service import chosen_phase, last_phase, past_phase, spread, titles_of
from app.features.playback.folding import in_sections, pages_of
from app.features.playback.service import happenings_of
from app.features.posts.phases import public_path
from app.i18n import msg
from app.kit.drawing.svg import Svg
from app.server.play import LoadedGame
from app.server.play.history import UNDONE, log_of, undone_windows
from app.server.play.models import StepRow
from app.server.web import (
    PRACTICE,
    SEAT_LINK,
    Context,
    RequestContext,
    allow,
    game_tab,
    page,
    page_router,
)

router = page_router()

_STOPS = 12
_UNDONE_LINKED = 20
_PHASES_SEARCHED = 20
_REPORT_ROOM = 400
_DICE_ON_A_PAGE = 600
_MOST_ORDERS = 150
_MOST_LOGGED = 100

PageNumber = Annotated[int, Query(alias="page", ge=1)]


def history_tabs(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if not game.has_started:
        return None
    history = game_tab(ctx, game, "/history", msg("History"), in_practice=True)
    if game.rules.presenter.luck_unit is None:
        return history
    return history + game_tab(ctx, game, "/dice", msg("Dice"), in_practice=True)


@router.get("/games/{game_id}/history", dependencies=[allow(PRACTICE, SEAT_LINK)])
def history_page(
    ctx: Context, game_id: int, phase: int | None = None, at: PageNumber = 1
) -> Response:
    with ctx.read_game(game_id) as game:
        number = chosen_phase(game, phase)
        past = past_phase(game, ctx.viewer(game), ctx.language, number)
        pages = pages_of(past.items(), _REPORT_ROOM)
        at = min(at, len(pages))
        # The slider's script sends this header. It keeps the charts that it already has.
        is_sliding = "x-refresh" in ctx.request.headers
        return page(
            ctx,
            "history/phase.html",
            past.speaker,
            game=game,
            past=past,
            slider=_slider(game, number),
            picture=Markup(past.picture()),
            sections=in_sections(pages[at - 1]),
            pager={"at": at, "last": len(pages)},
            can_play=bool(happenings_of(game, past.viewer, number).moments),
            most_orders=_MOST_ORDERS,
            log=log_of(game, past.viewer, number if number > 1 else 0, number)[-_MOST_LOGGED:],
            charts=[] if is_sliding else _charts(game, past.speaker),
            animation=public_path(game, "replay.gif"),
        )


@router.get("/games/{game_id}/dice", dependencies=[allow(PRACTICE, SEAT_LINK)])
def dice_page(ctx: Context, game_id: int, phase: int | None = None, at: PageNumber = 1) -> Response:
    with ctx.read_game(game_id) as game:
        number = chosen_phase(game, _last_rolled(game) if phase is None else phase, first=0)
        last = max(1, -(-len(rolled_in(game, number)) // _DICE_ON_A_PAGE))
        at = min(at, last)
        facts = dice_of(game, number, slice((at - 1) * _DICE_ON_A_PAGE, at * _DICE_ON_A_PAGE))
        return page(
            ctx,
            "history/dice.html",
            game=game,
            facts=facts,
            pager={"at": at, "last": last},
            slider=_slider(game, number, first=0),
            script=openssl_lines(facts) if facts.key else None,
        )


@router.get("/games/{game_id}/dice/luck", dependencies=[allow(PRACTICE, SEAT_LINK)])
def luck_page(ctx: Context, game_id: int) -> Response:
    with ctx.read_game(game_id) as game:
        tally = tally_of(game)
        return page(
            ctx,
            "history/luck.html",
            game=game,
            tally=tally,
            reach=max(1, *(abs(own.difference) for own in tally.seats)),
            decimal=partial(format_decimal, locale=ctx.language),
        )


def _slider(game: LoadedGame, number: int, first: int = 1) -> Json:
    """The slider runs over the phases that count. An undone one is on it only while it is shown."""
    undone, last = undone_windows(game), last_phase(game)
    skipped = sorted(undone - {number})
    course = [each for each in range(first, last + 1) if each == number or each not in undone]
    place = course.index(number)
    stops = spread([each for each in course if each] or [0], _STOPS)
    linked = skipped[-_UNDONE_LINKED:]
    return {
        "number": number,
        "place": place + first,
        "last": len(course) + first - 1,
        "previous": course[place - 1] if place else None,
        "next": course[place + 1] if number < course[-1] else None,
        "stops": stops,
        "skipped": skipped,
        "linked": linked,
        "warning": UNDONE if number in undone else None,
        "titles": titles_of(game, [*stops, *linked, number]),
    }


def _charts(game: LoadedGame, speaker: Speaker) -> list[tuple[str, Svg]]:
    drawn = []
    for series in series_of(game):
        if len(series.phases) > 1:
            ends = titles_of(game, (series.phases[0], series.phases[-1]))
            phases = {number: speaker.say(title) for number, title in ends.items()}
            title = speaker.say(series.title)
            drawn.append((title, chart(series, title, game.players, phases)))
    return drawn


def _last_rolled(game: LoadedGame) -> int | None:
    """The latest closed phase that had dice, if it is recent."""
    recent = StepRow.window.between(game.row.window - _PHASES_SEARCHED, game.row.window - 1)
    query = select(StepRow.window).where(
        StepRow.game_id == game.id,
        recent,
        cast(StepRow.rolled, Text) != "[]",
        StepRow.window.not_in(undone_windows(game)),
    )
    return game.session.scalar(query.order_by(StepRow.window.desc()).limit(1))
