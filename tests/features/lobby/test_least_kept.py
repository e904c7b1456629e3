"""A game's least share of turns kept holds for every way of getting a seat."""

import pytest

from app.features.attendance.reliability import TurnRecord
from app.server.play.loaded_game import read_game

REFUSAL = "asks for at least 90% of turns kept. Bruno has 80%, with 2 missed"


@pytest.fixture
def bruno(new_table):
    """Bruno, known as “bru” on a forum, has missed two turns. Ana has kept them."""
    table = new_table(players=2, missed_turns=5)
    ana, bruno = table.players
    while roll(table)[1][1] < 2:
        table.order(ana)
        table.time_out()
    assert roll(table)[0][0] >= 2 and roll(table)[0][1] == roll(table)[1][0] == 0
    table.moderator.put(f"{table.path}/forum", kind="phpbb")
    bruno.post(f"{table.path}/forum/me", name="bru")
    return bruno


def roll(table):
    with read_game(table.site, table.id) as game:
        return [(seat.kept, seat.missed) for seat in game.seats]


@pytest.mark.parametrize(
    ("kept", "missed", "percent"), [(0, 0, 100), (0, 1, 90), (3, 2, 80), (17, 3, 85), (0, 12, 0)]
)
def test_a_short_record_is_filled_up_with_kept_turns(kept, missed, percent):
    assert TurnRecord(kept, missed).percent == percent


@pytest.mark.both_databases
def test_joining_and_taking_over(bruno, new_table, person):
    table = new_table(players=1, start=False, least_kept=90)
    mod, path = table.moderator, table.path
    assert REFUSAL in bruno.post(f"{path}/seats", expect=409).json()["detail"]
    assert REFUSAL in bruno.page(path) and "Newcomers are welcome" in person().page(path)
    assert "80%" in bruno.page(f"/profiles/{bruno.id}")
    mod.put(f"{path}/forum", kind="phpbb")
    assert "bru has 80%" in mod.post(f"{path}/forum/members", 409, name="bru").text
    mod.post(f"{path}/forum/members", name="stranger")
    person("Newcomer").post(f"{path}/seats")
    mod.post(f"{path}/start")
    person("Newcomer").post(f"{path}/attendance", action="resign")
    for request in ({"action": "wait"}, {"action": "take_seat", "seat": 2}):
        assert REFUSAL in bruno.post(f"{path}/attendance", 409, **request).text
    replace = {"action": "replace", "seat": 2, "name": "Bruno"}
    assert REFUSAL in mod.post(f"{path}/moderation", 409, **replace).text
    mod.post(f"{path}/forum/members", 409, name="bru", seat=2)


def test_claiming_and_creating(bruno, person):
    mod, text = person("Mod"), "Brasil;Ana;1\nChina;Bia;1"
    made = mod.post("/imports", text=text, title="T", settings={"least_kept": 90}).json()
    claims = f"/games/{made['id']}/claims"
    key = mod.get(claims).json()[0]["key"]
    assert REFUSAL in bruno.post(claims, 409, key=key).text
    form = {"game": "forum-war", "title": "Mine", "play": "true"}
    assert REFUSAL in bruno.submit("/new", 409, least_kept="90", **form)
    assert "1 of" in bruno.submit("/new", least_kept="80", **form)


def test_a_live_turn_counts_once(new_table):
    table = new_table("dogs-of-war", pace="classic")
    game = table.read()
    (seat,) = [each["seat"] for each in game["players"] if each["awaited"]]
    player = table.players[seat]
    player.post(f"{table.path}/actions", text="pass", after=table.read(player)["last_event"])
    assert roll(table) == [(int(number == seat), 0) for number in range(3)]
