import html
import json
import re

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.games.fellowship.decks import database
from app.games.fellowship.decks.checking import placeholder_text
from tests.games.fellowship.samples import DATABASE, LISTS

GCCG = (LISTS / "gccg.deck").read_text(encoding="utf-8")


@pytest.fixture
def table(new_table):
    return new_table("fellowship", decks="own", base_rules=False)


@pytest.fixture
def lobby(new_table):
    return new_table("fellowship", players=2, start=False, decks="own", base_rules=False)


@pytest.mark.both_databases
def test_an_uploaded_list_is_played_with_and_stays_secret(table, person):
    ana, bruno, _ = table.players
    assert f'href="{table.path}/deck"' in ana.page(table.path)
    files = {"file": ("mine.deck", GCCG.encode("latin-1"))}
    assert "is handed in" in ana.submit(f"{table.path}/deck", files=files, hand_in="true")
    ana.post(f"{table.path}/deck", text=GCCG, expect=409)
    table.time_out()
    assert table.read(ana)["me"]["cards"] == ["eoreds-banner"] * 2 + ["gandalf"] * 3
    for other in (bruno, table.moderator):
        seen = [other.get(table.path + path).text for path in ("", "/events", "/settings")]
        seen += [other.page(table.path + path) for path in ("", "/deck")]
        assert "gandalf" not in "".join(seen).lower()


def test_faults_come_back_by_line_with_the_text_kept(table):
    ana, text = table.players[0], GCCG.replace("2 Marsh Wolves", "3 <b>Wolves")
    errors = ana.post(f"{table.path}/deck", text=text, expect=422).json()["errors"]
    assert [error["line"] for error in errors] == [13]
    page = ana.submit(f"{table.path}/deck", text=text, expect=422, hand_in="true")
    assert "Line 13:" in page and "Too many copies of &lt;b&gt;Wolves" in page
    assert "1 Small Knife (TW)" in page and "<b>Wolves" not in page
    assert table.read(ana)["me"]["awaited"]


def test_a_list_past_the_limit_is_refused(table):
    ana = table.players[0]
    ana.post(f"{table.path}/deck", text="x" * 64_001, expect=413)
    page = ana.submit(f"{table.path}/deck", files={"file": ("a", b"x" * 64_001)}, expect=413)
    assert "may have 64 kB" in page


def test_the_moderator_adds_the_database_and_lists_are_checked_against_it(lobby, person):
    ana, plain = lobby.players[0], (LISTS / "plain.txt").read_text(encoding="utf-8")
    ana.post(f"{lobby.path}/deck", text=plain, check_only=True, expect=422)
    ana.put(f"{lobby.path}/cards", expect=403, **DATABASE)
    bad = {"file": ("cards.json", b"[1")}
    assert "not the Council" in lobby.moderator.submit(f"{lobby.path}/cards", files=bad, expect=422)
    files = {"file": ("cards.json", json.dumps(DATABASE).encode())}
    page = lobby.moderator.submit(f"{lobby.path}/cards", files=files)
    assert "The database has 50 cards." in page and "non-profit" in page
    counted = ana.post(f"{lobby.path}/deck", text=plain, check_only=True).json()
    assert (counted["hazards"], counted["resources"], counted["sites"]) == (30, 5, 2)
    assert "Who bears Small Knife?" in ana.submit(f"{lobby.path}/deck", text=plain)
    ana.post(f"{lobby.path}/deck", text=plain, expect=409)


def test_a_new_database_is_logged(lobby):
    lobby.moderator.put(f"{lobby.path}/cards", **DATABASE)
    log = lobby.moderator.get(f"{lobby.path}/log").text
    assert "The settings were changed: Card database." in log


def test_a_database_does_not_undo_settings_changed_while_it_was_read(lobby, monkeypatch):
    moderator, read_file = lobby.moderator, database.read_file

    def read_while_settings_change(sets):
        moderator.patch(lobby.path, settings={"decks": "placeholder"})
        return read_file(sets)

    monkeypatch.setattr(database, "read_file", read_while_settings_change)
    assert "just changed" in moderator.put(f"{lobby.path}/cards", expect=409, **DATABASE).text
    assert moderator.get(f"{lobby.path}/settings").json()["decks"] == "placeholder"


def test_only_this_game_its_players_and_its_moderator_have_these_routes(table, war, person):
    table.moderator.put(f"{table.path}/cards", expect=409, **DATABASE)
    table.moderator.post(f"{table.path}/deck", text=GCCG, expect=403)
    person().post(f"{table.path}/deck", text=GCCG, expect=401)
    war.players[0].post(f"{war.path}/deck", text=GCCG, expect=404)


def test_only_the_database_may_be_16_mb(lobby):
    padded = json.dumps(DATABASE).encode() + b" " * 5_000_000
    page = lobby.moderator.submit(f"{lobby.path}/cards", files={"file": ("cards.json", padded)})
    assert "The database has 50 cards." in page
    padded_set = {"XX": {"cards": [], "notes": " " * 5_000_000}}
    assert lobby.moderator.put(f"{lobby.path}/cards", **DATABASE | padded_set).json()["cards"] == 50
    assert "16 MB" in lobby.moderator.put(f"{lobby.path}/cards", expect=413, a=" " * 2**24).text
    assert "4 MB" in lobby.moderator.post(f"{lobby.path}/deck", expect=413, **padded_set).text


def test_a_player_chooses_who_bears_a_starting_item(new_table):
    table = new_table("fellowship", decks="own")
    ana, path = table.players[0], f"{table.path}/deck"
    text = placeholder_text(0, True).replace("1 archer", "1 archer\n1 boot-knife")
    page = ana.submit(path, text=text)
    assert "Who bears Boot knife?" in page and '<option value="archer" selected>' in page
    choice = {"item": "boot-knife", "checked": re.search(r'"checked" value="(\w+)"', page)[1]}
    page = ana.submit(path, text=text, bearer="gardener", **choice)
    assert '<option value="gardener" selected>' in page
    text = html.unescape(re.search(r"<textarea[^>]*>\n([^<]*)", page)[1])
    choice["checked"] = re.search(r'"checked" value="(\w+)"', page)[1]
    ana.submit(path, text=text, bearer="pathfinder", hand_in="true", **choice)
    table.time_out()
    assert table.read(ana)["pieces"]["boot-knife"]["on"] == "pathfinder"


def test_the_operator_loads_a_database_for_new_games_with_own_decks(
    site, new_table, tmp_path, monkeypatch
):
    def run(*words, code=0):
        result = CliRunner().invoke(cli, ["cards", *map(str, words)])
        assert result.exit_code == code, result.output
        return result.output

    def count(table):
        return len(table.moderator.get(f"{table.path}/settings").json()["cards"])

    monkeypatch.setattr("app.server.site.Site.open", lambda config, features: site)
    file = tmp_path / "cards.json"
    assert "cannot be read" in run("load", file, code=2)
    file.write_text("[]")
    assert "not the Council" in run("load", file, code=2)
    file.write_text(json.dumps(DATABASE))
    assert "Cards loaded: 50." in run("load", file)
    own, plain = (
        new_table("fellowship", players=1, start=False, decks=decks)
        for decks in ("own", "placeholder")
    )
    assert (count(own), count(plain)) == (50, 0)
    plain.moderator.patch(plain.path, settings={"decks": "own"})
    run("remove")
    later = new_table("fellowship", players=1, start=False, decks="own")
    assert (count(own), count(plain), count(later)) == (50, 50, 0)


def test_a_missing_database_is_asked_for_before_the_list(new_table):
    table = new_table("fellowship", players=1, start=False, decks="own")
    table.moderator.post(f"{table.path}/seats")
    page = table.moderator.page(f"{table.path}/deck")
    assert page.index(f'action="{table.path}/cards"') < page.index(f'action="{table.path}/deck"')


def test_a_spreadsheets_list_is_played_with_and_a_stray_count_is_refused(table):
    ana, text = table.players[0], re.sub(r"(?m)^3 Gandalf.*", "Gandalf;3", GCCG)
    assert text != GCCG
    unclear = text.replace("Gandalf;3", "Gandalf;3;Hero")
    [error] = ana.post(f"{table.path}/deck", text=unclear, expect=422).json()["errors"]
    assert error["text"] == "Gandalf;3;Hero"
    ana.post(f"{table.path}/deck", text=text)
    table.time_out()
    assert table.read(ana)["me"]["cards"].count("gandalf") == 3
