"""What the editors call a deck's columns and values. Any other shows its key."""

from dataclasses import replace

from app.engine import AnyGame, Json, Refused, validated
from app.i18n import Message, Text, msg
from app.kit.objectives import ObjectiveCard, objective_text
from app.server.web.schema_forms import Control

HIDDEN = {"ObjectiveCard": ("id", "per_player", "fallback")}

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
    "points": msg("Points"),
    "copies": msg("Copies"),
    "strength": msg("Strength"),
    "coins": msg("Coins"),
    "captains": msg("Captains"),
    "tactics": msg("Tactics"),
    "house": msg("House"),
}
_KINDS = {
    "territories": msg("Territories"),
    "continents": msg("Continents"),
    "destroy": msg("Destroy a named player"),
}


def worded(rules: AnyGame, control: Control) -> Control:
    options = control.options
    if control.kind == "several":
        options = {key: Message("{id:region}", {"id": key}) for key in options}
    elif control.name == "kind" and options.keys() <= _KINDS.keys():
        options = {key: _KINDS[key] for key in options}
    else:
        options = {key: rules.value_titles.get(key, label) for key, label in options.items()}
    title = _TITLES.get(control.name) or Message("{key}", {"key": control.name})
    return replace(control, title=title, help=None, options=options)


def row_title(values: Json) -> Text:
    if "min_armies" in values and "continents" in values:
        try:
            return objective_text(validated(ObjectiveCard, values).objective())
        except Refused:
            return "?"
    return str(values.get("name") or values.get("id") or "?")
