"""Other programs' maps, from the upload to the end of a game."""

import html
import json
import re
import subprocess
import sys
from collections import Counter

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from app.cli import cli
from app.games import bind
from app.kit.map_files import Choices
from app.kit.map_files.convert import convert
from app.orders import read_text
from app.referee.cases import differences, load_case, play_case
from app.referee.sample_deal import names_in
from tests.support.bot_games import play_phases
from tests.support.browsers import assert_usable
from tests.support.map_files import (
    CONQUEST,
    DOMINATION,
    domination_zip,
    feature,
    geojson,
    index_picture,
    square,
)

SKIRMISH = "risk-got-skirmish"


def hidden(page, name):
    return html.unescape(re.search(f'type="hidden" name="{name}" value="(.*?)"', page)[1])


def test_the_api_makes_a_board_of_any_text(person):
    ana = person("Ana")
    for text in (CONQUEST, DOMINATION, geojson()):
        answer = ana.post("/maps/preview", text=text).json()
        assert (answer["territories"], answer["regions"]) == (12, 2)
        assert answer["svg"].count('data-kind="territory"') == 12
    assert (answer["name_property"], answer["properties"][:2]) == ("name", ["name", "id"])
    again = ana.post("/maps/preview", text=json.dumps(answer["board"])).json()
    assert again["board"] == answer["board"] and again["repairs"] == []
    for body, cause in [
        ({"text": CONQUEST + "Skerry"}, "Line 22"),
        ({"text": "hello"}, "not a map"),
        ({}, "either board or text"),
        ({"text": CONQUEST, "game": "war-got"}, "plays in Forum War"),
    ]:
        assert cause in ana.post("/maps/preview", expect=422, **body).json()["detail"]
    assert "4 MB" in ana.post("/maps/preview", expect=413, text=" " * 4_000_001).text


def test_the_server_loads_no_geometry():
    code = "import sys, app.main, app.features.installed; sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("game", ["forum-war", SKIRMISH])
def test_a_game_on_a_zip_is_played_to_its_end_exported_and_verified(new_table, game, tmp_path):
    board = convert(domination_zip(), Choices()).board
    table = new_table(game, 3, board=board)
    mod = table.moderator
    assert "Shires, by The Warpost project" in mod.page(f"{table.path}/rules")
    play_phases(table, 200)
    assert table.read()["winners"] and len(table.read()["territories"]) == 12
    text = mod.get(f"{table.path}/phases/2/case.toml").text
    case = load_case(text)
    assert case.expect and list(differences(case.expect, play_case(case))) == []
    assert text.count("\n") < 2000
    record = mod.get(f"{table.path}/export", format="record").content
    (tmp_path / "record.json").write_bytes(record)
    assert CliRunner().invoke(cli, ["verify", str(tmp_path / "record.json")]).exit_code == 0


def test_skirmish_deals_the_symbols_evenly_and_seats_those_who_fit():
    board = convert(CONQUEST.encode(), Choices()).board
    rules = bind(SKIRMISH, {"map": board})
    assert set(Counter(each.card for each in rules.board("own").territories).values()) == {4}
    assert not rules.seats_fault(6) and rules.seats_fault(7)


def test_a_file_is_previewed_before_it_is_used_and_its_names_stay_text(new_table):
    table = new_table(players=0, start=False, seats=2)
    mod, path = table.moderator, f"{table.path}/setup/board/file"
    text = CONQUEST.replace("Moor", "<i>Moor").replace("The Warpost", "<i>") + "<i>Rock,0,0,<i>"
    page = mod.submit(path, files={"file": ("a.map", text.encode("cp1252"))})
    assert "&lt;i&gt;Rock" in page and "<i>" not in page and "Sea routes join" in page
    assert mod.get(f"{table.path}/settings").json()["board"]["id"] == "world"
    file = mod.submit(path, text=hidden(page, "text"), download="")
    mod.submit(path, files={"file": ("board.json", file.encode())})
    settings = mod.get(f"{table.path}/settings").json()
    assert len(settings["board"]["territories"]) == 13 and settings["objectives"][0]["count"] == 8
    rules = mod.page(f"{table.path}/rules")
    assert "by &lt;i&gt; project" in rules and "<i>" not in rules


def test_a_map_that_is_too_large_offers_its_other_properties(new_table):
    table = new_table(players=0, start=False)
    mod, path = table.moderator, f"{table.path}/setup/board/file"
    more = (
        feature(f"Plot{n}", [square(10 + n / 50, 0.98, 0.02)], code="Strip") for n in range(150)
    )
    page = mod.submit(path, 422, files={"file": ("a", geojson(*more).encode())})
    assert "162 territories" in page
    chosen = {"name_property": "code", "region_property": "", "preview": ""}
    assert "Territories: 13." in mod.submit(path, upload=hidden(page, "upload"), **chosen)
    assert "no longer kept" in mod.submit(path, 422, upload="0" * 64, **chosen)


def test_a_wrong_file_is_named_and_pasted_text_is_kept(new_table):
    table = new_table(players=0, start=False)
    mod, path = table.moderator, f"{table.path}/setup/board/file"
    for data, cause in [
        (index_picture(), "This is a picture"),
        (b"", "the file is empty"),
        ("\r\n".encode("utf-16"), "the file is empty"),
        (b"\n<!DOCTYPE html><style>a {}</style>", "This is a web page"),
        (b'<?xml version="1.0"?><kml>', "This is KML"),
        (b"%PDF-1.4\0", "not a map"),
    ]:
        assert cause in mod.submit(path, 422, files={"file": ("a.map", data)})
    assert "Skerry</textarea>" in mod.submit(path, 422, text=CONQUEST + "Skerry")


def test_the_address_of_a_preview_can_be_opened_again(new_table):
    table = new_table(players=0, start=False)
    assert "Upload a map" in table.moderator.page(f"{table.path}/setup/board/file")


def test_unused_bonuses_are_told_beside_the_map_and_not_on_every_tab(new_table):
    table = new_table(players=0, start=False, seats=2)
    mod, told = table.moderator, "Forum War pays no bonus"
    board = convert(CONQUEST.encode(), Choices()).board
    assert told in mod.patch(table.path, settings={"board": board}).json()["warnings"][0]
    assert told in mod.page(f"{table.path}/setup/board") and told not in mod.page(table.path)
    assert mod.submit(f"{table.path}/setup/board/file", text=CONQUEST).count(told) == 1


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("I attack Fen inf. from St. Ives with 3", ["St. Ives > Fen inf."]),
        ("Ataco Lea/Mead com 3 de westward ho!", ["Westward Ho! > Lea/Mead"]),
        ("From Westward Ho! attack lea / mead with 3.", ["Westward Ho! > Lea/Mead"]),
        (
            "With 3 from St. Ives I attack Fen inf. Attack Lea/Mead from Fen inf. with 3",
            ["St. Ives > Fen inf.", "Fen inf. > Lea/Mead"],
        ),
        ("I will not attack Fen inf. from St. Ives with 3", []),
    ],
)
def test_the_signs_in_a_name_do_not_end_a_sentence(text, orders):
    names = {"Moor": "St. Ives", "Fen": "Fen inf.", "Vale": "Lea/Mead", "Cape": "Westward Ho!"}
    file = re.sub("|".join(names), lambda found: names[found[0]], CONQUEST)
    rules = bind("forum-war", {"board": convert(file.encode(), Choices()).board})
    lexicon = names_in(rules)
    label = {key: name.label for key, name in lexicon["territory"].names.items()}
    read = [each.action for each in read_text(rules, text, lexicon) if each.action]
    assert [f"{label[each.source]} > {label[each.target]}" for each in read] == orders
    assert all(each.armies == 3 for each in read)


def test_other_boards_say_where_such_a_map_belongs(new_table):
    table = new_table(SKIRMISH, players=0, start=False)
    assert "Own map" in table.moderator.submit(f"{table.path}/setup/essos/file", 422, text=CONQUEST)


@pytest.mark.parametrize(
    ("game", "chip", "width"), [("forum-war", "Board", 1280), (SKIRMISH, "Own map", 360)]
)
def test_a_moderator_uploads_chooses_and_takes_a_map(new_table, open_page, game, chip, width):
    table = new_table(game, players=0, start=False, seats=3)
    page = open_page(f"{table.path}/setup", table.moderator, width)
    page.get_by_role("button", name=chip, exact=True).click()
    file = {"name": "a.geojson", "mimeType": "text/plain", "buffer": geojson().encode()}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_role("button", name="Preview", exact=True).click()
    page.get_by_label("Names come from").select_option("code")
    page.get_by_role("button", name="Preview again").click()
    expect(page.locator(".sample")).to_contain_text("X11")
    page.get_by_label("Enlarge").check()
    assert page.locator(".sample svg").first.bounding_box()["width"] > 1500
    assert_usable(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the board file").click()
    assert json.loads(download.value.path().read_bytes())["territories"][0]["name"] == "X0"
    # A choice that was not previewed is shown first, and never dropped.
    page.get_by_label("Names come from").select_option("name")
    page.get_by_role("button", name="Use this map").click()
    expect(page.locator(".sample")).to_contain_text("Combe", timeout=30_000)
    page.get_by_role("button", name="Use this map").click()
    expect(page.get_by_text("The map now: Shires")).to_be_visible()
