"""Missed turns, stand-ins, the waiting list, resigning, votes and profiles."""

import json

import pytest

from app.games import game_type
from app.server.play.clock import sweep
from app.server.play.models import FrozenSettings, GameRow
from tests.support.moderating import attend, deadline, log, moderate, roll, told, without


def lose(table, player):
    """Plays on until that player is absent."""
    for _ in range(12):
        if roll(table)["seats"][table.players.index(player)]["away"]:
            return
        without(table, player)
    raise AssertionError("still present")


def test_a_missing_player_is_warned_then_a_caretaker_defends_until_they_return(war):
    ana, _, carla = war.players
    without(war, carla)
    assert "After 1 more" in told(war, carla)[0]
    assert told(war, ana) == []
    lose(war, carla)
    assert war.read()["players"][2]["bot"] == "caretaker"
    assert "I am back" in carla.page(war.path)
    now, armies = war.site.now(), war.read()["territories"]["australia"]["armies"]
    for _ in range(6):
        without(war, carla)
    hers = [each for each in war.read()["territories"].values() if each["owner"] == "Carla"]
    assert (war.site.now(), len(hers)) == (now, 1)
    assert hers[0]["armies"] > armies
    war.order(carla)
    assert (war.read()["players"][2]["bot"], told(war)[-1]) == (None, "Carla is back.")
    without(war, carla)
    assert war.site.now() > now


@pytest.mark.parametrize(("stand_in", "bot"), [("smart", "smart"), ("none", None)])
def test_a_setting_chooses_the_stand_in(new_table, stand_in, bot):
    table = new_table(players=2, stand_in=stand_in)
    lose(table, table.players[1])
    assert table.read()["players"][1]["bot"] == bot


@pytest.mark.parametrize("game", ["forum-war", "fellowship"])
def test_a_game_that_everyone_has_left_turns_on_its_timers_alone(new_table, site, game):
    table = new_table(game)
    for _ in range(14):
        phase = table.read()["phase"]["id"]
        table.time_out()
        assert sweep(site) == 0
        if not all(seat["away"] for seat in roll(table)["seats"]):
            continue
        table.time_out()
        assert table.read()["phase"]["id"] == phase + 2
        return
    raise AssertionError("somebody is still present")


def test_a_stand_in_plays_a_live_turn_at_once(new_table, site):
    table = new_table("fellowship")
    attend(table, table.players[0], "resign")
    sweep(site)
    players = table.read()["players"]
    assert not players[0]["awaited"]
    assert any(player["awaited"] for player in players[1:])


@pytest.mark.both_databases
def test_the_waiting_list_takes_an_offered_seat_and_profiles_remember(war, person):
    carla, zeca, vera = war.players[2], person("Zeca"), person("Vera")
    attend(war, zeca, "wait")
    attend(war, carla, "wait", 409)
    attend(war, zeca, "take_seat", 409, seat=2)
    lose(war, carla)
    assert "Take the seat of Carla" in zeca.page("/")
    zeca.submit(f"{war.path}/players", action="take_seat", seat="Carla")
    attend(war, vera, "take_seat", 409, seat=2)
    me = war.read(zeca)["me"]
    assert (me["name"], me["bot"], roll(war)["waiting"]) == ("Zeca", None, 0)
    war.order(carla, expect=403)
    moderate(war, "end", winners=["Zeca"])
    keys = ("games_finished", "games_won", "games_left", "turns_missed")
    for name, record in [("carla", [0, 0, 1, 2]), ("Zeca", [1, 1, 0, 0]), ("Ana", [1, 0, 0, 0])]:
        profile = person().get(f"/profiles/{name}").json()
        assert [profile[key] for key in keys] == record
    assert "The War" in person().page(f"/profiles/{zeca.id}")
    person().get("/profiles/%00", expect=404)


def test_a_player_invites_a_reserve_into_a_private_game(new_table, person):
    table, zeca = new_table(public=False), person("Zeca")
    attend(table, zeca, "wait", 404)
    attend(table, table.players[0], "invite", name="zeca")
    table.players[1].submit(f"{table.path}/players", action="resign")
    zeca.get(table.path, expect=404)
    assert roll(table, zeca)["may_take"] == [1]
    assert "The seat of Bruno is offered" in zeca.get("/notices").text
    assert "Take the seat of Bruno" in zeca.page(f"{table.path}/players")
    attend(table, zeca, "take_seat", seat=1)
    assert table.read(zeca)["me"]["seat"] == 1
    assert person().get("/profiles/Zeca").json()["games"] == []


@pytest.mark.both_databases
def test_an_anonymous_game_names_no_account(new_table, person):
    table, zeca = new_table(anonymous=True), person("Zeca")
    names = [player["name"] for player in table.read()["players"]]
    table.time_out()
    attend(table, zeca, "wait")
    seat = table.read(table.players[0])["me"]["seat"]
    attend(table, table.players[0], "resign")
    attend(table, zeca, "take_seat", seat=seat)
    moderate(table, "pause")
    assert [player["name"] for player in table.read()["players"]] == names
    shown = json.dumps(log(table)) + person().page(f"{table.path}/players")
    assert not any(word in shown for word in ("Zeca", "Ana", '"Mod"', "/profiles/"))
    profile = person().get("/profiles/Bruno").json()
    assert (profile["turns_missed"], profile["games"]) == (0, [])


def test_the_last_player_who_has_not_resigned_wins(war):
    attend(war, war.players[0], "resign")
    assert (war.read()["status"], war.read()["players"][0]["bot"]) == ("running", "caretaker")
    attend(war, war.players[2], "resign")
    assert war.read()["winners"] == ["Bruno"]


def test_a_draw_needs_everyone_and_a_vote_can_be_withdrawn(war):
    ana, bruno, carla = war.players
    attend(war, ana, "vote", vote="draw")
    attend(war, bruno, "vote", vote="draw")
    attend(war, ana, "withdraw_vote", vote="draw")
    assert attend(war, carla, "vote", vote="draw")["votes"][0]["in_favour"] == [1, 2]
    attend(war, war.moderator, "vote", 403, vote="draw")
    attend(war, ana, "vote", vote="draw")
    assert (war.read()["status"], war.read()["winners"]) == ("finished", [])


def test_an_absent_seat_neither_blocks_nor_decides_a_vote(war):
    ana, bruno, carla = war.players
    attend(war, carla, "vote", vote="concede", to="Ana")
    attend(war, ana, "vote", 422, vote="concede", to="Ana")
    lose(war, carla)
    assert roll(war)["votes"] == []
    attend(war, bruno, "vote", vote="concede", to="Ana")
    assert war.read()["winners"] == ["Ana"]


def test_a_vote_passes_when_its_last_objector_goes_absent(war):
    for player in war.players[:2]:
        attend(war, player, "vote", vote="draw")
    for _ in range(3):
        for player in war.players[:2]:
            war.order(player)
        war.time_out()
    assert war.read()["status"] == "finished"


def test_a_voted_pause_ends_by_a_vote_or_by_itself(war, site, clock):
    def all_vote(kind):
        for player in war.players:
            attend(war, player, "vote", vote=kind)
        return war.read()["status"]

    assert [all_vote(kind) for kind in ("pause", "resume", "pause")] == [
        "paused",
        "running",
        "paused",
    ]
    assert "Paused by a vote" in war.players[0].page(war.path)
    clock.advance(days=14)
    sweep(site)
    assert deadline(war) == "2027-03-17T12:00:00Z"


@pytest.mark.parametrize(("windows", "missed"), [(None, 0), ((), 1)])
def test_a_game_names_the_windows_that_earlier_orders_cover(war, monkeypatch, windows, missed):
    if windows is not None:
        monkeypatch.setattr(game_type("forum-war"), "follow_up_windows", windows)
    war.order(war.players[0], "attack 3 brasil > colombia")
    war.time_out()
    war.time_out()
    assert roll(war)["seats"][0]["missed"] == missed


@pytest.mark.parametrize("game", ["forum-war", "unknown"])
def test_the_home_page_lists_a_broken_game_that_one_waits_for(war, site, person, game):
    davi = person("Davi")
    davi.post(f"{war.path}/attendance", action="wait")
    with site.db.write() as session:
        session.add(FrozenSettings(digest="broken", game=game, settings={"no such": "key"}))
        session.flush()
        row = session.get_one(GameRow, war.id)
        row.game, row.edition, row.public = game, "broken", False
    page = davi.page("/")
    assert "The War" in page and "Leave the waiting list" in page
