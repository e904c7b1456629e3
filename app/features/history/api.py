from datetime import datetime
from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import select

from app.engine import Json, Mode, Panel, Speaker
from app.features.history.animation import frames_of, gif_of
from app.features.history.case_files import case_of
from app.features.history.figures import series_of
from app.features.history.phases import Past, past_phase
from app.features.history.timeline import chosen_phase, last_phase
from app.features.posts.api import Key, giving
from app.features.posts.service import reading_with_key
from app.i18n import Message
from app.server.db import LARGEST_ID
from app.server.limits import rates
from app.server.play.history import log_of, sections
from app.server.play.models import WindowRow
from app.server.web import PRACTICE, Context, allow, api_router

router = api_router("History")

PHASES_AT_A_TIME = 500


class PhaseListed(BaseModel):
    id: int
    name: str | None
    turn: int
    title: str
    opened_at: datetime
    closed: bool


class LineOut(BaseModel):
    section: str | None
    text: str
    rolls: list[Json] = Field(description="Each side's `seat` and dice `values`")


class OrderGiven(BaseModel):
    seat: int
    mode: Mode
    text: str


class PastOut(PhaseListed):
    report: list[LineOut]
    log: list[str] = Field(description="What happened at the table, such as a pause or a rollback")
    orders: list[OrderGiven] = Field(description="The caller's; everyone's once the game is over")
    secrets: list[Json] = Field(description="Likewise: hands and objectives as the phase opened")
    result: Json = Field(description="`territories`, `seats` and the game's own keys, at its close")


class SeriesOut(BaseModel):
    title: str
    phases: list[int] = Field(description="At most 48, spread over the game")
    values: list[list[int]] = Field(description="For each seat, as each of those phases opened")


def _listed(window: WindowRow, title: str, is_closed: bool) -> Json:
    own = {key: getattr(window, key) for key in ("name", "turn", "opened_at")}
    return {"id": window.number, "title": title, "closed": is_closed, **own}


def _panel(seat: int, panel: Panel, speaker: Speaker) -> Json:
    table = [panel.table.headings, *panel.table.rows] if panel.table else []
    return {
        "seat": seat,
        "title": speaker.say(panel.title),
        "lines": [speaker.say(line) for line in panel.lines],
        "table": [[c if isinstance(c, int) else speaker.say(c) for c in row] for row in table],
    }


def _report(past: Past) -> list[LineOut]:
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


@router.get("/games/{game_id}/phases", dependencies=[allow(PRACTICE)])
def list_phases(
    ctx: Context, game_id: int, after: Annotated[int, Query(ge=0, le=LARGEST_ID // 2)] = 0
) -> list[PhaseListed]:
    """The phases so far, up to 500 at a time."""
    with ctx.read_game(game_id) as game:
        span = WindowRow.number.between(after + 1, min(after + PHASES_AT_A_TIME, last_phase(game)))
        query = select(WindowRow).where(WindowRow.game_id == game.id, span)
        say = ctx.speaker().say
        return [
            PhaseListed(
                **_listed(
                    each, say(game.phase_title(each.name, each.turn)), each.number < game.row.window
                )
            )
            for each in game.session.scalars(query.order_by(WindowRow.number))
        ]


@router.get("/games/{game_id}/phases/{phase}", dependencies=[allow(PRACTICE)])
def read_phase(ctx: Context, game_id: int, phase: int) -> PastOut:
    """One phase's report and result, with the orders and secrets that the caller may see."""
    with ctx.read_game(game_id) as game:
        past = past_phase(game, ctx.viewer(game), ctx.language, chosen_phase(game, phase))
        speaker = past.speaker
        return PastOut(
            **_listed(past.window, speaker.say(past.title), past.is_closed),
            report=_report(past),
            log=[
                speaker.say(Message(**e.message)) for e in log_of(game, past.viewer, phase, phase)
            ],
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
    "/games/{game_id}/phases/{phase}/case.toml",
    **giving("application/toml"),
    dependencies=[allow(PRACTICE)],
)
def download_case(ctx: Context, game_id: int, phase: int) -> Response:
    """A closed phase as a case file for `warpost adjudicate`, with what the caller may see."""
    with ctx.read_game(game_id) as game:
        text = case_of(game, ctx.viewer(game), ctx.language, chosen_phase(game, phase))
    saved_as = f'attachment; filename="game-{game_id}-phase-{phase}.toml"'
    return Response(text, 200, {"Content-Disposition": saved_as}, "application/toml; charset=utf-8")


@router.get("/games/{game_id}/charts", dependencies=[allow(PRACTICE)])
def read_charts(ctx: Context, game_id: int) -> list[SeriesOut]:
    """Public figures over time, such as territories and armies."""
    with ctx.read_game(game_id) as game:
        say = ctx.speaker(game).say
        return [
            SeriesOut(title=say(each.title), phases=each.phases, values=each.values)
            for each in series_of(game)
        ]


@router.get("/games/{game_id}/replay.gif", **giving("image/gif"), dependencies=[allow(PRACTICE)])
def animation(ctx: Context, game_id: int, key: Key = None) -> Response:
    """A finished game as an animated image of at most 30 frames."""
    ctx.spend(rates.ANIMATIONS)
    with reading_with_key(ctx, game_id, key) as game:
        frames, who = frames_of(game), "public" if game.row.public else "private"
    kept = {"Cache-Control": f"{who}, max-age=3600"}
    return Response(gif_of(ctx.site, frames), 200, kept, "image/gif")
