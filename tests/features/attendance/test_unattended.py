"""A whole game on a real server, with no moderator's action after it is created."""

import json
import sys
from datetime import datetime, timedelta
from random import Random

import pytest
from typer.testing import CliRunner

from app.bots import decide
from app.cli import cli
from app.engine import Mode
from app.server.play.loaded_game import read_game
from tests.support.moderating import attend, deadline, log, roll
from tests.support.people import NAMES, Person, Table
from tests.support.servers import ServerProcess, wait_for

DROPOUT = 5


@pytest.mark.real_processes
def test_six_seats_reach_a_win_through_a_dropout_a_replacement_and_a_killed_server(
    site, database_url, tmp_path
):
    clock_file, rng = tmp_path / "clock", Random(0)

    def set_time(moment):
        (tmp_path / "next").write_text(moment.isoformat())
        (tmp_path / "next").replace(clock_file)

    def give_orders(seats):
        """Each awaited player orders as the smart bot would. Returns the phase."""
        with read_game(site, table.id) as loaded:
            phase, state = loaded.row.window, loaded.match.state
            awaited = [seat for seat in seats if loaded.seats[seat].awaited]
            plans = {s: decide("smart", loaded.rules, state, s, Mode.SEALED, rng) for s in awaited}
        for seat, plan in plans.items():
            orders = [order.to_data() for order in plan]
            table.players[seat].put(f"{table.path}/orders", phase=phase, orders=orders, ready=True)
        return phase

    def play_without_the_dropout():
        phase = give_orders(range(DROPOUT))
        if table.read()["phase"]["id"] == phase:
            set_time(datetime.fromisoformat(deadline(table)))
            wait_for(lambda: table.read()["phase"]["id"] > phase)

    set_time(site.now())
    server = ServerProcess(
        database_url,
        tmp_path,
        command=[sys.executable, "-m", "tests.features.attendance.stopped_clock"],
        CLOCK_FILE=str(clock_file),
        WARPOST_OUTAGE_SECONDS=str(3 * 86400),
    )
    with server, server.client() as client:
        moderator, *players, reserve = (Person(client, name) for name in ["Mod", *NAMES[:7]])
        settings = {"seats": 6, "turn_limit": 6}
        game = moderator.post("/games", game="forum-war", title="Alone", settings=settings).json()
        table = Table(site, game["id"], moderator, players)
        for player in players:
            player.post(f"{table.path}/seats")
        attend(table, reserve, "wait")

        while not roll(table, reserve)["may_take"]:
            play_without_the_dropout()
        play_without_the_dropout()
        play_without_the_dropout()
        assert table.read()["players"][DROPOUT]["bot"] == "caretaker"
        attend(table, reserve, "take_seat", seat=DROPOUT)
        table.order(players[DROPOUT], expect=403)
        players[DROPOUT] = reserve

        if table.read()["phase"]["name"] == "night":
            give_orders(range(6))
        phase, due = give_orders([0]), datetime.fromisoformat(deadline(table))
        saved = players[0].get(f"{table.path}/orders").json()
        server.kill()
        set_time(datetime.fromisoformat(clock_file.read_text()) + timedelta(days=5))
        server.start()
        assert players[0].get(f"{table.path}/orders").json() == saved
        assert (saved["phase"], saved["ready"]) == (phase, True)
        assert datetime.fromisoformat(deadline(table)) == due + timedelta(days=5)

        while (game := table.read())["phase"]:
            give_orders(range(6))
        entries = log(table)
        record = reserve.get(f"{table.path}/export", format="record").json()

    assert game["winners"]
    assert [each["action"] for each in entries] == ["seat_offered", "stand_in", "replace", "outage"]
    assert not any(each["by"] for each in entries)
    assert "end" not in {step["input"]["kind"] for w in record["windows"] for step in w["steps"]}
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert CliRunner().invoke(cli, ["verify", str(tmp_path / "record.json")]).exit_code == 0
