"""The examples of docs/orders.md do what it says."""

import json
import re
from pathlib import Path

import pytest

from app.bots.simulation import Simulation
from app.engine import PUBLIC, Speaker
from app.games import bind
from app.orders import read_json, read_text
from app.referee.cases import lexicon_for
from tests.orders.phrases.writers import writer

MANUAL = (Path(__file__).parents[2] / "docs" / "orders.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def table():
    game = bind("forum-war")
    state = Simulation(game, ["random"] * 2).match.state
    return game, lexicon_for(game, state, PUBLIC, ["Ana", "Bruno"])


def test_the_orders_are_understood(table):
    game, lexicon = table
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL))
    inline = re.findall(r"^  `(.*)`, `(.*)`\.$", MANUAL, re.MULTILINE)[0]
    entries = read_text(game, "\n".join([blocks["text"], *inline]), lexicon)
    assert [entry.reason for entry in entries] == [None] * 6
    assert read_json(game, json.loads(blocks["json"]), lexicon)[0].action == entries[1].action


def test_the_refusals_are_as_quoted(table):
    game, lexicon = table
    rows = re.findall(r"^\| `((?:attack|deploy) .*)` \| (.*) \|$", MANUAL, re.MULTILINE)
    assert len(rows) == 3
    for text, answer in rows:
        (entry,) = read_text(game, text, lexicon)
        assert Speaker(lexicon=lexicon).say(entry.reason).startswith(answer)


def rows_under(heading):
    table = MANUAL.split(f"| you write | {heading} |\n| --- | --- |\n")[1].split("\n\n")[0]
    return [row.strip("| ").split(" | ") for row in table.splitlines()]


@pytest.mark.parametrize("text, orders", rows_under("your orders afterwards"))
def test_the_sentences_are_read_as_stated(text, orders):
    who = writer("day")
    assert who.send(text) == ([] if orders == "none" else who.commands(orders.strip("`")))


@pytest.mark.parametrize("text, why", rows_under("why"))
def test_the_other_sentences_are_refused_as_stated(text, why):
    (entry,) = writer("day").read(text).entries
    assert Speaker(lexicon=writer("day").lexicon).say(entry.reason).startswith(why)
