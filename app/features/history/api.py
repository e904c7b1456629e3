import json
from dataclasses import asdict
from typing import Annotated

from fastapi import Query, Response
from sqlalchemy import select

from app.engine import Json, Panel, Speaker
from app.features.history.case_export import case_of
from app.features.history.charts import series_of
from app.features.history.dice import dice_of
from app.features.history.luck import tally_of
from app.features.history.schemas import (
    DiceOut,
    FortuneOut,
    LineOut,
    LuckOut,
    OrderGiven,
    PastOut,
    PhaseListed,
    PlaybackOut,
    SeriesOut,
)
from app.features.history.service import PastPhase, chosen_phase, last_phase, past_phase, spread
from app.features.history.steps import playback_of
from app.features.posts.api import Key, media_responses
from app.features.posts.pictures import map_svg
from app.features.posts.service import read_game_with_key
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.db import LARGEST_ID
from app.server.limits import rates
from app.server.play import FINISHED, LoadedGame
from app.server.play.history import course_of, log_of, sections, undone_windows, window_title
from app.server.play.models import WindowRow
from app.server.subprocesses.launcher import run_cached
from app.server.web import (
    GAME_KEY,
    PRACTICE,
    SANDBOX,
    SEAT_LINK,
    Context,
    allow,
    api_router,
    mark_cacheable,
)

router = api_router("History")
dice_router = api_router("Dice")

PHASES_AT_A_TIME = 500
MOST_FRAMES = 30


def _listed(game: LoadedGame, window: WindowRow, speaker: Speaker, undone: frozenset[int]) -> Json:
    title = speaker.say(window_title(game, window, undone))
    own = {key: getattr(window, key) for key in ("name", "turn", "opened_at")}
    facts = {"closed": window.number < game.row.window, "undone": window.number in undone}
    return {"id": window.number, "title": title, **facts, **own}


def _panel(seat: int, panel: Panel, speaker: Speaker) -> Json:
    grid = panel.as_table()
    table = [grid.headings, *grid.rows] if grid else []
    return {
        "seat": seat,
        "title": speaker.say(panel.title),
        "lines": [speaker.say(line) for line in panel.lines],
        "table": [[c if isinstance(c, int) else speaker.say(c) for c in row] for row in table],
    }


def _report(past: PastPhase) -> list[LineOut]:
    say = past.speaker.say
    return [
        LineOut(
            section=say(heading) if heading else None,
            text=say(line.text),
            rolls=[{"seat": roll.seat, "values": list(roll.values)} for roll in line.rolls],
        )
        for heading, lines in sections(past.game, past.events)
        for line in lines
    ]


@router.get("/games/{game_id}/phases", dependencies=[allow(PRACTICE, SEAT_LINK)])
def list_phases(
    ctx: Context, game_id: int, after: Annotated[int, Query(ge=0, le=LARGEST_ID // 2)] = 0
) -> list[PhaseListed]:
    """The phases so far, up to 500 at a time."""
    with ctx.read_game(game_id) as game:
        span = WindowRow.number.between(after + 1, min(after + PHASES_AT_A_TIME, last_phase(game)))
        query = select(WindowRow).where(WindowRow.game_id == game.id, span)
        windows, speaker = game.session.scalars(query.order_by(WindowRow.number)), ctx.speaker()
        undone = undone_windows(game)
        return [PhaseListed(**_listed(game, each, speaker, undone)) for each in windows]


@router.get("/games/{game_id}/phases/{phase}", dependencies=[allow(PRACTICE, SEAT_LINK)])
def read_phase(ctx: Context, game_id: int, phase: int) -> PastOut:
    """One phase's report and result, with the orders and secrets that the caller may see."""
    with ctx.read_game(game_id) as game:
        past = past_phase(game, ctx.viewer(game), ctx.language, chosen_phase(game, phase))
        speaker, log = past.speaker, log_of(game, past.viewer, phase, phase)
        return PastOut(
            **_listed(game, past.window, speaker, past.undone),
            report=_report(past),
            log=[speaker.say(Message(**entry.message)) for entry in log],
            orders=[
                OrderGiven(seat=seat, mode=mode, text=text)
                for seat, given in past.orders().items()
                for mode, text in given
            ],
            secrets=[
                _panel(seat, panel, speaker)
                for seat, panels in past.secrets().items()
                for panel in panels
            ],
            result=game.rules.result(past.after, past.window.players),
        )


@router.get(
    "/games/{game_id}/phases/{phase}/playback", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)]
)
def read_playback(
    ctx: Context,
    game_id: int,
    phase: int,
    start: Annotated[int, Query(ge=0, le=LARGEST_ID // 2)] = 0,
) -> PlaybackOut:
    """One phase as steps on the map, with what the caller may see. `start` skips that many."""
    with ctx.read_game(game_id) as game:
        past = past_phase(game, ctx.viewer(game), ctx.language, chosen_phase(game, phase))
        mark_cacheable(ctx, game)
        return playback_of(past, start)


@router.get(
    "/games/{game_id}/phases/{phase}/case.toml",
    **media_responses("application/toml"),
    dependencies=[allow(PRACTICE, SEAT_LINK)],
)
def download_case(ctx: Context, game_id: int, phase: int) -> Response:
    """A closed phase as a case file for `warpost adjudicate`, with what the caller may see."""
    with ctx.read_game(game_id) as game:
        text = case_of(game, ctx.viewer(game), ctx.language, chosen_phase(game, phase))
    saved_as = f'attachment; filename="game-{game_id}-phase-{phase}.toml"'
    return Response(text, 200, {"Content-Disposition": saved_as}, "application/toml; charset=utf-8")


@router.get("/games/{game_id}/charts", dependencies=[allow(PRACTICE, SEAT_LINK)])
def read_charts(ctx: Context, game_id: int) -> list[SeriesOut]:
    """Public figures over time, such as territories and armies."""
    with ctx.read_game(game_id) as game:
        say = ctx.speaker(game).say
        return [
            SeriesOut(title=say(each.title), phases=each.phases, values=each.values)
            for each in series_of(game)
        ]


@router.get(
    "/games/{game_id}/replay.gif",
    **media_responses("image/gif"),
    dependencies=[allow(PRACTICE, SEAT_LINK, GAME_KEY)],
)
def animation(ctx: Context, game_id: int, key: Key = None) -> Response:
    """A finished game as an animated image of at most 30 frames."""
    ctx.spend(rates.ANIMATIONS)
    with read_game_with_key(ctx, game_id, key) as game:
        frames, who = frames_of(game), "public" if game.row.public else "private"
    # Encoded after the session has closed, because it is slow.
    gif = run_cached(ctx.site, "app.server.subprocesses.gif", json.dumps(frames).encode())
    return Response(gif, 200, {"Cache-Control": f"{who}, max-age=3600"}, "image/gif")


@dice_router.get("/games/{game_id}/phases/{phase}/dice", dependencies=[allow(PRACTICE, SEAT_LINK)])
def read_dice(ctx: Context, game_id: int, phase: int) -> DiceOut:
    """All that is needed to recompute a phase's dice. Its key appears once it has closed."""
    with ctx.read_game(game_id) as game:
        return dice_of(game, chosen_phase(game, phase, first=0))


@dice_router.get("/games/{game_id}/luck", dependencies=[allow(PRACTICE, SEAT_LINK)])
def read_luck(ctx: Context, game_id: int) -> LuckOut:
    """Each player's expected and actual results."""
    with ctx.read_game(game_id) as game:
        tally, unit = tally_of(game), game.rules.presenter.luck_unit
        return LuckOut(
            unit=ctx.speaker().say(unit) if unit else None,
            players=[
                FortuneOut(seat=seat.number, name=seat.name, **asdict(own))
                for seat, own in zip(game.seats, tally.seats, strict=True)
            ],
            faces=tally.faces_by_die(),
            complete=tally.through >= game.row.window,
        )


def frames_of(game: LoadedGame) -> list[str]:
    if game.row.status != FINISHED:
        raise Conflict(msg("The animation opens when the game is over."))
    return [
        map_svg(game, number) for number in spread(course_of(game, game.row.window), MOST_FRAMES)
    ]
