"""The example game of commit c2f6ccc, kept word for word, still runs."""

import sys
from pathlib import Path
from random import Random
from types import ModuleType

from app.games import catalogue
from app.referee.audit import verify
from tests.support.bot_games import play_phases
from tests.support.offers import order_from

SOURCE = Path(__file__).parent / "c2f6ccc/tiny_game.py.txt"


def test_it_plays_to_the_end(new_table, monkeypatch):
    module = ModuleType("forts")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(SOURCE.read_text("utf-8"), vars(module))
    [kind] = module.GAMES
    monkeypatch.setitem(catalogue(), kind.key, kind)
    table = new_table(kind.key)
    ana = table.players[0]
    offers = ana.get(f"{table.path}/offers").json()
    [offer] = [each for each in offers if (each["verb"], each["mode"]) == ("bid", "sealed")]
    bid = order_from(offer, Random(0))
    assert table.order(ana, f"bid {bid['coins']} for {bid['fort']}")["orders"] == [bid]
    assert "<svg" in ana.page(table.path)
    table.time_out()
    assert "Ana" in ana.get(f"{table.path}/export", format="text").text
    play_phases(table, 100)
    assert table.read()["status"] == "finished"
    verify(ana.get(f"{table.path}/export", format="record").json(), table.read()["commitment"])
