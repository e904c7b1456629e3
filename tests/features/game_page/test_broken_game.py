"""The page and the JSON of a game whose stored data cannot be loaded."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import text

from app.server.play.faults import pause_on_error
from app.server.play.summary import GameOut
from tests.support.bot_games import finish
from tests.support.browsers import DESKTOP, PHONE, assert_usable

PAUSED = 'role="alert">The game is paused by an error. No orders were lost.'
UNREADABLE = 'role="alert">This game cannot be opened because of an error on the server.'
DAMAGE = [
    ["UPDATE games SET state = 'x'"],
    ["UPDATE games SET state = '{}'"],
    ["UPDATE games SET options = 'x'"],
    ["""UPDATE games SET options = '{"seats": "many"}'"""],
    ["INSERT INTO editions VALUES ('gone', 'gone', '{}')", "UPDATE games SET edition = 'gone'"],
]


def execute(site, *statements):
    with site.db.write() as session:
        for statement in statements:
            session.execute(text(statement))


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_page_pauses_the_game_and_says_so(site, war, person, damage):
    assert PAUSED not in war.players[0].page(war.path)
    execute(site, *damage)
    for who in (war.players[0], person()):
        page = who.page(war.path)
        assert "<h1>The War</h1>" in page and PAUSED in page


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_api_gives_a_reduced_game(site, war, person, damage):
    execute(site, *damage)
    own, public = war.read(war.players[0]), war.read(person())
    GameOut.model_validate(public)
    assert (public["status"], public["phase"], public["territories"]) == ("paused", None, {})
    assert [player["name"] for player in public["players"]] == ["Ana", "Bruno", "Carla"]
    assert set(public["players"][0]) == {"seat", "name", "bot", "out", "awaited", "ready"}
    assert own == public | {"me": public["players"][0]}


def test_other_routes_refuse(site, war):
    execute(site, "UPDATE games SET state = 'x', options = 'x'")
    for route in ("settings", "offers", "pulse"):
        war.players[0].get(f"{war.path}/{route}", expect=409)


def test_the_reduced_game_is_not_cached_and_the_repaired_page_has_an_alert(site, war):
    ana = war.players[0]
    assert PAUSED not in ana.page(war.path)
    execute(site, "UPDATE games SET state = 'x' || state")
    assert [war.read(ana)["phase"] for _ in range(2)] == [None, None]
    execute(site, "UPDATE games SET state = substr(state, 2)")
    assert war.read(ana)["phase"]["name"] == "day"
    page = ana.page(war.path)
    assert PAUSED in page and 'id="board"' in page


def test_a_private_game_stays_hidden(site, new_table, person):
    table = new_table()
    execute(site, "UPDATE games SET state = 'x', public = false")
    for who in (person(), person("Zoe")):
        who.get(table.path, expect=404)
        who.page(table.path, expect=404)
    assert table.read()["status"] == "paused"


def test_a_finished_game_stays_finished(site, war):
    finish(war)
    execute(site, "UPDATE games SET state = 'x'")
    assert UNREADABLE in war.moderator.page(war.path)
    assert war.read()["status"] == "finished"


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_both_alerts_are_visible_without_scrolling(site, war, open_page, width):
    pause_on_error(site, war.id, ZeroDivisionError())
    page = open_page(war.path, war.players[0], width)
    for _ in ("loadable", "broken"):
        expect(page.get_by_role("alert").filter(has_text="paused by an error")).to_be_in_viewport()
        assert_usable(page)
        execute(site, "UPDATE games SET state = 'x'")
        page.reload()
