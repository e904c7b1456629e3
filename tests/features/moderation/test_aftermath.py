"""What players, posts and the history show after a moderator has acted."""

import re

import pytest
from sqlalchemy import select

from app.features.attendance.models import FormerPlayer
from app.features.moderation.change_text import in_words
from app.server.play import Seat
from app.server.play.loaded_game import lock_game
from tests.support.moderating import attend, moderate, notices, roll, told, without


def picture_of(table):
    post = table.moderator.get(f"{table.path}/export", format="markdown").text
    return post, re.search(r"/api/v1(\S+map\.png[^)\s]*)", post)[1].replace(".png", ".svg")


@pytest.mark.both_databases
def test_an_edit_and_a_replacement_each_link_a_new_picture(war, person):
    pictures = {}
    for action, more, news in [
        ("pause", {}, "paused"),
        ("edit", {"patch": {"territories": {"brasil": {"armies": 77}}}}, "77"),
        ("replace", {"seat": "Carla", "name": person("Zeca").name}, "Zeca"),
    ]:
        moderate(war, action, **more)
        post, address = picture_of(war)
        feed = war.moderator.get(f"{war.path}/feed.atom").text
        assert news in post and address not in pictures
        pictures[address] = person().get(address).text
        if action != "pause":
            assert news in pictures[address] and news in feed
            assert address.rpartition("revision")[2] + '"' in feed
    moderate(war, "rollback", to=1)
    assert {address: person().get(address).text for address in pictures} == pictures
    person().get(f"{war.path}/map.svg", 404, phase=1, revision=10**20)


@pytest.mark.both_databases
def test_a_rollback_marks_what_it_undoes_and_takes_back_missed_turns(war):
    ana, bruno, _ = war.players
    day = war.read()["phase"]["id"]
    while not roll(war)["seats"][0]["away"]:
        without(war, ana)
    last = war.read()["phase"]["id"]
    moderate(war, "rollback", to=day, reason="The forum was down")
    seat = roll(war)["seats"][0]
    assert (seat["missed"], seat["away"], seat["bot"]) == (0, None, None)
    assert "rolled back to Day 1, with new dice. “The forum was down”" in notices(bruno)
    assert all("taken this back" in text for text in told(war, ana) if "You missed" in text)
    phases = bruno.get(f"{war.path}/phases").json()
    assert [each["id"] for each in phases if each["undone"]] == [*range(day, last + 1)]
    assert [each["title"] for each in phases].count("Day 1") == 1
    assert "Day 1 (undone)" in bruno.get(f"{war.path}/export", format="text", phase=day).text
    assert bruno.get(f"{war.path}/feed.atom").text.count("· Day 1</title>") == 1
    assert "Nothing in it counts" in bruno.page(f"{war.path}/history?phase={day}")
    assert war.moderator.page(f"{war.path}/moderate").count(">Day 1</option>") == 1
    assert bruno.get(f"{war.path}/charts").json()[0]["phases"] == [*range(1, day), last + 1]
    events = bruno.get(f"{war.path}/events").json()
    assert all(each["undone"] == (day <= each["phase"] <= last) for each in events)

    moderate(war, "rollback", to=day + 1)
    phases = bruno.get(f"{war.path}/phases").json()
    assert [each["id"] for each in phases if not each["undone"]] == [*range(1, day + 1), last + 2]


@pytest.mark.both_databases
def test_a_rollback_takes_back_the_turns_kept_in_what_it_undoes(war, person, site):
    def kept():
        tables = [select(Seat.kept).order_by(Seat.number), select(FormerPlayer.kept)]
        return [row.kept for query in tables for row in site.db.rows(query)]

    without(war)
    night, before = war.read()["phase"]["id"], kept()
    without(war)
    without(war)
    assert 0 < before[0] < kept()[0]
    moderate(war, "replace", seat="Ana", name=person("Zeca").name)
    for _ in range(2):
        moderate(war, "rollback", to=night)
        assert kept() == [0, *before[1:], before[0]]


def test_a_second_edit_does_not_replace_the_notices_of_the_first(war):
    ana = war.players[0]
    war.order(ana, "attack 1 brasil > colombia; move 1 brasil > argentina")
    moderate(war, "edit", patch={"territories": {"argentina": {"owner": "Bruno"}}})
    moderate(war, "edit", patch={"territories": {"brasil": {"owner": "Bruno"}}})
    moderate(war, "end", reason="Summer")
    told_ana = notices(ana)
    assert "Argentina, Owner" in told_ana and "Brazil, Owner" in told_ana
    assert told_ana.count("cancelled an order") == 2 and "Summer" in told_ana


def test_a_key_or_value_without_words_is_shown_only_to_whoever_confirms(war, site):
    changes = [(("seats", "Ana", "is_odd"), False, True), (("stage",), "dusk", "noon")]
    with lock_game(site, war.id) as game:
        say = game.speaker("en").say
        public, exact = ([*map(say, in_words(game, changes, exact=each))] for each in (False, True))
    assert public == ["Ana: details changed", "Step: details changed"]
    assert exact == ["Ana, “is_odd”: No → Yes", "Step: “dusk” → “noon”"]


def test_a_former_players_missed_turn_is_taken_back_too(war, person):
    ana, day = war.players[0], war.read()["phase"]["id"]
    without(war, ana)
    moderate(war, "replace", seat="Ana", name=person("Zeca").name)
    assert ana.get("/profiles/Ana").json()["turns_missed"] == 1
    moderate(war, "rollback", to=day)
    assert ana.get("/profiles/Ana").json()["turns_missed"] == 0


@pytest.mark.both_databases
def test_a_replaced_player_is_told_and_loses_their_sandboxes(new_table):
    table = new_table(public=False)
    ana, bruno, _ = table.players
    copies = [who.post(f"{table.path}/sandboxes").json()["id"] for who in (ana, bruno)]
    moderate(table, "replace", seat="Ana", reason="Moved abroad")
    ana.get(f"/games/{copies[0]}", 404)
    bruno.get(f"/games/{copies[1]}")
    newest = next(each for each in ana.get("/notices").json() if "seat away" in each["text"])
    assert "Moved abroad" in newest["text"] and newest["url"] == "http://testserver/"


def test_players_are_told_of_a_removal_a_cancellation_and_their_elimination(war, new_table):
    table = new_table(start=False)
    moderate(table, "remove", player="Ana")
    moderate(table, "cancel", reason="Too few")
    ana, bruno, carla = table.players
    assert "removed you" in notices(ana) and "cancelled" not in notices(ana)
    assert "The game is cancelled. “Too few”" in notices(bruno)
    moderate(war, "edit", patch={"territories": {"australia": None}})
    assert "You are out of this game." in notices(carla)


def test_every_stop_and_start_of_the_clock_is_told_with_the_deadline(war, clock):
    def latest():
        found = [each.get("/notices").json() for each in war.players]
        [same] = {(n["text"], n["deadline"]) for own in found for n in own if n["kind"] == "seat"}
        return same

    moderate(war, "pause")
    assert latest() == ("The game is paused.", None)
    clock.advance(hours=1)
    moderate(war, "resume")
    ends = "Day 1 will end Wednesday, March 3, 2027, 13:00, UTC."
    assert latest() == (f"The game is resumed. {ends}", "2027-03-03T13:00:00Z")
    attend(war, war.players[0], "extend")
    assert latest()[1] == "2027-03-04T13:00:00Z"
    moderate(war, "pause")
    for player in war.players:
        attend(war, player, "vote", vote="resume")
    assert all("Resume. Day 1 will end Thursday" in notices(each) for each in war.players)


@pytest.mark.both_databases
@pytest.mark.parametrize("is_public", [True, False])
def test_an_absent_player_loses_seats_in_public_games_that_wait(new_table, is_public):
    table = new_table(public=is_public)
    public, private = (new_table(start=False, public=each) for each in (True, False))
    ana = table.players[0]
    while not roll(table)["seats"][0]["away"]:
        without(table, ana)
    assert [len(each.read()["players"]) for each in (public, private)] == [3 - is_public, 3]
    assert ("You may join again." in notices(ana)) == is_public
    if is_public:
        ana.post(f"{public.path}/seats", 201)
