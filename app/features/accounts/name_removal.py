"""Taking a name out of a game's past, so that its record still verifies."""

import json
from contextlib import suppress
from typing import Any

from sqlalchemy import select

from app.engine import REFEREE, AnyGame, Effects, Json, Refused
from app.features.moderation.models import Proposal
from app.features.notifications.models import Notice
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import LogEntry, StepRow, WindowRow
from app.typed_text import name_key


def rename_in_history(game: LoadedGame, old: str, new: str) -> None:
    session = game.session
    for window in session.scalars(select(WindowRow).filter_by(game_id=game.id)):
        window.players = [new if name == old else name for name in window.players]
    for entry in session.scalars(select(LogEntry).filter_by(game_id=game.id)):
        entry.by = new if entry.by == old else entry.by
        entry.message, entry.detail = (
            _in_values(part, old, new) for part in (entry.message, entry.detail)
        )
    for proposal in session.scalars(select(Proposal).filter_by(game_id=game.id)):
        proposal.summary = _in_values(proposal.summary, old, new)
        if old in json.dumps(proposal.request, ensure_ascii=False):
            proposal.request, proposal.is_open = {}, False
    for notice in session.scalars(select(Notice).filter_by(game_id=game.id)):
        notice.lines = _in_values(notice.lines, old, new)
    is_edit = StepRow.input["kind"].as_string().in_(["edit", "deal"])
    for step in session.scalars(select(StepRow).filter_by(game_id=game.id).where(is_edit)):
        if step.input["kind"] == "edit":
            step.input = _edit_renamed(game.rules, step.input, old, new)
        elif "edit" in step.input:
            edit = _edit_renamed(game.rules, step.input["edit"], old, new)
            step.input = {**step.input, "edit": edit}


def _in_values(data: Any, old: str, new: str) -> Any:
    if isinstance(data, dict):
        fixed = ("template", "plural")
        return {k: v if k in fixed else _in_values(v, old, new) for k, v in data.items()}
    if isinstance(data, list):
        return [_in_values(each, old, new) for each in data]
    return new if data == old else data


def _in_position(data: Any, old: str, new: str) -> Any:
    if isinstance(data, dict):
        return {_in_position(k, old, new): _in_position(v, old, new) for k, v in data.items()}
    if isinstance(data, list):
        return [_in_position(each, old, new) for each in data]
    if isinstance(data, str):
        for lead in ("", "destroy "):
            if name_key(data) == lead + name_key(old):
                return lead + new
    return data


def _edit_renamed(rules: AnyGame, edit: Json, old: str, new: str) -> Json:
    """A player may be called "day" or "Peru", so a rewriting counts only if it plays the same."""
    players = edit["players"]
    if old not in players:
        return edit
    while new in players:
        new += "+"
    renamed = [new if name == old else name for name in players]

    def outcome(position: Json, names: list[str], secret: bytes) -> tuple[Any, Effects]:
        fx = Effects.for_window(secret, "", 0)
        return rules.from_position(position, names, fx), fx

    def plays_the_same(position: Json, secret: bytes) -> bool:
        (was, then), (now, fx) = (
            outcome(edit["position"], players, secret),
            outcome(position, renamed, secret),
        )
        return (rules.dump(was), then.hidden.used, then.events) == (
            rules.dump(now),
            fx.hidden.used,
            fx.events,
        )

    with suppress(Refused):
        view = rules.view(outcome(edit["position"], players, b"")[0], REFEREE)
        for position in (
            _in_position(edit["position"], old, new),
            rules.to_position(view, renamed),
        ):
            with suppress(Refused):
                if plays_the_same(position, b"1") and plays_the_same(position, b"2"):
                    return {**edit, "position": position, "players": renamed}
    return edit
