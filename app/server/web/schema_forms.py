"""A form built from a Pydantic model's plain fields, and the same form read back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import BaseModel

from app.engine import Json
from app.i18n import Message, Text
from app.server.play.zones import FIXED_OFFSETS
from app.server.web.routers import Fields

_KINDS = {"boolean": "checkbox", "integer": "number", "number": "number", "string": "text"}


@dataclass(frozen=True, slots=True)
class Control:
    name: str
    kind: str
    title: Message
    help: Message | None
    default: Any
    optional: bool
    options: Mapping[Any, Text] = field(default_factory=dict)
    low: int | None = None
    high: int | None = None
    is_length: bool = False
    is_main: bool = False
    names: str | None = None
    """The kind of thing of which the value is an id."""

    def label_of(self, value: Any) -> Text:
        if self.names:
            return Message(f"{{value:{self.names}}}", {"value": value})
        return self.options.get(value, str(value))

    def value_in(self, model: BaseModel) -> Any:
        """The control's name may be a field's alias."""
        fields = type(model).model_fields
        return getattr(model, next(k for k, v in fields.items() if (v.alias or k) == self.name))

    def named(self, name: str) -> "Control":
        return replace(self, name=name)


@cache
def controls_of(model: type[BaseModel]) -> list[Control]:
    """List a model's scalar fields. Boards, decks and other lists have their own editors."""
    schema = model.model_json_schema()
    found = (control_of(name, spec, schema) for name, spec in schema["properties"].items())
    main = getattr(model, "main_settings", ())
    return [replace(control, is_main=control.name in main) for control in found if control]


def control_of(name: str, spec: Json, schema: Json) -> Control | None:
    choices = spec.get("anyOf", [spec])
    kinds = [
        schema["$defs"][each["$ref"].rpartition("/")[2]] if "$ref" in each else each
        for each in choices
    ]
    spec = {**kinds[0], **spec}
    if len(kinds) > 1 and "enum" in spec:
        lists = (each.get("enum", [each["const"]] if "const" in each else []) for each in kinds)
        spec["enum"] = [value for values in lists for value in values]
    if spec.get("type") not in _KINDS:
        return None
    labels = spec.get("labels", {})
    options = {
        value: Message(labels[str(value)]) if str(value) in labels else str(value)
        for value in spec.get("enum", ())
    }
    kind = "select" if options else _KINDS[spec["type"]]
    if spec.get("format") == "zone":
        kind, options = "zone", {**FIXED_OFFSETS}
    return Control(
        name=name,
        kind=kind,
        title=Message(spec.get("title", name)),
        help=Message(spec["description"]) if spec.get("description") else None,
        default=spec.get("default"),
        optional={"type": "null"} in choices,
        options=options,
        low=spec.get("minimum"),
        high=spec.get("maximum"),
        is_length=spec.get("format") == "length",
        names=spec.get("names"),
    )


def read_controls(controls: list[Control], fields: Fields) -> Json:
    """Read values for the model to validate. A blank is None if allowed, or else the default."""
    values: Json = {}
    for control in controls:
        typed = fields[control.name].strip()
        if control.name not in fields:
            continue
        if control.kind == "checkbox":
            values[control.name] = typed == "true"
        elif typed:
            known = {str(option): option for option in control.options}
            values[control.name] = known.get(typed, typed)
        elif control.optional:
            values[control.name] = None
    return values
