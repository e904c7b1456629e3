"""Adds the schemas of offers, territories, seats and events to /openapi.json.

The routes pass these parts on as plain dictionaries, so a request pays nothing for the types.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import typing_extensions
from pydantic import TypeAdapter
from pydantic.alias_generators import to_pascal

from app.engine import AnyGame, Json
from app.engine.schemas import EventData, Schemas
from app.features.game_page.offer_schemas import OfferOut
from app.server.web.openapi import REFERENCE, add_schema, narrow, reference

_OFFERS = "/api/v1/games/{game_id}/offers"


def describe_games(document: Json, games: Sequence[type[AnyGame]]) -> None:
    declared = {game.key: game.schemas for game in games if game.schemas}
    events = {key: _event_tables(schemas) for key, schemas in declared.items()}
    kinds = {name: data for table in events.values() for name, data in table.values()}
    parts = [part for each in declared.values() for part in (each.seat, each.territory) if part]
    _add_types(document, [OfferOut, *parts, *(_type_of(*each) for each in kinds.items())])

    for operation in document["paths"][_OFFERS].values():
        offers = operation["responses"]["200"]["content"]["application/json"]["schema"]
        narrow(offers["items"], "OfferOut")
    # A game that declares nothing may use any key, with any type.
    is_open = len(declared) < len(games)
    _describe_seats(document, declared, is_open)
    _describe_territories(document, declared, is_open)
    _describe_events(document, events)


def schema_name(key: str, ending: str = "") -> str:
    return to_pascal(key.replace("-", "_")) + ending


def _event_tables(schemas: Schemas) -> dict[str, tuple[str, EventData]]:
    """Each kind's data, after the name of its schema."""
    return {
        kind: (prefix + schema_name(kind, "Event"), data)
        for prefix, table in schemas.events
        for kind, data in table.items()
    }


def _type_of(name: str, data: EventData) -> type:
    make: Any = typing_extensions.TypedDict
    made: type = make(name, data.keys)
    made.__doc__ = data.description
    return made


def _add_types(document: Json, types: Iterable[type]) -> None:
    _, found = TypeAdapter.json_schemas(
        [(each, "serialization", TypeAdapter(each)) for each in types], ref_template=REFERENCE
    )
    for name, schema in found["$defs"].items():
        add_schema(document, name, schema)


def _describe_seats(document: Json, declared: Mapping[str, Schemas], is_open: bool) -> None:
    schemas = document["components"]["schemas"]
    names = {key: each.seat.__name__ for key, each in declared.items()}
    player = schemas["PlayerOut"]
    player["properties"] |= _merged(schemas, names, is_open) | player["properties"]
    player["description"] += f" They appear when the game starts. {_by_game(names)}"


def _describe_territories(document: Json, declared: Mapping[str, Schemas], is_open: bool) -> None:
    schemas = document["components"]["schemas"]
    names = {key: each.territory.__name__ for key, each in declared.items() if each.territory}
    territory = {
        "description": f"A territory, with the keys of its game. {_by_game(names)}",
        "type": "object",
        "properties": _merged(schemas, names, is_open),
    }
    territories = {
        "description": "By id. Empty before the start, and in a game without a map to hold.",
        "type": "object",
        "additionalProperties": _any_of([reference("TerritoryOut")], is_open),
    }
    add_schema(document, "TerritoryOut", territory)
    add_schema(document, "Territories", territories)
    narrow(schemas["GameOut"]["properties"]["territories"], "Territories")


def _describe_events(
    document: Json, events: Mapping[str, Mapping[str, tuple[str, EventData]]]
) -> None:
    """Games share kinds, and an event does not name its game, so `data` cannot be one union."""
    names = {key: schema_name(key, "Events") for key, table in events.items() if table}
    for key, name in names.items():
        table = {
            "description": f"For each `kind` of event in `{key}`, the schema of its `data`.",
            "type": "object",
            "properties": {kind: reference(each) for kind, (each, _) in events[key].items()},
        }
        add_schema(document, name, table)
    data = document["components"]["schemas"]["EventOut"]["properties"]["data"]
    data["description"] += f". Its keys depend on the game and the kind. {_by_game(names)}"


def _merged(schemas: Json, names: Mapping[str, str], is_open: bool) -> Json:
    """The keys of all games as one set of properties, since a client reads all with one class."""
    merged = {}
    for key in dict.fromkeys(key for name in names.values() for key in schemas[name]["properties"]):
        types: list[Json] = []
        meanings: dict[str, list[str]] = {}
        for game, name in names.items():
            if own := schemas[name]["properties"].get(key):
                meanings.setdefault(own.get("description", ""), []).append(game)
                bare = {k: v for k, v in own.items() if k not in ("title", "description")}
                types += [each for each in bare.get("anyOf", [bare]) if each not in types]
        said = [f"{', '.join(games)}: {meaning}." for meaning, games in meanings.items()]
        merged[key] = {**_any_of(types, is_open), "description": " ".join(said)}
    return merged


def _any_of(types: list[Json], is_open: bool) -> Json:
    options = [*types, {}] if is_open else types
    return options[0] if len(options) == 1 else {"anyOf": options}


def _by_game(names: Mapping[str, str]) -> str:
    return "By game: " + ", ".join(f"`{name}` ({key})" for key, name in names.items()) + "."
