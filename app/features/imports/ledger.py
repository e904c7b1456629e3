"""A game's position as a CSV file, with only what its reader may see."""

import csv
import io
import json

from app.engine import Json, Speaker, Viewer
from app.features.imports import words
from app.features.imports.grids import escape_formula
from app.features.imports.keyed_cells import write_keyed
from app.features.imports.words import PLAYER, TERRITORY
from app.server.play import LoadedGame
from app.server.play.position_labels import POSITION_LABELS


def ledger_of(game: LoadedGame, viewer: Viewer, language: str) -> bytes:
    """A row for each player, one for each territory, and one for the game."""
    speaker = game.speaker(language, viewer)
    position = game.rules.to_position(game.view(viewer), game.players)
    seats, territories = position.pop("seats", {}), position.pop("territories", {})
    turn = position.pop(game.rules.turn_key, "")
    rows = [
        {PLAYER: name, **_columns("seats", seats.get(name, {}), speaker)} for name in game.players
    ]
    for place, keys in territories.items():
        named = {PLAYER: keys.pop("owner", ""), TERRITORY: _name(speaker, TERRITORY, place)}
        rows.append({**named, **_columns("territories", keys, speaker)})
    rows.append({"game": game.row.game, "turn": turn, **_columns("game", position, speaker)})
    used = dict.fromkeys(key for row in rows for key in row)
    columns = [*(key for key in words.HEADINGS if key in used), *(k for k in used if "." in k)]
    file = io.StringIO()
    # Where the comma is the decimal mark, spreadsheets expect semicolons.
    # All text is quoted, so that the other separator inside a name cannot start a formula.
    writer = csv.writer(
        file, delimiter="," if language == "en" else ";", quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writerow(_heading(key, speaker) for key in columns)
    for row in rows:
        values = (row.get(key, "") for key in columns)
        writer.writerow(escape_formula(each) if isinstance(each, str) else each for each in values)
    # Without the byte order mark, Excel garbles accents.
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _heading(column: str, speaker: Speaker) -> str:
    if column in words.HEADINGS:
        return speaker.say(words.HEADINGS[column])
    label = POSITION_LABELS.get(column.rpartition(".")[2])
    return f"{speaker.say(label)} ({column})" if label else column


def _name(speaker: Speaker, kind: str, value: str) -> str:
    """The value's name, or its id if an import would read the name as something else."""
    name, known = speaker.name(kind, value), speaker.lexicon.get(kind)
    return name if known and known.named(name) == [value] and "*" not in name else value


def _columns(scope: str, keys: Json, speaker: Speaker) -> Json:
    row = {}
    for key, value in keys.items():
        if key not in words.SCOPES[scope] or key == "turn":
            row[f"{scope}.{key}"] = write_keyed(f"{scope}.{key}", value, speaker)
        elif isinstance(value, list):
            names = [_name(speaker, "card", each) if key == "cards" else each for each in value]
            plain = ", ".join(names)
            is_clear = not words.is_nobody(plain) and not set("".join(names)) & set(",;[")
            row[key] = plain if is_clear else json.dumps(names, ensure_ascii=False)
        else:
            row[key] = ("x" if value else "") if isinstance(value, bool) else value
    return row
