"""Domination's and Conquest's files."""

import random
import re

import numpy as np
import pytest
from PIL import Image

from app.kit.drawing.making import drawing_from_board, mismatches
from app.kit.own_board import OwnBoard
from tests.kit.map_files.converting import BORDERS, Converted
from tests.support.map_files import CONQUEST, DOMINATION, domination_zip, saved, zipped

BOTH = pytest.mark.parametrize("text", [CONQUEST, DOMINATION], ids=["conquest", "domination"])


@BOTH
def test_a_file_gives_its_names_borders_bonuses_and_author(text):
    made = Converted(text)
    assert made.borders == BORDERS and made.bonuses == {"West": 2, "East": 5}
    assert (made.board["name"], made.board["author"]) == ("Shires", "The Warpost project")
    land = made.lands["São Brás"]
    assert (land["id"], land["region"], land["at"]) == ("sao-bras", "east", [160, 40])
    assert len(made.result.repairs) == (text is DOMINATION)


@BOTH
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("latin-1"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n") + "\x1a",
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n  ").replace(",", " , ").replace(" ", " \t"),
        lambda text: text.replace("ã", "a\u0303").replace(" ", "\xa0"),
        lambda text: re.sub(r"\[.*\]", lambda found: found[0].upper(), text),
        lambda text: text.replace(",Vale", ",VALE,vale,"),
        lambda text: f"[code]\n{text}[/code]",
        lambda text: f"```\n{text}```",
    ],
)
def test_the_way_that_it_was_saved_makes_no_difference(text, save):
    assert Converted(save(text)).board == Converted(text).board


def test_a_zip_gives_the_real_shapes():
    made = Converted(domination_zip())
    assert made.borders == BORDERS and made.repairs == ""
    assert made.shape("Cape").area / made.shape("Moor").area == pytest.approx(2, abs=0.1)
    assert made.shape("Moor").centroid.y < made.shape("Fen").centroid.y
    drawing = drawing_from_board(made.board)
    assert drawing.lanes == [] and mismatches(drawing, OwnBoard(**made.board).borders) == {}


def test_what_a_zip_lacks_is_invented():
    assert "lacks are drawn round: Ness." in Converted(domination_zip(11)).repairs
    for data in (domination_zip(3), zipped({"a.map": DOMINATION})):
        made = Converted(data)
        assert "shapes are invented" in made.repairs and "at" in made.lands["Moor"]


def test_borders_and_regions_are_repaired_and_each_repair_is_told():
    text = CONQUEST.replace("West,Vale,Fen", "West,Vale,Fen,Moor,Dale").replace("=5", "=-1\nVoid=1")
    made = Converted(text + "Skerry,400,160,Sea\nRock,40,300,\nReef,100,300,Rock")
    assert made.borders["Dale"] == BORDERS["Dale"] | {"Moor"}
    assert made.borders["Skerry"] == {"Ness"} and made.borders["Rock"] == {"Reef", "Ley"}
    assert made.lands["Reef"]["region"] == "west"
    assert made.bonuses == {"West": 2, "East": 0, "Sea": 1}
    for told in ("Moor → Dale", "Ness – Skerry", "added: Sea", "out: Void", "Rock and Reef", "100"):
        assert told in made.repairs


def test_a_map_without_regions_or_positions_gets_them():
    text = re.sub(r"(?m)^(\d+ \D+) \d \d+ \d+$", r"\1 0 0 0", DOMINATION)
    made = Converted(text)
    assert list(made.bonuses) == ["Region A", "Region B"] and made.borders == BORDERS
    assert made.board["regions"][0]["names"]["it"] == "Regione A"
    assert drawing_from_board(made.board).lanes == []


def test_every_name_can_be_told_apart_in_an_order():
    text = DOMINATION
    for old, new in [("Vale", "MOOR"), ("Cape", "12"), ("Fen", "Москва"), ("Dale", "Lea/Mead")]:
        text = text.replace(old, new)
    made = Converted(text.replace("Holt", "moskva").replace("Ley", "<b>\x07"))
    assert list(made.lands)[:5] == ["Moor", "MOOR 2", "São Brás", "T12", "Москва"]
    names = OwnBoard(**made.board).lexicon["territory"]
    assert all(names.named(name) == [each["id"]] for name, each in made.lands.items())
    assert names.named("Mead") == ["lea-mead"]


@pytest.mark.parametrize(
    ("comment", "author"),
    [
        ("; map: a.map, by Warpost Project", "Warpost Project"),
        ("; Warpost Project - maps@example.org", "Warpost Project"),
        ("; Author: warpost", "warpost"),
        ("; map made with the map maker", None),
        ("; Risk Map\n; the lakes are crossed by boat", None),
    ],
)
def test_the_author_is_found_in_a_comment(comment, author):
    assert Converted(comment + DOMINATION[DOMINATION.index("\n") :]).board.get("author") == author


def test_borders_that_stop_early_are_told_first_and_a_slip_is_not_called_a_cut():
    made = Converted(DOMINATION.partition("\n11 7")[0])
    assert made.repairs.startswith("The borders end at line 36, without those of Combe and Ness.")
    assert "cut off:" not in Converted(DOMINATION.partition("\n12 8")[0]).repairs
    assert "cut off" not in Converted(CONQUEST.replace(",Vale,Fen", ",Vail,Fen")).fault


def with_picture(data):
    return zipped({"a.map": DOMINATION, "shires_map.gif": data})


NOISE = Image.fromarray(np.random.RandomState(0).randint(1, 13, (700, 700), np.uint8))
BAD_FILES = [
    (CONQUEST.replace(",Vale,Fen", ",Vail,Fen"), "Line 10: The neighbour “Vail” is not"),
    (CONQUEST.replace("Moor,40", "Moor,x"), "Line 10: “x” is not a whole number"),
    (CONQUEST.replace("West=2", "West"), "Line 6: This should look like “Mainland=3”"),
    (CONQUEST + "MOOR,1,1,West", "Line 22: “MOOR” is given too often"),
    (CONQUEST + "Skerry", "Line 22: This should look like"),
    (CONQUEST + "a,1,1,West\n" * 139, "Line 160: This map has 151 territories"),
    (CONQUEST + "".join(f"a{n},{n},1,r{n}\n" for n in range(39)), "has 41 regions"),
    (CONQUEST + "\n" * 10_000, "10000 lines"),
    (CONQUEST + "a," * 6000, "Line 22 is longer"),
    ("[Map]\nauthor=x", "nothing under [Territories]"),
    (DOMINATION.replace("\n1 2 5", "\n1 2 13"), "Line 27: The neighbour “13” is not"),
    (DOMINATION.replace("2 Vale", "1 Vale"), "Line 14: “1” is given too often"),
    (DOMINATION.replace("West 2", "West"), "Line 9: This should look like"),
    (DOMINATION.partition("[borders]")[0], "nothing under [borders]. The file may be cut off"),
    (DOMINATION.partition(" 2 220 40")[0], "80”. The file may be cut off"),
    (CONQUEST.partition("\nLey,")[0] + "\n", "of this map. The file may be cut off"),
    (zipped({"a.dbf": "", "a.SHP": ""}), "This is Shapefile. Save it as GeoJSON"),
    (domination_zip()[:-30], "zip is damaged"),
    (zipped({"a.txt": ""}), "no .map file"),
    (zipped({"a.map": "", "b.map": ""}), "several maps: a.map and b.map"),
    (zipped({"a.map": " " * 4_000_001}), "a file is 4 MB"),
    (zipped({"a.map": "hello"}), "not a map that Warpost reads"),
    (zipped({"a.map": " " * 20_000_001}), "20 MB in all"),
    (zipped(dict.fromkeys(map(str, range(201)), "")), "200 files"),
    (with_picture(b"GIF89a"), "shires_map.gif cannot be read"),
    (with_picture(saved(Image.new("1", (3001, 3000)), "PNG")), "more than 9 million pixels"),
    (with_picture(saved(NOISE, "BMP")), "too much detail"),
]


@pytest.mark.parametrize(("data", "cause"), BAD_FILES, ids=[cause for _, cause in BAD_FILES])
def test_a_bad_file_is_refused_with_its_line_and_cause(data, cause):
    assert cause in Converted(data).fault


@pytest.mark.parametrize(
    "data", [CONQUEST.encode(), DOMINATION.encode(), domination_zip()], ids=len
)
def test_a_damaged_file_gives_a_sound_board_or_a_reason(data):
    dice = random.Random(1)
    for _ in range(40):
        at = dice.randrange(len(data))
        junk = dice.choice([b"", b",", b"\n", b" 0", b"-", b"[", b"\xff", b"\0", b"=", b"9" * 30])
        made = Converted(data[:at] + junk + data[at + dice.choice([1, 1, 9]) :])
        assert made.fault or OwnBoard(**made.board).borders
