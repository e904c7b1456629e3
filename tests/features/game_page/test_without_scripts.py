"""Every game is played by the forms that its page shows to a browser without JavaScript."""

from random import Random

import pytest
from bs4 import BeautifulSoup

from app.bots import decide
from app.engine import Mode
from app.games import catalogue
from app.server.play.loaded_game import read_game
from tests.support.bot_games import play_phases, seat_any

PHASES = 5
LONGEST_LIST = 12


def fields_for(form, data):
    """What a browser sends for that order. The form must have a control for each value."""
    sent = {each["name"]: [each["value"]] for each in form.select("[type=hidden]")}
    for name, value in data.items():
        parts = value.items() if isinstance(value, dict) else [(None, value)]
        for part, values in parts:
            key = f"order.{name}.{part}" if part else f"order.{name}"
            controls = form.find_all(attrs={"name": key})
            if not controls and not values:
                continue
            values = values if isinstance(values, list) else [values]
            assert len(controls) >= len(values), f"{data}: no control for {key}"
            sent[key] = [
                str(each).lower() if isinstance(each, bool) else str(each) for each in values
            ]
            for control, text in zip(controls, sent[key], strict=False):
                assert control.name != "select" or control.find(value=text), f"{data}: no {text}"
    return sent


def wanted(table, rng):
    """An awaited player, the mode of their move, and the first order that a bot would give."""
    with read_game(table.site, table.id) as game:
        seat = next(each for each in game.seats if each.awaited)
        mode = Mode.LIVE if game.window.live else Mode.SEALED
        orders = decide("smart", game.rules, game.match.state, seat.number, mode, rng)
        return next(who for who in table.players if who.name == seat.name), mode, orders[:1]


@pytest.mark.parametrize("game", catalogue())
def test_a_bots_orders_can_be_given_by_the_plain_forms(new_table, game):
    table, rng, given = seat_any(new_table, catalogue()[game]), Random(0), 0
    for _ in range(PHASES):
        who, mode, orders = wanted(table, rng)
        for order in orders:
            before = table.read(who)["last_event"]
            page = BeautifulSoup(who.page(table.path), "lxml")
            data = {
                name: value[:LONGEST_LIST] if isinstance(value, list) else value
                for name, value in order.to_data().items()
            }
            form = page.select_one(f"[data-mode={mode.value}] [data-verb={data['verb']}] form")
            if form is None:
                # The main button stands for the order that ends a turn.
                assert order.ends and page.select_one("#typed [name=ready]"), order
                continue
            who.submit(form["action"], **fields_for(form, data))
            if mode is Mode.LIVE:
                assert table.read(who)["last_event"] > before
            else:
                assert who.get(f"{table.path}/orders").json()["orders"] == [data]
            given += 1
        play_phases(table, 1)
    assert given >= 2
