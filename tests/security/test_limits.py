"""Every number, text and list has a limit, and what is stored above one still plays."""

import copy
import re
from pathlib import Path

import pytest

from app.engine import PUBLIC, Effects, Refused
from app.games import bind, bind_stored, catalogue
from app.kit import limits
from app.kit.dice_limit import MOST_DICE
from app.main import routes
from app.orders import read_text
from app.referee.case_file import load_case
from app.referee.inputs import Close
from app.referee.match import Match
from app.server.play.loaded_game import read_game
from tests.support.moderating import moderate


def unbounded(schema, root, path="", seen=()):
    """Yield the path and the type of each value that its schema does not limit."""
    if ref := schema.get("$ref"):
        target = root
        for key in ref.split("/")[1:]:
            target = target[key]
        if ref not in seen:
            yield from unbounded(target, root, path, (*seen, ref))
    for each in (e for key in ("anyOf", "oneOf", "prefixItems") for e in schema.get(key, ())):
        yield from unbounded(each, root, path, seen)
    kind, keys = schema.get("type"), schema.keys()
    is_free = {
        "integer": not {"minimum", "maximum"} <= keys,
        "number": not {"minimum", "maximum"} <= keys,
        "string": not keys & {"maxLength", "pattern", "format"},
        "array": "maxItems" not in keys,
    }
    if is_free.get(kind) and not keys & {"enum", "const"}:
        yield path, kind
    for name, each in schema.get("properties", {}).items():
        yield from unbounded(each, root, f"{path}.{name}".lstrip("."), seen)
    for key, step in (("items", "0"), ("additionalProperties", "x")):
        if isinstance(schema.get(key), dict):
            yield from unbounded(schema[key], root, f"{path}.{step}", seen)


def holding(path, value):
    for step in reversed(path.split(".")):
        value = [value] if step == "0" else {step: value}
    return value


NAMES_A_LIMIT = r"limit is [\d,]+|at most [\d,]+|limited to [\d,]+"


@pytest.mark.parametrize("key", catalogue())
def test_settings_that_their_schema_does_not_limit_are_refused_when_huge(key):
    schema = catalogue()[key].settings_type.model_json_schema()
    huge = {"integer": 10**12, "number": 1e12, "string": "a" * 10_001, "array": [0] * 20_001}
    for path, kind in set(unbounded(schema, schema)):
        with pytest.raises(Refused) as refusal:
            bind(key, holding(path, huge[kind]))
        assert re.search(NAMES_A_LIMIT, str(refusal.value)), path


def test_request_fields_that_their_schema_does_not_limit_are_listed():
    api, lines = routes().openapi(), Path(__file__).with_name("unbounded.txt").read_text()
    found = {
        f"{body['schema'].get('$ref', path).rpartition('/')[2]}.{field}"
        for path, methods in api["paths"].items()
        for operation in methods.values()
        for body in operation.get("requestBody", {}).get("content", {}).values()
        for field, _ in unbounded(body["schema"], api)
    }
    listed = {word for line in lines.splitlines() for word in line.partition("#")[0].split()}
    assert not found - listed, " ".join(sorted(found - listed))


def test_a_board_far_past_the_limits_is_refused_for_its_size():
    board = bind("forum-war").settings.model_dump(mode="json")["board"] | {"drawing": None}
    many = board | {"territories": board["territories"] * 500}
    rich = copy.deepcopy(board)
    rich["regions"][0]["bonus"] = 101
    for given, reason in [
        (many, "territories: The limit is 150"),
        (board | {"regions": board["regions"] * 10}, "regions: The limit is 40"),
        (rich, "bonus: This must be at most 100"),
    ]:
        with pytest.raises(Refused) as refusal:
            bind("forum-war", {"board": given})
        assert re.search(reason, str(refusal.value))
    assert bind_stored("forum-war", {"board": rich | {"drawing": None}}).settings.board


def test_an_edit_cannot_raise_armies_past_the_limits(war):
    def edit(expect=None, **armies):
        patch = {"territories": {place: {"armies": n} for place, n in armies.items()}}
        return str(moderate(war, "edit", patch=patch, expect=expect)).replace(",", "")

    assert f"at most {limits.LARGEST_COUNT}" in edit(422, brasil=1_000_000)
    assert f"limit is {limits.MOST_ON_A_BOARD}" in edit(422, brasil=9999, peru=9999, chile=9999)
    with read_game(war.site, war.id) as game:
        position = game.rules.to_position(game.view(), game.players)
    position["territories"]["brasil"]["armies"] = 50_000
    war.arrange(**position)
    edit(peru=7, brasil=49_000)
    edit(422, brasil=49_001)


BATTLES = {
    "forum-war": ("brasil", "colombia", "attack 8999 brasil > colombia", 'combat = "pairs"'),
    "risk-lotr": ("eregion", "moria", "attack eregion > moria", 'pace = "day-night"'),
}


def fought(key, more_settings=""):
    source, target, order, settings = BATTLES[key]
    case = load_case(
        f'game = "{key}"\nplayers = ["Ana", "Bo"]\n[settings]\n{settings}\n{more_settings}\n'
        f'[territories]\n{source} = {{ owner = "Ana", armies = 9000 }}\n'
        f'{target} = {{ owner = "Bo", armies = 3000 }}'
    )
    rules = case.game
    state = rules.from_position(case.position, case.players, Effects.for_window(b"", "", 0))
    match = Match(rules, state, bytes(32), "")
    [entry] = read_text(rules, order, rules.lexicon(lambda: rules.view(state, PUBLIC)))
    step = match.step(Close({0: [entry.action]}))
    step = step if step.rolled else match.step(Close({}))
    lines = [line for event in step.events for line in rules.presenter.describe(event)]
    return step.rolled, "broken off" in repr(lines)


@pytest.mark.parametrize("key", BATTLES)
def test_a_phase_stops_rolling_at_its_limit_unless_the_game_is_older(key):
    (limited, is_told), (older, is_older_told) = fought(key, "dice_limit = 5000"), fought(key)
    assert 5000 <= len(limited) < 5010 < len(older) and older[: len(limited)] == limited
    assert (is_told, is_older_told) == (True, False)
    assert bind(key, {"dice_limit": None}).settings.dice_limit == MOST_DICE
