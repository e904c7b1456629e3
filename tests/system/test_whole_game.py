"""A real server process, driven only over HTTP."""

import json
import random
import re
import subprocess
import sys

import pytest

from tests.support.offers import order_from
from tests.support.people import Person
from tests.support.servers import ROOT, ServerProcess, wait_for


def warpost(*args):
    return subprocess.run([sys.executable, "-m", "app", *args], cwd=ROOT, capture_output=True)


@pytest.mark.real_processes
@pytest.mark.both_databases
def test_bots_finish_a_game_through_a_restart_and_its_record_verifies(database_url, tmp_path):
    rng = random.Random(1)
    with ServerProcess(database_url, tmp_path) as server, server.client() as client:
        bots = [Person(client, name) for name in ("North", "South")]
        settings = {"seats": 2, "turn_limit": 5}
        game = bots[0].post("/games", game="forum-war", title="Bots", settings=settings).json()
        path, commitment = f"/games/{game['id']}", game["commitment"]
        for bot in bots:
            game = bot.post(f"{path}/seats").json()
        while game["phase"]:
            for bot in [bots[each["seat"]] for each in game["players"] if each["awaited"]]:
                offers = [o for o in bot.get(f"{path}/offers").json() if o["mode"] == "sealed"]
                attacks = [offer for offer in offers if offer["verb"] == "attack"]
                orders = [order_from(rng.choice(attacks or offers), rng)] if offers else []
                bot.put(f"{path}/orders", phase=game["phase"]["id"], orders=orders, ready=True)
                if game["phase"]["id"] == 4 and bot is bots[0]:
                    server.kill()
                    server.start()
                    assert bot.get(f"{path}/orders").json()["orders"] == orders
            game = bots[0].get(path).json()
        record = bots[0].get(f"{path}/export", format="record").json()
    assert (game["status"], len(game["winners"])) == ("finished", 1)

    file = tmp_path / "record.json"
    file.write_text(json.dumps(record))
    assert warpost("verify", file, "--commitment", commitment).returncode == 0
    die = next(s["rolled"][0] for w in record["windows"] for s in w["steps"] if s["rolled"])
    die[1] = die[1] % 6 + 1
    file.write_text(json.dumps(record))
    assert warpost("verify", file).returncode == 1


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_two_processes_turn_the_phases_on_their_timers_once_each(database_url, tmp_path):
    first, second = ServerProcess(database_url, tmp_path), ServerProcess(database_url, tmp_path)
    with first, second, first.client() as client:
        players = [Person(client, name) for name in ("North", "South")]
        settings = {"seats": 2, "turn_limit": 1, "setup": "2s", "day": "2s", "night": "2s"}
        paths = []
        for _ in range(5):
            game = players[0].post("/games", game="forum-war", title="T", settings=settings).json()
            paths.append(f"/games/{game['id']}")
            for player in players:
                player.post(f"{paths[-1]}/seats")
        for path in paths:
            wait_for(lambda path=path: players[0].get(path).json()["status"] == "finished")
            windows = players[0].get(f"{path}/export", format="record").json()["windows"]
            inputs = [[step["input"]["kind"] for step in each["steps"]] for each in windows]
            assert inputs == [["deal"], ["close"], ["close"], ["close"], []]


def test_the_demo_prints_a_login_for_a_game_in_progress(database_url, tmp_path):
    with ServerProcess(database_url, tmp_path, "--demo") as server, server.client() as client:
        login = dict(re.findall(r"(name|password): (\w+)", server.output.read_text()))
        token = client.post("/api/v1/tokens", json=login).json()["token"]
        game = client.get("/api/v1/games/1", headers={"Authorization": f"Bearer {token}"}).json()
    assert (game["status"], game["phase"]["turn"], game["me"]["name"]) == ("running", 4, "demo")
    assert [bool(player["bot"]) for player in game["players"]] == [False] + [True] * 5
