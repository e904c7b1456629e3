"""A deck or a table of numbers as a form, built from its schema, and the form read back."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from app.engine import AnyGame, Json, Refused
from app.features.game_settings.files import read_json, without_repeats
from app.features.game_settings.labels import HIDDEN, worded
from app.i18n import Text, msg
from app.kit.board import as_key
from app.server.web import Fields
from app.server.web.schema_forms import Control, control_of, read_controls

MOST_ROWS = 100
KEY = "id"


@dataclass(frozen=True, slots=True)
class Sheet:
    shape: Literal["list", "keyed", "single"]
    controls: list[Control]
    """Two more kinds: "numbers" is a list of them, and "several" a list of options."""


@dataclass(slots=True)
class Row:
    values: Json
    kept: Json = field(default_factory=dict)
    """What the form has no control for. It travels with the row."""
    removed: bool = False
    is_new: bool = False
    title: Text = ""


@cache
def _schema(model: type[BaseModel]) -> Json:
    return model.model_json_schema()


def sheet_of(rules: AnyGame, name: str, value: Any) -> Sheet | None:
    """None for a board or any other setting that only a file can replace."""
    schema = _schema(rules.settings_type)

    def resolved(spec: Any) -> Json:
        spec = spec if isinstance(spec, dict) else {}
        return dict(schema["$defs"][spec["$ref"].rpartition("/")[2]] if "$ref" in spec else spec)

    spec = resolved(schema["properties"][name])
    shape: Literal["list", "keyed", "single"] = "single"
    if spec.get("type") == "array":
        shape, spec = "list", resolved(spec.get("items"))
    elif "properties" not in spec:
        each = (
            spec.get("additionalProperties") or [*spec.get("patternProperties", {}).values(), 0][0]
        )
        shape, spec = "keyed", resolved(each)
    properties = spec.get("properties", {})
    # A long list, or a catalogue that starts empty, is no job for a form.
    is_long = len(value) > MOST_ROWS or schema["properties"][name].get("maxItems", 0) > 500
    if not properties or "territories" in properties or is_long:
        return None
    if shape == "keyed":
        properties = {KEY: {"type": "string"}, **properties}
    found = (_control(rules, key, each, schema) for key, each in properties.items())
    hidden = HIDDEN.get(spec.get("title", ""), ())
    return Sheet(shape, [worded(rules, c) for c in found if c and c.name not in hidden])


def _control(rules: AnyGame, name: str, spec: Json, schema: Json) -> Control | None:
    if "const" in spec:
        return None
    if spec.get("type") != "array":
        return control_of(name, spec, schema)
    blank = Control(name, "numbers", msg("Numbers"), None, [], False)
    regions = getattr(getattr(rules.settings, "board", None), "regions", None)
    if name == "continents" and regions:
        return replace(blank, kind="several", options={each.id: each.name for each in regions})
    items = [spec.get("items", {}), *spec.get("prefixItems", ())]
    return blank if any(each.get("type") == "integer" for each in items) else None


def rows_of(sheet: Sheet, value: Any) -> list[Row]:
    if sheet.shape == "keyed":
        value = [{KEY: key, **each} for key, each in value.items()]
    shown = {control.name for control in sheet.controls if control.kind != "several"}
    return [
        Row(entry, {key: each for key, each in entry.items() if key not in shown})
        for entry in ([value] if sheet.shape == "single" else value)
    ]


def read_rows(sheet: Sheet, form: Fields) -> list[Row]:
    rows = []
    for index in range(MOST_ROWS + 1):
        prefix = f"{index}."
        if f"{prefix}kept" not in form:
            break
        own = Fields(
            {k.removeprefix(prefix): v for k, v in form.values.items() if k.startswith(prefix)}
        )
        values, kept = read_controls(sheet.controls, own), read_json(own["kept"])
        if not isinstance(kept, dict):
            raise Refused(msg("This must be a table of keys and values."))
        for control in sheet.controls:
            if control.kind == "several":
                # Boxes have no order, so an untouched list keeps its own.
                ticked, was = own.values.get(control.name, []), kept.get(control.name)
                is_same = isinstance(was, list) and sorted(map(str, was)) == sorted(ticked)
                values[control.name] = was if is_same else ticked
            elif control.kind == "numbers":
                values[control.name] = re.findall(r"[^\s,;]+", own[control.name])
        is_new = "new" in own
        if not is_new or "add" in form:
            rows.append(Row(values, kept, own["removed"] == "true", is_new))
    return rows


def value_of(sheet: Sheet, rows: list[Row]) -> Any:
    entries = [{**row.kept, **row.values} for row in rows if not row.removed]
    if sheet.shape == "single":
        return entries[0] if entries else {}
    has_ids = any(control.name == KEY for control in sheet.controls)
    for entry in entries:
        if has_ids:
            entry[KEY] = as_key(entry.get(KEY) or entry.get("name") or "")
        if entry.get("fallback") and all(entry["fallback"] != each.get(KEY) for each in entries):
            entry["fallback"] = None
    if sheet.shape == "list":
        return entries
    return without_repeats([(str(entry.pop(KEY, "")), entry) for entry in entries])
