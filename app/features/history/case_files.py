"""A past phase as a case file."""

import json
import textwrap
from typing import Any

import tomli_w

from app.engine import Json, Refused, Speaker, Viewer
from app.features.history.case_export import Reteller
from app.i18n import Message, msg
from app.problems import Conflict
from app.referee.cases import case_text, differences, load_case, play_case
from app.server.play.history import steps_of, view_at, window_row
from app.server.play.loaded_game import LoadedGame

_OLDER_RULES = msg("That phase was played under older rules.")


def case_of(game: LoadedGame, viewer: Viewer, language: str, number: int) -> str:
    window, rules = window_row(game, number), game.rules
    if number == game.row.window:
        raise Conflict(msg("This opens when the phase is over."))
    if window.rules_version != rules.rules_version:
        raise Conflict(_OLDER_RULES)
    try:
        retold = Reteller(game, viewer, number).retell()
    except Refused:
        # The reason might name another player's card.
        raise Conflict(_OLDER_RULES) from None
    position = ({"draws": retold.draws} if retold.draws else {}) | retold.position
    text = case_text(rules, retold.view, window.players, retold.entries, retold.dice, position)
    if steps_of(game, number)[-1].input["kind"] in ("rollback", "end"):
        verdict = msg("The phase was cut short, so it has no result to expect.")
    else:
        expected = _expected(game, viewer, number, window.players)
        text += "\n" + tomli_w.dumps({"expect": expected})
        verdict = _verdict(text, viewer)
    say = Speaker(language).say
    title = f"{game.row.title} · {say(game.phase_title(window.name, window.turn))}"
    notes = [title, say(_scope(viewer)), say(verdict)]
    lines = (line for note in notes for line in textwrap.wrap(note, 96))
    return "".join(f"# {line}\n" for line in lines) + text


def _scope(viewer: Viewer) -> Message:
    if viewer.sees_all:
        return msg("The game is over, so this holds every secret.")
    if viewer.seat is None:
        return msg("This holds only what is public.")
    return msg("This holds your own secrets. Think before you share it.")


def _verdict(text: str, viewer: Viewer) -> Message:
    """It depends on the file alone, so it tells the reader nothing more."""
    try:
        case = load_case(text)
        if not any(differences(case.expect, play_case(case))):
            return msg("`warpost adjudicate` plays it to the result under [expect].")
    except Refused:
        pass
    if viewer.sees_all:
        return msg("Played, it differs from the real result under [expect].")
    return msg("It lacks some of the others' orders, cards or draws, and so differs from [expect].")


def _expected(game: LoadedGame, viewer: Viewer, number: int, players: list[str]) -> Json:
    """Hands and decks are left out while they hold cards that the reader cannot name."""
    rules = game.rules
    result = rules.result(view_at(game, viewer, number + 1), players)
    status = rules.status(rules.load(window_row(game, number + 1).checkpoint or {}))
    if not viewer.sees_all:
        result = {key: value for key, value in result.items() if value is not None}
        result["seats"] = {name: {"out": seat in status.out} for seat, name in enumerate(players)}
    result["winners"] = [players[seat] for seat in status.winners]
    result["phase"] = status.window and status.window.name
    expected: Json = _as_toml(json.loads(json.dumps(result)))
    return expected


def _as_toml(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_toml(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_toml(item) for item in value]
    return "" if value is None else value
