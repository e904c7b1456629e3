"""What a game answers fits what it declares in /openapi.json, key for key."""

import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from app.engine import PUBLIC, REFEREE
from app.features.game_page.openapi import schema_name
from app.games import catalogue
from app.main import openapi_for

# A game's own top-level keys are not described.
LEFT_OPEN = ("GameOut",)
DECLARED = tuple(kind for kind in catalogue().values() if kind.schemas)


def closed(schema):
    """The document lets a later release add keys. Here, an undeclared key is an error."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {key: closed(value) for key, value in schema.items()}
    if "properties" in schema and schema.get("title") not in LEFT_OPEN:
        strict["additionalProperties"] = False
    return strict


class Checker:
    def __init__(self, document):
        self.document = document
        self.schemas = document["components"]["schemas"]
        self.validators = {}

    def check(self, value, schema):
        """`schema` may be the name of one."""
        if isinstance(schema, str):
            schema = {"$ref": f"#/components/schemas/{schema}"}
        if (key := repr(schema)) not in self.validators:
            self.validators[key] = Draft202012Validator(self._with_its_parts(schema))
        error = next(self.validators[key].iter_errors(value), None)
        assert error is None, f"{schema} at {error.instance_path}: {error.message}"

    def _with_its_parts(self, schema):
        """Compiling the whole document for each schema would be slow."""
        parts, waiting = {}, [schema]
        while waiting:
            for name in re.findall(r"#/components/schemas/([\w-]+)", repr(waiting.pop())):
                if name not in parts:
                    parts[name] = self.schemas[name]
                    waiting.append(parts[name])
        return {**schema, "components": {"schemas": parts}}

    def check_seat(self, kind, keys):
        self.check({k: v for k, v in keys.items() if k != "out"}, kind.schemas.seat.__name__)

    def check_territories(self, kind, territories):
        assert kind.schemas.territory or not territories
        for keys in territories.values():
            self.check(keys, kind.schemas.territory.__name__)

    def check_event(self, kind, event_kind, data):
        table = self.schemas[schema_name(kind.key, "Events")]["properties"]
        assert event_kind in table, f"{kind.key} does not declare the event {event_kind}"
        self.check(data, table[event_kind])


@cache
def strict():
    return Checker(closed(openapi_for(DECLARED)))


def results_fit(sample):
    kind = sample.variant.kind
    for moment in [*sample.moments, sample.end] if kind.schemas else ():
        known, public = moment.result(REFEREE), moment.result(PUBLIC)
        strict().check_territories(kind, known["territories"])
        for keys in [*known["seats"].values(), *public["seats"].values()]:
            strict().check_seat(kind, keys)


def events_fit(sample):
    kind = sample.variant.kind
    for events in sample.events.values() if kind.schemas and kind.schemas.events else ():
        for event in events:
            strict().check_event(kind, event.kind, event.data)
