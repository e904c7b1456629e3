"""Edits to /openapi.json that only add to it, so that all that a release published stays."""

from copy import deepcopy

from app.engine import Json

REFERENCE = "#/components/schemas/{model}"

# Each shares its title with another schema. Generators name classes by title, and drop the second.
_SECOND_NAMES = {
    "Answer-Output": "ForumAnswer",
    "app__imports__importing__Preview": "ImportPreview",
    "app__table__order_api__Played": "PlayedActions",
}


def reference(name: str) -> Json:
    return {"$ref": REFERENCE.format(model=name)}


def add_schema(document: Json, name: str, schema: Json) -> None:
    titled = {**schema, "title": name}
    if document["components"]["schemas"].setdefault(name, titled) != titled:
        raise ValueError(f"two different schemas are named {name}")


def narrow(schema: Json, name: str) -> None:
    """Makes a schema also match a named one, whose class a generator then uses in its place."""
    schema["allOf"] = [reference(name)]


def mend_for_generators(document: Json) -> None:
    schemas = document["components"]["schemas"]
    for name, second in _SECOND_NAMES.items():
        add_schema(document, second, deepcopy(schemas[name]))
        narrow(schemas[name], second)
    add_schema(document, "AnyObject", {"type": "object", "additionalProperties": True})
    seconds = [schemas[name] for name in _SECOND_NAMES.values()]
    for schema in (*seconds, *schemas["Moderation"]["oneOf"]):
        _name_open_objects(schema)


def _name_open_objects(schema: Json) -> None:
    """openapi-python-client reads these schemas twice, and would make two classes of one name."""
    for field in schema["properties"].values():
        for part in (field, field.get("items", {})):
            if part.get("additionalProperties") is True:
                narrow(part, "AnyObject")
