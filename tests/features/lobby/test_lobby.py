import re

import pytest

from app.engine.dice import salt_of
from app.games import catalogue
from app.server.play.loaded_game import read_game


def test_variants_list_every_game_with_its_schema(person):
    variants = {each["key"]: each for each in person().get("/variants").json()}
    assert list(variants) == list(catalogue())
    war = variants["forum-war"]
    assert (war["min_players"], war["max_players"]) == (2, 10)
    assert war["settings"]["properties"]["day"]["default"] == "48h"
    assert war["settings"]["properties"]["early"]["default"] is True


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "no game “chess”"),
        ({"title": " "}, "Title: this is missing"),
        ({"title": "a\0b"}, "not text"),
        ({"title": "x" * 101}, "limit is 100"),
        ({"settings": {"day": "soon"}}, "day: “soon” is not a length"),
        ({"settings": {"dya": "2d"}}, "dya: This is not a known key"),
        ({"settings": {"seats": 11}}, "2 to 10 players, not 11"),
        ({"settings": []}, "settings: This must be a table"),
    ],
)
def test_a_bad_game_is_refused_with_the_cause(person, body, cause):
    answer = person("Ana").post("/games", 422, **{"game": "forum-war", "title": "T", **body})
    assert cause in answer.json()["detail"]


@pytest.mark.both_databases
def test_a_game_starts_when_it_is_full_with_the_players_phrases_as_salt(site, person):
    ana, bruno = person("Ana"), person("Bruno")
    game = ana.post("/games", game="forum-war", title="T", settings={"seats": 2}).json()
    path = f"/games/{game['id']}"
    assert ana.post(f"{path}/seats", 201, phrase="bom jogo").json()["status"] == "open"
    ana.post(f"{path}/seats", 409)
    assert "not 1" in ana.post(f"{path}/start", 409).json()["detail"]
    assert bruno.post(f"{path}/seats", 201, phrase="Cigano").json()["phase"]["name"] == "setup"
    person("Carla").post(f"{path}/seats", 409)
    bruno.post(f"{path}/start", 403)
    with read_game(site, game["id"]) as loaded:
        assert loaded.row.salt == salt_of(["bom jogo", "Cigano"])


def test_a_private_game_needs_its_invitation(new_table, person):
    table, outsider = new_table(players=2, start=False, public=False), person("Zé")
    invite = table.read()["invite"]
    assert "invite" not in table.read(table.players[0])
    outsider.get(table.path, 404)
    outsider.post(f"{table.path}/seats", 404, invite="guess")
    assert outsider.get("/games").json() == []
    assert "Take a seat" in outsider.page(f"{table.path}?invite={invite}")
    outsider.submit(f"{table.path}/join", invite=invite)
    table.moderator.submit(f"{table.path}/start")
    assert table.read(outsider)["me"]["seat"] == 2
    person().get(table.path, 404, invite=invite)


@pytest.mark.both_databases
def test_home_lists_the_games_that_wait_for_me_soonest_first(new_table):
    slow, done, quick = (new_table(setup=length) for length in ("3d", "1h", "2h"))
    ana = slow.players[0]
    done.order(ana, ready=True)
    waiting, others = ana.page("/").split("Your other games")
    assert re.findall(r'href="/games/(\d+)"', waiting) == [str(quick.id), str(slow.id)]
    assert f'href="{done.path}"' in others


@pytest.mark.parametrize("key", catalogue())
def test_every_game_has_its_form_and_rules_page(person, key):
    ana = person("Ana")
    assert 'name="seats"' in ana.page(f"/new?game={key}")
    assert "Our ruling" in ana.page(f"/rules/{key}")
    assert "1 of" in ana.submit("/new", game=key, title="Mine", play="true")


def test_the_form_sets_house_rules_and_keeps_what_was_typed(person):
    ana = person("Ana")
    form = {"game": "forum-war", "title": "Mine", "seats": "4", "rotate_list": ["false", "true"]}
    page = ana.submit("/new", expect=422, day="whenever", **form)
    assert 'value="whenever"' in page
    assert 'value="Mine"' in page
    ana.submit("/new", day=" 1D 12h", turn_limit="", public="false", **form)
    [listed] = ana.get("/games", mine=True).json()
    settings = ana.get(f"/games/{listed['id']}").json()["settings"]
    wanted = {"day": "1d12h", "rotate_list": True, "seats": 4, "public": False, "turn_limit": None}
    assert {key: settings[key] for key in wanted} == wanted


@pytest.mark.both_databases
def test_a_repeated_request_makes_one_game(person):
    ana = person("Ana")
    for _ in range(2):
        ana.submit("/new", game="forum-war", title="Form", play="true", once="a")
    ana.headers["Idempotency-Key"] = "b"
    first, again = (ana.post("/games", 201, game="forum-war", title="Call") for _ in range(2))
    assert (first.json(), first.headers["Location"]) == (again.json(), again.headers["Location"])
    ana.headers["Idempotency-Key"] = "c"
    for _ in range(2):
        ana.post("/imports", 201, text="Brasil;Ana;1\nChina;Bia;1", title="Import")
    titles = [game["title"] for game in ana.get("/games", mine=True).json()]
    assert titles == ["Form", "Call", "Import"]


def test_a_game_that_cannot_be_opened_offers_a_visitor_the_login(new_table, person, client):
    for path in (new_table(public=False).path, "/games/999"):
        link = f'class="button primary" href="/login?next={path}"'
        assert link in client.get(path).text
    assert "log in to open it" not in person("Zé").page("/games/999", expect=404)
