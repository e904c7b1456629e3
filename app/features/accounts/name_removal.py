"""Replace a name throughout a game's history, in such a way that its record still verifies."""

import json
from contextlib import suppress
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import load_only

from app.engine import REFEREE, AnyGame, Effects, Json, Refused
from app.features.moderation.models import Proposal
from app.features.notifications.models import Notice
from app.features.posts.models import Amendment
from app.server.db import skip_on_error
from app.server.play import LoadedGame
from app.server.play.models import LogEntry, StepRow, WindowRow
from app.typed_text import name_key


def rename_in_history(game: LoadedGame, old: str, new: str) -> None:
    """Do as much as a broken game allows. Only the steps need its rules."""
    for rename in (_rename_in_messages, _rename_in_steps):
        with skip_on_error(f"the removal of a name from game {game.id}", game.session):
            rename(game, old, new)


def _rename_in_messages(game: LoadedGame, old: str, new: str) -> None:
    session = game.session
    for window in session.scalars(select(WindowRow).filter_by(game_id=game.id)):
        window.players = _replace_in_values(window.players, old, new)
    for amendment in session.scalars(select(Amendment).filter_by(game_id=game.id)):
        amendment.players = _replace_in_values(amendment.players, old, new)
    for entry in session.scalars(select(LogEntry).filter_by(game_id=game.id)):
        entry.by = new if entry.by == old else entry.by
        entry.message = _replace_in_values(entry.message, old, new)
        entry.detail = _replace_in_values(entry.detail, old, new)
    for proposal in session.scalars(select(Proposal).filter_by(game_id=game.id)):
        proposal.summary = _replace_in_values(proposal.summary, old, new)
        if old in json.dumps(proposal.request, ensure_ascii=False):
            proposal.request, proposal.is_open = {}, False
    for notice in session.scalars(select(Notice).filter_by(game_id=game.id)):
        notice.lines = _replace_in_values(notice.lines, old, new)


def _rename_in_steps(game: LoadedGame, old: str, new: str) -> None:
    steps = select(StepRow).filter_by(game_id=game.id).options(load_only(StepRow.input))
    for step in game.session.scalars(steps).all():
        if step.input["kind"] == "edit":
            step.input = _rename_in_edit(game.rules, step.input, old, new)
        elif step.input["kind"] == "deal" and "edit" in step.input:
            edit = _rename_in_edit(game.rules, step.input["edit"], old, new)
            step.input = {**step.input, "edit": edit}


def _replace_in_values(data: Any, old: str, new: str) -> Any:
    if isinstance(data, dict):
        fixed = ("template", "plural")
        return {k: v if k in fixed else _replace_in_values(v, old, new) for k, v in data.items()}
    if isinstance(data, list):
        return [_replace_in_values(each, old, new) for each in data]
    return new if data == old else data


def _replace_in_position(data: Any, old: str, new: str) -> Any:
    if isinstance(data, dict):
        return {
            _replace_in_position(k, old, new): _replace_in_position(v, old, new)
            for k, v in data.items()
        }
    if isinstance(data, list):
        return [_replace_in_position(each, old, new) for each in data]
    if isinstance(data, str):
        for lead in ("", "destroy "):
            if name_key(data) == lead + name_key(old):
                return lead + new
    return data


def _rename_in_edit(rules: AnyGame, edit: Json, old: str, new: str) -> Json:
    """Keep a rewrite only if it gives the same state: a player may be called "day" or "Peru"."""
    players = edit["players"]
    if old not in players:
        return edit
    while new in players:
        new += "+"
    renamed = [new if name == old else name for name in players]

    def outcome(position: Json, names: list[str], secret: bytes) -> object:
        fx = Effects.for_window(secret, "", 0)
        return rules.dump(rules.from_position(position, names, fx)), fx.hidden.used, fx.events

    def gives_same_state(position: Json, secret: bytes) -> bool:
        return outcome(edit["position"], players, secret) == outcome(position, renamed, secret)

    with suppress(Refused):
        state = rules.from_position(edit["position"], players, Effects.for_window(b"", "", 0))
        for position in (
            _replace_in_position(edit["position"], old, new),
            rules.to_position(rules.view(state, REFEREE), renamed),
        ):
            with suppress(Refused):
                if gives_same_state(position, b"1") and gives_same_state(position, b"2"):
                    return {**edit, "position": position, "players": renamed}
    return edit
