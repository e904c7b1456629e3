import re
from types import SimpleNamespace

import pytest

from app.engine import REFEREE
from app.features.installed import FEATURES
from app.referee.inputs import End
from app.server.play import anonymity
from app.server.play.history import log_of
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.records import record_of
from app.server.play.steps import play
from tests.support.people import Table

NAMES = ["Xqana", "Xqbruno", "Xqcarla"]
HEAVY = (".png", ".svg", ".gif", ".webp")


@pytest.fixture
def anonymous_game(site, person):
    """Its moderator plays, and every account's name starts with Xq."""

    def anonymous_game(game="forum-war"):
        people = [person(name) for name in NAMES]
        made = people[0].post("/games", game=game, title="Masks", settings={"anonymous": True})
        table = Table(site, made.json()["id"], people[0], people)
        for number, each in enumerate(people):
            each.post(f"{table.path}/seats", phrase=f"phrase {number}")
        return table

    return anonymous_game


def names_seen(table, who):
    """In every page and call that needs no more than the game's number."""
    paths = {"/", "/games", "/notices", "/api/v1/games", "/api/v1/notices"}
    paths |= {f"{root}{table.path}/talk/public" for root in ("", "/api/v1")}
    paths |= {f"/api/v1{table.path}/export?format=text&phase={phase}" for phase in (1, 2)}
    for route in (r for f in FEATURES for router in f.routers for r in router.routes):
        path = route.path.replace("{game_id}", str(table.id))
        if "GET" in route.methods and path != route.path and "{" not in path:
            paths.add(path)
    who.page("/")
    found = {}
    for path in paths - {p for p in paths if p.endswith(HEAVY)}:
        answer = who.client.get(path)
        assert answer.status_code < 500
        text = re.sub(r'class="own-name">[^<]*', "", answer.text)
        if names := [name for name in NAMES if name in text]:
            found[path] = names
    return found


def test_nothing_names_an_account_until_the_game_is_over(anonymous_game, site):
    table = anonymous_game()
    host, bruno, _ = table.players
    host.post(f"{table.path}/talk/public", text="Welcome")
    assert not names_seen(table, bruno)
    host.post(f"{table.path}/start")
    host.post(f"{table.path}/talk/public", text="Good luck")
    host.post(f"{table.path}/talk/{table.read(bruno)['me']['seat']}", text="Peace?")
    host.post(f"{table.path}/moderation", action="hide", message=1)
    table.time_out()
    assert not names_seen(table, bruno)
    assert not names_seen(table, host)
    assert "wrote to you: Peace?" in bruno.get("/notices").text
    assert f"You are {table.read(bruno)['me']['name']}." in bruno.page(table.path)
    with lock_game(site, table.id) as game:
        assert not any("Xq" in (entry.by or "") for entry in log_of(game, REFEREE))
        play(game, End([0]))
    identities = bruno.get(f"{table.path}/identities").json()
    assert identities[table.read(host)["me"]["seat"]]["account"] == "Xqana"
    assert "Xqana" in bruno.page(table.path)
    with read_game(site, table.id) as game:
        assert record_of(game)["players"] == ["Altair", "Bellatrix", "Capella"]


@pytest.mark.both_databases
def test_seats_are_shuffled_and_phrases_point_to_nobody(anonymous_game, site, monkeypatch):
    draws = iter([0.9, 0.1, 0.5])
    monkeypatch.setattr(anonymity, "SystemRandom", lambda: SimpleNamespace(random=draws.__next__))
    table = anonymous_game("dogs-of-war")
    assert [each["name"] for each in table.read()["players"]] == ["#1", "#2", "#3"]
    table.moderator.post(f"{table.path}/start")
    monkeypatch.undo()
    assert [table.read(each)["me"]["seat"] for each in table.players] == [2, 0, 1]
    with read_game(site, table.id) as game:
        assert [seat.phrase for seat in game.seats] == ["phrase 0", "phrase 1", "phrase 2"]
