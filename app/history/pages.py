"""The History and Dice tabs."""

from functools import partial
from typing import Any

from babel.numbers import format_decimal
from fastapi import Response
from markupsafe import Markup
from sqlalchemy import Text, cast, select

from app.engine import Json, Speaker
from app.history.charts import chart
from app.history.dice import dice_of, openssl_lines
from app.history.figures import series_of
from app.history.luck import tally_of
from app.history.phases import past_phase
from app.history.timeline import chosen_phase, last_phase, spread, titles_of
from app.i18n import msg
from app.play.history import log_of, sections
from app.play.room import Room
from app.play.tables import StepRow
from app.press.phases import press_path
from app.web import Visit, Visiting, fragment, game_tab, page, page_router

router = page_router()

_STOPS = 12
_PHASES_SEARCHED = 20


@fragment("game.tabs", 30)
def tabs(visit: Visit, room: Room) -> Markup | None:
    if not room.has_started:
        return None
    history = game_tab(visit, room, "/history", msg("History"))
    if room.rules.presenter.luck_unit is None:
        return history
    return history + game_tab(visit, room, "/dice", msg("Dice"))


@router.get("/games/{game_id}/history")
def history_page(visit: Visiting, game_id: int, phase: int | None = None) -> Response:
    with visit.reading(game_id) as room:
        number = chosen_phase(room, phase)
        past = past_phase(room, visit.viewer(room), visit.language, number)
        # The slider's script asks for one phase after another, and keeps the charts that it has.
        is_sliding = "x-refresh" in visit.request.headers
        return page(
            visit,
            "history/phase.html",
            past.speaker,
            room=room,
            past=past,
            slider=_slider(room, number),
            picture=Markup(past.picture()),
            sections=sections(room, past.events),
            log=log_of(room, past.viewer, number if number > 1 else 0, number),
            charts=[] if is_sliding else _charts(room, past.speaker),
            animation=press_path(room, "replay.gif"),
        )


@router.get("/games/{game_id}/dice")
def dice_page(visit: Visiting, game_id: int, phase: int | None = None) -> Response:
    with visit.reading(game_id) as room:
        number = chosen_phase(room, _last_rolled(room) if phase is None else phase, first=0)
        facts = dice_of(room, number)
        return page(
            visit,
            "history/dice.html",
            room=room,
            facts=facts,
            slider=_slider(room, number, first=0),
            script=openssl_lines(facts) if facts.key else None,
        )


@router.get("/games/{game_id}/dice/luck")
def luck_page(visit: Visiting, game_id: int) -> Response:
    with visit.reading(game_id) as room:
        tally = tally_of(room)
        return page(
            visit,
            "history/luck.html",
            room=room,
            tally=tally,
            reach=max(1, *(abs(own.difference) for own in tally.seats)),
            decimal=partial(format_decimal, locale=visit.language),
        )


def _slider(room: Room, number: int, first: int = 1) -> Json:
    last = last_phase(room)
    stops = spread(last, _STOPS)
    return {
        "number": number,
        "first": first,
        "last": last,
        "stops": stops,
        "titles": titles_of(room, [*stops, number]),
    }


def _charts(room: Room, speaker: Speaker) -> list[tuple[str, Any]]:
    drawn = []
    for series in series_of(room):
        if len(series.phases) > 1:
            ends = titles_of(room, (series.phases[0], series.phases[-1]))
            phases = {number: speaker.say(title) for number, title in ends.items()}
            title = speaker.say(series.title)
            drawn.append((title, chart(series, title, room.players, phases)))
    return drawn


def _last_rolled(room: Room) -> int | None:
    """The latest closed phase that had dice, if it is recent."""
    recent = StepRow.window.between(room.row.window - _PHASES_SEARCHED, room.row.window - 1)
    query = select(StepRow.window).where(
        StepRow.game_id == room.id, recent, cast(StepRow.rolled, Text) != "[]"
    )
    return room.session.scalar(query.order_by(StepRow.window.desc()).limit(1))
