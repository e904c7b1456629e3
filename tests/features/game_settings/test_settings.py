"""Seats, settings, presets, editors and maps, before the start."""

import json
import re
from contextlib import suppress
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import update

from app.engine import Refused
from app.features.game_settings.models import HouseRules
from app.features.game_settings.presets import built_in
from app.features.game_settings.samples import preview_map
from app.features.game_settings.service import data_titles
from app.games import catalogue
from app.kit.drawing import making
from tests.games.forum_war.test_settings import LINE, changed


class Form(HTMLParser):
    """What a browser would send from an editor that nobody has touched."""

    def __init__(self, html, names=r"\d+\."):
        super().__init__()
        self.fields, self.select, self.names = {}, None, names
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = [given["value"]]
        elif tag == "input" and re.match(self.names, given.get("name", "")):
            is_sent = given.get("type") != "checkbox" or "checked" in given
            self.fields.setdefault(given["name"], []).extend([given.get("value", "")] * is_sent)


def settings_of(table):
    return table.moderator.get(f"{table.path}/settings").json()


def names(table):
    return [player["name"] for player in table.read()["players"]]


@pytest.mark.both_databases
def test_seats_change_until_the_start(new_table):
    table = new_table(players=4, start=False, seats=5)
    mod, ana, act = table.moderator, table.players[0], f"{table.path}/moderation"
    ana.post(act, expect=403, action="remove", player="Bruno")
    ana.delete(f"{table.path}/seats/mine")
    mod.submit(f"{table.path}/seating", action="remove", player="carla")
    mod.post(act, action="add_bot")
    mod.submit(f"{table.path}/seating", action="reorder", players=["Amber", "Davi"])
    assert names(table) == ["Amber", "Davi", "Bruno"]
    assert [player["seat"] for player in table.read()["players"]] == [0, 1, 2]
    page = ana.page(table.path)
    assert "Carla was removed" in page and "now Amber, Davi, and Bruno" in page
    mod.patch(table.path, expect=409, settings={"seats": 2})
    game = mod.patch(table.path, settings={"seats": 3}).json()
    assert (game["status"], game["players"][0]["bot"]) == ("running", "smart")
    for action in ("cancel", "add_bot", "reorder"):
        mod.post(act, expect=409, action=action)
    table.players[1].delete(f"{table.path}/seats/mine", expect=409)
    mod.patch(table.path, expect=409, settings={"day": "1h"})


def test_a_cancelled_game_takes_nobody(new_table, person):
    table = new_table(players=1, start=False)
    assert "No time" in table.moderator.submit(
        f"{table.path}/seating", action="cancel", reason="No time"
    )
    assert table.read()["status"] == "cancelled"
    person("Zed").post(f"{table.path}/seats", expect=409)


def test_players_see_each_change(new_table):
    table = new_table(players=1, start=False)
    table.players[0].patch(table.path, expect=403, settings={"day": "1h"})
    again = table.moderator.submit(f"{table.path}/setup", expect=422, title="New", day="soon")
    assert 'value="soon"' in again
    table.moderator.submit(f"{table.path}/setup", title="New", day="2d", rotate_list="true")
    assert "Day length (2d), Rotate the list (Yes), and Title" in table.players[0].page(table.path)
    assert table.read()["settings"]["day"] == "2d"


def test_card_and_objective_editors(new_table):
    table = new_table(players=0, start=False)
    mod, path = table.moderator, f"{table.path}/setup/combat_cards"
    form = Form(mod.page(path)).fields
    assert "Trenches, Price: This must be at most 99" in mod.submit(
        path, 422, **form | {"1.price": "100"}
    )
    new = {"8.name": "Canhão Grande", "8.price": "4", "8.effect": "every-die", "add": ""}
    mod.submit(path, **form | new | {"0.removed": "true", "1.price": "5"})
    prices = {card["id"]: card["price"] for card in settings_of(table)["combat_cards"]}
    assert (prices["trenches"], prices["canhao-grande"], len(prices)) == (5, 4, 8)
    assert "Canhão Grande" in mod.page(f"{table.path}/rules")
    mod.submit(f"{path}/file", reset="")
    assert settings_of(table)["combat_cards"][0]["id"] == "air-support"
    path = f"{table.path}/setup/objectives"
    form = Form(mod.page(path)).fields | {"0.continents": ["europa"], "6.removed": "true"}
    assert "<summary>Hold Europe<" in mod.submit(path, **form)


@pytest.mark.parametrize("game", catalogue())
def test_presets_work_and_untouched_editors_change_nothing(new_table, game):
    table = new_table(game, players=0, start=False)
    mod, before = table.moderator, settings_of(table)
    for name in data_titles(catalogue()[game].settings_type):
        path = f"{table.path}/setup/{name}"
        if form := Form(mod.page(path)).fields:
            mod.submit(path, **form)
        mod.submit(f"{path}/file", files={"file": ("x", mod.page(f"{path}.json").encode("utf-16"))})
    assert settings_of(table) == before
    assert "were changed" not in mod.page(table.path)
    for preset in built_in(game):
        made = mod.post("/games", game=game, title="T", preset=preset.key).json()["settings"]
        assert all(made[k] == v for k, v in preset.settings.items() if not isinstance(v, list))


@pytest.mark.both_databases
def test_saved_house_rules_are_ones_own(new_table, person):
    table = new_table(players=0, start=False, day="3h", objectives=["territories 9"])
    mod = table.moderator
    key = mod.post("/presets", name="Ours", game_id=table.id).json()["key"]
    assert 'value="3h"' in mod.page(f"/new?preset={key}") and "Ours" in mod.page("/account")
    mod.submit("/new", game="forum-war", title="Again", preset=key, night="1h")
    made = mod.get(f"/games/{table.id + 1}/settings").json()
    assert (made["day"], made["night"], made["objectives"][0]["count"]) == ("3h", "1h", 9)
    person("Ana").post("/games", expect=422, game="forum-war", title="T", preset=key)
    person("Ana").delete(f"/presets/{key}", expect=404)
    mod.delete(f"/presets/{key}")
    assert key not in [each["key"] for each in mod.get("/presets").json()]


def test_an_own_map_is_checked_previewed_and_drawn_outside_the_server(new_table, monkeypatch):
    monkeypatch.delattr(making, "drawing_from_board")
    table = new_table(players=2, start=False, seats=4)
    mod, path = table.moderator, f"{table.path}/setup/board/file"
    for board, cause in [
        (changed(LINE, borders=["b", "c"]), "not the other way"),
        (changed(LINE, name="A\0"), "not text"),
        (
            changed(LINE, region=" Lánd", borders=["B"], at=[100, 80]),
            "a and b have the same position",
        ),
    ]:
        assert cause in mod.post("/maps/preview", expect=422, board=board).json()["detail"]
    assert "line 2" in mod.submit(path, 422, text='{\n"id" 1}', preview="")
    assert "not text" in mod.submit(path, 422, text='{"\\ud800": 1, "id": 2}')
    squares = [
        {**each, "at": None, "shape": [[x, 0], [x + 1, 0], [x + 1, 2], [x, 2]]}
        for x, each in enumerate(LINE["territories"])
    ]
    board = LINE | {"territories": squares}
    shown = mod.submit(path, text=json.dumps(board), preview="")
    assert shown.count('data-kind="territory"') == 6 and "up to 2" in shown
    assert settings_of(table)["board"]["id"] == "world"
    mod.submit(path, expect=422, text=json.dumps(board))
    mod.submit(path, text=json.dumps(board), seats="2")
    game = mod.post(f"{table.path}/start").json()
    assert (game["settings"]["seats"], sorted(game["territories"])) == (2, list("abcdef"))
    assert json.loads(mod.page(f"{table.path}/setup/board.json"))["territories"][0]["shape"]
    mod.post("/games", game="forum-war", title="Raw", settings={"board": board})


ANY_JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=3) | st.sampled_from("abc"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("id"), inner),
    max_leaves=6,
)
BOARD_KEYS = (
    "id name names region regions territories borders sea at shape aspect objectives drawing"
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.booleans(), st.sampled_from(BOARD_KEYS.split()), ANY_JSON)
def test_a_damaged_board_is_drawn_or_refused(in_territory, key, value):
    board = changed(LINE, **{key: value}) if in_territory else LINE | {key: value}
    with suppress(Refused):
        assert preview_map(board, "en").svg.count('data-kind="territory"') == 6


def test_a_game_names_the_lengths_that_presets_shorten(monkeypatch):
    def live():
        return next(p.settings for p in built_in.__wrapped__("forum-war") if p.key == "live")

    assert (live()["day"], live()["night"]) == ("5m", "2m")
    monkeypatch.setattr(catalogue()["forum-war"], "short_lengths", ("day",))
    assert (live()["day"], live()["night"]) == ("2m", "5m")


def test_house_rules_of_an_unknown_game_are_still_listed(war, site):
    war.moderator.post("/presets", name="Ours", game_id=war.id)
    with site.db.write() as session:
        session.execute(update(HouseRules).values(game="unknown"))
    assert "Ours" in war.moderator.page("/account")
