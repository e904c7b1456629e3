"""Damaged files are read or refused. Order text, deck lists, posts and imports have their own."""

import copy
import json
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
import tomli_w

from app.engine import Refused
from app.features.forum.incoming.paste_preview import parse_paste
from app.features.forum.markup import from_bbcode, from_html, from_markdown
from app.games import catalogue
from app.referee.audit import Discrepancy, verify
from app.referee.cases import differences, load_case, play_case
from tests.security.fuzzing import EFFORT, SEED
from tests.support.bot_games import finish, play_phases, seat_any

TESTS = Path(__file__).parents[1]
VALUES = ["", "x", "\0", "Ana", -1, 0, 99, 2**62, 1.5, True, [], {}, [[]], [-1], ["x"], {"x": 1}]
PIECES = [*"<>[]\"'=\0\n&#\\", "</div>", "<div ", "<![", "[quote", "[/quote]", "&#9999999999;"]


def damaged(data, rng):
    """With one value, at any depth, dropped or replaced."""
    data = holder = copy.deepcopy(data)
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.9):
            break
        holder = holder[key]
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(VALUES)
    return data


def scribbled(text, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 1, 30]) :]
    return text


def test_case_files():
    rng, paths = Random(SEED), sorted((TESTS / "cases").rglob("*.toml"))
    for path in rng.choices(paths, k=200 * EFFORT):
        text = path.read_text("utf-8")
        is_sound = rng.random() < 0.8
        text = (
            tomli_w.dumps(damaged(tomllib.loads(text), rng)) if is_sound else scribbled(text, rng)
        )
        with suppress(Refused):
            case = load_case(text)
            assert all(differences(case.expect, play_case(case))), text


@pytest.mark.parametrize("key", sorted(catalogue()) if EFFORT > 1 else ["forum-war"])
def test_records(new_table, key):
    rng, table = Random(SEED), seat_any(new_table, catalogue()[key])
    play_phases(table, 2, "random")
    finish(table)
    record = table.moderator.get(f"{table.path}/export", format="record").json()
    assert verify(record)
    refused = 0
    for _ in range(20 * EFFORT):
        windows = {"windows": damaged(record["windows"], rng)}
        changed = record | windows if rng.random() < 0.7 else damaged(record, rng)
        try:
            verify(json.loads(json.dumps(changed)))
        except (Refused, Discrepancy):
            refused += 1
    assert refused > 10 * EFFORT


def test_pasted_pages_and_markup():
    rng, paths = Random(SEED), sorted((TESTS / "features/forum/pages").iterdir())
    for path in rng.choices(paths, k=40 * EFFORT):
        text = scribbled(path.read_text("utf-8"), rng)
        with suppress(Refused):
            assert all("\0" not in "".join(clip.lines) for clip in parse_paste([text], {"bruno"}))
        assert all(isinstance(read(text), str) for read in (from_html, from_bbcode, from_markdown))
