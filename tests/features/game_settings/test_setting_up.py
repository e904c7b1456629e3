"""Setting up loses nothing, and says when a setting does nothing."""

import json
import re

import pytest

from app.games import bind, catalogue
from app.server.play import GameRow
from tests.features.game_settings.test_settings import LINE, Form

BONUS = "Forum War pays no bonus"


def press(who, shown, button, value="", **typed):
    """Submit the New game form as it was shown, with some fields typed over."""
    return who.submit("/new", **{**Form(shown, "(?!csrf)").fields, **typed, button: value})


def field(shown, name):
    return re.search(rf'name="{name}" value="([^"]*)"', shown)[1]


def test_presets_and_games_keep_what_was_typed(person):
    ana = person("Ana")
    typed = {"title": "Mine", "day": "24h", "seats": "4", "turn_limit": "9", "hour": "21:00"}
    daily = press(ana, ana.page("/new"), "to_preset", "daily", **typed)
    live = press(ana, daily, "to_preset", "live")
    assert {name: field(live, name) for name in typed} == typed
    assert (field(daily, "night"), field(live, "night")) == ("12h", "2m")
    assert "in place of the preset" in live and "in place of the preset" not in daily
    yielded = press(ana, live, "yield_to_preset")
    assert (field(yielded, "day"), field(yielded, "turn_limit")) == ("5m", "9")
    other = press(ana, live, "to_game", "war-got")
    kept = [field(other, name) for name in ("game", "title", "day", "night", "hour")]
    assert kept == ["war-got", "Mine", "24h", "2m", "21:00"]
    assert ana.get("/games", mine=True).json() == []


def test_a_map_neither_cuts_seats_nor_starts_the_game(new_table):
    table = new_table(players=2, start=False, seats=4)
    mod, path = table.moderator, f"{table.path}/setup/board/file"
    text = json.dumps(LINE | {"regions": [each | {"bonus": 2} for each in LINE["regions"]]})
    shown = mod.submit(path, text=text, preview="")
    assert "Use this map" not in shown and "Lower the seats to 2" in shown and BONUS in shown
    mod.submit(path, expect=422, text=text)
    assert table.read()["settings"]["seats"] == 4
    assert BONUS in mod.submit(path, text=text, seats="2")
    mod.submit(path, text=text)
    mod.patch(table.path, title="Full, and still open", settings={"seats": 2})
    assert (table.read()["status"], table.read()["settings"]["seats"]) == ("open", 2)


@pytest.mark.parametrize(
    ("game", "settings", "expected"),
    [
        ("forum-war", {"event_cards": [], "event_price": 3}, "no event cards"),
        ("forum-war", {"setup": "1h", "day": "2h", "night": "1h", "hour": "21"}, "a day or more"),
        ("forum-war", {"extensions": 0, "extension": "1h"}, "no extensions"),
        ("forum-war", {"extension": "5d"}, "No extension will last 5d"),
        ("forum-war", {"holidays": "2001-01-01"}, "are past"),
        ("forum-war", {"hour": "21", "timezone": "GMT+1"}, "UTC+1 never changes"),
        ("risk-lotr", {"turn": "5m"}, "only when “Pace” is “Classic turns”"),
        ("war-got", {"rules": "basic", "events": False}, "“Events” has no effect"),
        ("dogs-of-war", {"pace": "classic", "laps": 3}, "“Laps” has no effect"),
        ("dogs-of-war", {"seats": 4, "battlefields": 3}, "only to three players"),
        ("risk-got-dominion", {"handicap": True}, "“Handicap” has no effect"),
        ("risk-got-skirmish", {"night": "3h"}, "“Nights” is “Every round”"),
        ("fellowship", {"setup": "1h"}, "own decks"),
    ],
)
def test_an_ignored_setting_gets_a_warning(person, game, settings, expected):
    mod = person("Mod")
    made = mod.post("/games", game=game, title="T", settings=settings).json()
    (warning,) = made["warnings"]
    assert expected in warning
    assert expected in mod.page(f"/games/{made['id']}")
    assert expected not in person().page(f"/games/{made['id']}")


@pytest.mark.parametrize("game", catalogue())
def test_presets_get_no_warning_and_games_name_real_settings(person, game):
    mod, settings = person("Mod"), bind(game).settings
    assert settings.ignored(3).keys() <= type(settings).model_fields.keys()
    for preset in ("standard", "daily", "live"):
        made = mod.post("/games", game=game, title="T", preset=preset).json()
        assert made["warnings"] == []
    assert mod.patch(f"/games/{made['id']}", title="Read again").json()["warnings"] == []


def test_a_private_games_post_links_its_own_rules(new_table, person, site):
    table = new_table(players=0, start=False, public=False, day="37h")
    post = table.moderator.get(f"{table.path}/export", format="text").text
    link = re.search(r"/games/\d+/rules\?key=[\w-]+", post)[0]
    shown = person().page(link)
    with site.db.read() as session:
        assert "37h" in shown and session.get(GameRow, table.id).invite not in shown
    for closed in (f"{table.path}/rules", f"{table.path}/rules?key=x", link.replace("/rules", "")):
        person().page(closed, expect=404)


def test_a_running_games_clock_is_checked_too(war):
    settings = {"extensions": 0, "extension": "1h"}
    war.moderator.post(f"{war.path}/moderation", action="set_clock", settings=settings)
    assert "no extensions" in war.moderator.page(f"{war.path}/moderate")


def test_what_one_game_has_no_place_for_comes_back(person):
    ana = person("Ana")
    other = press(ana, ana.page("/new"), "to_game", "risk-lotr", seats="8", event_price="3")
    assert field(other, "seats") == "4" and "does not allow what you typed" in other
    back = press(ana, press(ana, other, "to_preset", "live"), "to_game", "forum-war")
    assert (field(back, "seats"), field(back, "event_price")) == ("8", "3")
    retyped = press(ana, other, "to_game", "forum-war", seats="3")
    assert field(retyped, "seats") == "3" and "does not allow" not in retyped


def test_a_bad_setting_is_named_by_its_label(new_table):
    table = new_table(players=1, start=False)
    mod, typed = table.moderator, {"title": "T", "day": "soon", "expect": 422}
    assert "Day length: " in mod.submit(f"{table.path}/setup", **typed)
    assert "Day length: " in mod.submit("/new", game="forum-war", **typed)


def test_opening_an_editor_saves_the_form_without_starting(new_table):
    table = new_table(players=2, start=False, seats=4)
    typed = {"title": "T", "day": "36h", "seats": "2", "edit": "objectives"}
    table.moderator.submit(f"{table.path}/setup", **typed)
    game = table.read()
    assert (game["status"], game["settings"]["day"], game["title"]) == ("open", "36h", "T")


def test_an_old_tab_undoes_no_setting(new_table):
    table = new_table(players=1, start=False)
    mod, path = table.moderator, f"{table.path}/setup"
    old = Form(mod.page(path), "(?!csrf|name)").fields
    mod.patch(table.path, settings={"night": "12h"})
    again = mod.submit(path, expect=409, **{**old, "day": "36h"})
    assert "opened: Night length." in again
    mod.submit(path, **Form(again, "(?!csrf|name)").fields)
    assert [table.read()["settings"][key] for key in ("day", "night")] == ["36h", "12h"]
