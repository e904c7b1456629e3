"""Builds the form for a deck or a table of numbers from its schema, and reads the form back."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from app.engine import AnyGame, Json, Lexicon, Refused, validated
from app.features.game_settings.files import read_json, without_repeats
from app.i18n import Message, Text, msg
from app.kit.board import as_key
from app.kit.objectives import ObjectiveCard, objective_text
from app.server.web import Fields
from app.server.web.schema_forms import Control, control_of, read_controls

MOST_ROWS = 100
KEY = "id"
_HIDDEN = {"ObjectiveCard": ("id", "per_player", "fallback")}
# Labels for columns and values. Any other is shown as its key.
_TITLES = {
    "id": msg("Name in orders"),
    "name": msg("Name"),
    "price": msg("Price"),
    "side": msg("Side"),
    "effect": msg("Effect"),
    "counter": msg("Counter side"),
    "kind": msg("Kind"),
    "count": msg("How many"),
    "min_armies": msg("Armies in each"),
    "continents": msg("Continents"),
    "plus_any": msg("More continents"),
    "min_players": msg("Fewest players"),
    "max_players": msg("Most players"),
    "points": msg("Points"),
    "copies": msg("Copies"),
    "strength": msg("Strength"),
    "coins": msg("Coins"),
    "captains": msg("Captains"),
    "tactics": msg("Tactics"),
    "house": msg("House"),
    "amount": msg("Amount"),
    "when": msg("Moment"),
    "only": msg("Only against"),
    "text": msg("Wording"),
    "each": msg("In each"),
    "place": msg("Territory"),
    "good": msg("Good"),
    "evil": msg("Evil"),
    "lasts": msg("Lasts"),
    "pile": msg("Pile"),
    "soldier": msg("Soldier"),
    "shields": msg("Shields"),
}
_KINDS = {
    "territories": msg("Territories"),
    "continents": msg("Continents"),
    "destroy": msg("Destroy a named player"),
}


@dataclass(frozen=True, slots=True)
class Sheet:
    shape: Literal["list", "keyed", "single"]
    controls: list[Control]
    """These may have two extra kinds: "numbers" (a list of numbers) and "several" (checkboxes)."""


@dataclass(slots=True)
class Row:
    values: Json
    kept: Json = field(default_factory=dict)
    """The values that have no control. A hidden field carries them."""
    removed: bool = False
    is_new: bool = False

    def title(self, names: Lexicon) -> Text:
        if "min_armies" in self.values and "continents" in self.values:
            try:
                return objective_text(validated(ObjectiveCard, self.values).objective())
            except Refused:
                return "?"
        key = str(self.values.get(KEY))
        if kind := next((kind for kind, each in names.items() if key in each.names), None):
            return Message(f"{{id:{kind}}}", {"id": key})
        return str(self.values.get("name") or self.values.get(KEY) or "?")


@cache
def _schema(model: type[BaseModel]) -> Json:
    return model.model_json_schema()


def sheet_of(rules: AnyGame, name: str, value: Any) -> Sheet | None:
    """None for a board or any other setting that only a file can replace."""
    if name == rules.settings.map_setting:
        return None
    schema = _schema(rules.settings_type)

    def resolved(spec: Any) -> Json:
        spec = spec if isinstance(spec, dict) else {}
        return dict(schema["$defs"][spec["$ref"].rpartition("/")[2]] if "$ref" in spec else spec)

    spec = resolved(schema["properties"][name])
    shape: Literal["list", "keyed", "single"] = "single"
    if spec.get("type") == "array":
        shape, spec = "list", resolved(spec.get("items"))
    elif "properties" not in spec:
        by_pattern = next(iter(spec.get("patternProperties", {}).values()), None)
        shape, spec = "keyed", resolved(spec.get("additionalProperties") or by_pattern)
    properties = spec.get("properties", {})
    # A list that is long, or may become long, gets no form.
    is_long = len(value) > MOST_ROWS or schema["properties"][name].get("maxItems", 0) > 500
    if not properties or "territories" in properties or is_long:
        return None
    if shape == "keyed":
        properties = {KEY: {"type": "string"}, **properties}
    found = (_control(rules, key, each, schema) for key, each in properties.items())
    hidden = _HIDDEN.get(spec.get("title", ""), ())
    return Sheet(shape, [_labelled(rules, c) for c in found if c and c.name not in hidden])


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


def _labelled(rules: AnyGame, control: Control) -> Control:
    options = control.options
    if control.kind == "several":
        options = {key: Message("{id:region}", {"id": key}) for key in options}
    elif control.name == "kind" and options.keys() <= _KINDS.keys():
        options = {key: _KINDS[key] for key in options}
    else:
        options = {key: rules.value_titles.get(key, label) for key, label in options.items()}
    title = _TITLES.get(control.name) or rules.value_titles.get(control.name)
    title = title or Message("{key}", {"key": control.name})
    return replace(control, title=title, help=None, options=options)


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
                # Checkboxes have no order, so an unchanged list keeps the order that it had.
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
