"""Orders that arrive field by field: as JSON, or from a form."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from app.engine import Action, AnyGame, Json, Lexicon, Refused, validated
from app.engine.actions import FieldSpec, Shape, fields_of, kind_of
from app.engine.characters import storable
from app.engine.names import Id
from app.i18n import fold, msg
from app.orders import naming
from app.orders.entries import Entry, kind_by_verb
from app.orders.syntax import NO_WORDS, YES_WORDS, words
from app.orders.text import LONGEST_LINE, limit_orders
from app.orders.writing import write

MOST_NAMES = 200
_WHOLE = re.compile(r"[-+]?\d{1,9}")


def read_json(game: AnyGame, items: list[Any], lexicon: Lexicon) -> list[Entry]:
    """An entry for each item, whatever it holds. Only too many items raise `Refused`."""
    limit_orders(len(items))
    return [_entry(game, line, item, lexicon) for line, item in enumerate(items, 1)]


def read_form(game: AnyGame, fields: Mapping[str, Sequence[str]], lexicon: Lexicon) -> Entry:
    """Keys that are no field of the order are the page's own, and are passed over."""
    given = {
        key: filled
        for key, values in fields.items()
        if (filled := [value.strip() for value in values if value.strip()])
    }
    item: Json = {"verb": given.get("verb", [""])[-1]}
    try:
        specs = fields_of(kind_by_verb(game, item["verb"]))
    except Refused as error:
        return Entry(1, naming.excerpt(item["verb"]), reason=error.reason)
    for name, spec in specs.items():
        if spec.shape is Shape.SPREAD:
            prefix = f"{name}."
            keys = [key for key in given if key.startswith(prefix)]
            item[name] = {key.removeprefix(prefix): given[key][-1] for key in keys} or None
        elif name in given:
            item[name] = given[name] if spec.shape is Shape.NAMES else given[name][-1]
    return _entry(game, 1, item, lexicon, from_form=True)


def _entry(game: AnyGame, line: int, item: Any, lexicon: Lexicon, from_form: bool = False) -> Entry:
    try:
        action = _action(game, item, lexicon, from_form)
    except Refused as error:
        # Nobody typed a form's JSON, and the reason names the field.
        return Entry(line, "" if from_form else _shown(item), reason=error.reason)
    return Entry(line, write([action], lexicon), action)


def _action(game: AnyGame, item: Any, lexicon: Lexicon, from_form: bool) -> Action:
    if not isinstance(item, dict) or not isinstance(item.get("verb"), str):
        raise Refused(msg("An order must be an object with a “verb”."))
    action = kind_by_verb(game, item["verb"])
    specs = fields_of(action)
    for key in item:
        if key != "verb" and key not in specs:
            raise Refused(msg("“{text}” does not belong in this order.", text=_shown(key)))
    values: Json = {}
    for name, spec in specs.items():
        if item.get(name) is not None:
            kind = kind_of(action, name, values, lexicon)
            values[name] = _value(spec, kind, item[name], lexicon, from_form)
        elif action.model_fields[name].is_required():
            raise Refused(msg("{field}: this is missing.", field=spec.slot.label))
    return validated(action, values)


def _value(spec: FieldSpec, kind: str | None, given: Any, lexicon: Lexicon, from_form: bool) -> Any:
    label = spec.slot.label
    if spec.shape is Shape.NUMBER:
        return _number(spec, given)
    if spec.shape is Shape.FLAG:
        return _flag(spec, given)
    if spec.shape is Shape.TEXT:
        return storable(given) if isinstance(given, str) else given
    if kind is None:
        raise Refused(msg("{field}: this does not apply here.", field=label))
    if spec.shape is Shape.NAME:
        return _id(lexicon, kind, given, from_form)
    if isinstance(given, list | dict) and len(given) > MOST_NAMES:
        raise Refused(msg("The limit is {max_length} entries.", max_length=MOST_NAMES))
    if spec.shape is Shape.NAMES:
        names = given if isinstance(given, list) else [given]
        return [_id(lexicon, kind, name, from_form) for name in names]
    if not isinstance(given, dict):
        raise Refused(msg("{field}: give a number for each name.", field=label))
    spread: dict[Id, int] = {}
    for name, number in given.items():
        if count := _number(spec, number):
            found = _id(lexicon, kind, name, digits_are_ids=True)
            spread[found] = spread.get(found, 0) + count
    return spread


def _id(lexicon: Lexicon, kind: str, given: Any, digits_are_ids: bool) -> Id:
    names = lexicon[kind].names
    if type(given) in (int, str) and given in names:
        return names[given].id
    if not isinstance(given, str):
        noun = lexicon[kind].noun
        raise Refused(msg("“{text}” is not a known {noun}.", text=_shown(given), noun=noun))
    if digits_are_ids and _WHOLE.fullmatch(given) and int(given) in names:
        return int(given)
    return naming.identify(lexicon, kind, given[:LONGEST_LINE])


def _number(spec: FieldSpec, given: Any) -> int:
    text = _shown(int(given) if isinstance(given, float) and given.is_integer() else given)
    if not _WHOLE.fullmatch(text.strip()):
        raise Refused(naming.not_a_number(spec.slot.label, text))
    return int(text)


def _flag(spec: FieldSpec, given: Any) -> bool:
    text = _shown(given)
    if fold(text) not in words(YES_WORDS) | words(NO_WORDS) and text not in ("0", "1"):
        raise Refused(naming.not_a_flag(spec.slot.label, text))
    return text == "1" or fold(text) in words(YES_WORDS)


def _shown(given: Any) -> str:
    try:
        text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        text = "…"
    return naming.excerpt(text, 200)
