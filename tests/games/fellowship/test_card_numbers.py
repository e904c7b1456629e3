"""The invented cards here use the fields and turns of phrase that the reader knows."""

import json
import os
from pathlib import Path

import pytest

from app.engine import Speaker
from app.engine.cards import with_signs
from app.games import bind, bind_stored
from app.games.fellowship.base_values import values
from app.games.fellowship.decks import checking, symbols
from app.games.fellowship.decks.library import Library
from app.games.fellowship.presenter.faces import RACE_NAMES
from app.games.fellowship.presenter.signs import SIGNS
from app.games.fellowship.sides import FALLEN, HERO, MINION
from app.orders import decode

CARDS = os.environ.get("WARPOST_TEST_MECCG_CARDS")
DECKS = os.environ.get("WARPOST_TEST_MECCG_DECKS")


def numbers(kind, text="", **attributes):
    card = {"name": "Thing", "type": kind, "attributes": attributes, "text": {"en": text}}
    [entry] = bind("fellowship", {"cards": {"X": {"cards": {"X-1": card}}}}).settings.cards
    return (entry.stats or entry.site).model_dump(mode="json")


def test_a_character():
    text = "Discard on a body check result of 6 or 7. -2 to all corruption checks."
    fields = {"prowess": "4", "body": "7", "race": "Dúnadan", "skills": "Scout/Sage"}
    assert numbers("Character", text, homeSite={"en": "Dale, Dimrill Dale"}, **fields) == {
        "prowess": 4, "body": 7, "races": ["dunadan"], "skills": ["scout", "sage"],
        "home_sites": ["dale", "dimrill-dale"], "check_modifier": -2, "discard_on": [6, 7],
    }  # fmt: skip
    anywhere = numbers("Character", homeSite={"en": "Any site in Khand"})
    assert anywhere == {"home_sites": ["variag-camp"], "home_is_named": False}


def test_a_creature():
    fields = {"strikes": "1/each", "prowess": "8", "body": "-", "marshallingPoints": "2*"}
    found = numbers(
        "Hazard", "Detainment against hero and covert companies.", subtype="Creature",
        race="Wolves,Men", playable="{w}{w}{s}{R}", **fields,
    )  # fmt: skip
    assert (found["keying"], found["points"], found["starred"]) == (["ww", "s", "R"], 2, True)
    assert found["attack"] == {
        "prowess": 8, "each": "character", "races": ["wolf", "man"], "detains": ["hero", "covert"]
    }  # fmt: skip


def test_an_item_gives_only_the_bonuses_that_have_no_condition():
    text = (
        "Weapon. Warrior only: +1 to prowess to a maximum of 6 (+5 to a maximum of 7 against"
        " Trolls); +3 body against Wolves. Tap it for +4 prowess."
    )
    found = numbers(
        "Resource", text, subtype="Major Item", corruption="2 (3)", marshallingPoints="(2)"
    )
    assert (found["item"], found["gear"], found["corruption"]) == ("major", "weapon", 2)
    assert "points" not in found and found["bonuses"] == [
        {"stat": "prowess", "amount": 1, "maximum": 6, "skill": "warrior"},
        {"stat": "prowess", "amount": 5, "maximum": 7, "skill": "warrior", "against": ["troll"]},
    ]


def test_a_faction_and_an_ally():
    text = (
        "Playable at Bree or Edoras if the influence check is greater than 12."
        " Standard Modifications: Elves (+3), Reed Cutters (-1), if it rains (+2)."
    )
    assert numbers("Resource", text, subtype="Faction") == {
        "playable_at": ["bree", "edoras"],
        "influence_needed": 12,
        "influence_modifiers": {"elf": 3, "reedcutters": -1},
    }
    assert numbers("Resource", "Playable at any Free-hold with a mill.", subtype="Ally") == {}


def test_a_site():
    attacks = (
        "(1st) Men - each character faces 1 strike with 4 prowess (detainment against covert"
        " company); (2nd) Elves - 5 strikes with 11 prowess (against overt company only)"
    )
    found = numbers(
        "Site", "Site Path From Lórien: {b}{w}", siteType="{B}", haven="Carn Dûm",
        sitePath="{s}{w}", playable="Information, Items (gold ring)", autoAttack=attacks,
    )  # fmt: skip
    assert found == {
        "type": "border-hold", "haven": "carn-dum", "path": "sw", "haven_paths": {"lorien": "bw"},
        "playable": ["information", "gold-ring"],
        "attacks": [
            {"prowess": 4, "each": "character", "races": ["man"], "detains": ["covert"]},
            {"prowess": 11, "strikes": 5, "races": ["elf"], "only_against": "overt"},
        ],
    }  # fmt: skip


def test_a_stored_database_without_numbers_opens_with_the_base_rules_off():
    old = {"cards": [{"id": "TW-1", "name": "Frodo", "type": "character", "mind": 5}]}
    settings = bind_stored("fellowship", old).settings
    assert not settings.base_rules and settings.numbers.find("Frodo {character TW-1}") is None


def test_one_weapon_counts_within_its_maximum_and_numbers_are_not_saved():
    game = bind("fellowship")
    borne = [{"card": card, "on": "pathfinder"} for card in ("old-blade", "captains-axe")]
    position = {"companies": {"ring": {"site": "bree", "members": ["pathfinder", *borne]}}}
    saved = game.dump(game.from_position(position, "ABC", None))
    table = game.load(saved)
    fighter = table.piece("pathfinder")
    assert "numbers" not in saved and values.corruption_points(table, fighter).total == 4
    assert values.prowess(table, fighter).total == 9
    against_orcs = values.prowess(table, fighter, ["orc"]).text(game.names.label)
    assert Speaker().say(against_orcs) == "6 (prowess) + 4 (Captain's axe)"


@pytest.fixture(scope="module")
def real():
    if not CARDS:
        pytest.skip("WARPOST_TEST_MECCG_CARDS names no card database")
    return bind("fellowship", {"cards": json.loads(Path(CARDS).read_bytes())}).settings


def test_the_real_database_gives_most_of_its_numbers(real):
    cards = [entry.stats for entry in real.cards if entry.stats]
    sites = [entry.site for entry in real.cards if entry.site]
    least = [
        (cards, "home_sites", 190), (cards, "check_modifier", 38), (cards, "discard_on", 40),
        (cards, "attack", 158), (cards, "keying", 120), (cards, "influence_needed", 97),
        (cards, "playable_at", 140), (cards, "bonuses", 45), (sites, "path", 166),
        (sites, "attacks", 168), (sites, "opponent_attacks", 30), (sites, "no_detainment", 17),
    ]  # fmt: skip
    for records, name, n in least:
        assert sum(bool(getattr(each, name)) for each in records) >= n, name
    [orcs] = real.numbers.site("moria", HERO).attacks
    assert (orcs.strikes, orcs.prowess, orcs.races) == (4, 7, ("orc",))
    assert real.numbers.site("dol-guldur", MINION).haven_paths["carn-dum"] == "sdbd"


def test_every_real_race_has_a_translated_name(real):
    stats = [entry.stats for entry in real.cards if entry.stats]
    attacks = [each.attack for each in stats if each.attack]
    assert {race for each in [*stats, *attacks] for race in each.races} - set(RACE_NAMES) == set()


def test_every_real_symbol_is_drawn(real):
    for text in (text for entry in real.cards for text in entry.text.values()):
        parts = with_signs(symbols.for_drawing(text), SIGNS)
        rest = "".join(part for part in parts if isinstance(part, str)).replace("[*]", "")
        assert not set(rest) & set("[]{}"), text


@pytest.mark.skipif(not DECKS, reason="WARPOST_TEST_MECCG_DECKS names no folder of lists")
def test_real_lists_have_no_unknown_heading_or_site(real, monkeypatch):
    monkeypatch.setattr(checking, "MOST_FAULTS", 500)
    files = [path for path in Path(DECKS).rglob("*") if path.is_file()]
    assert files
    for path in files:
        for library in (real.library, Library([])):
            faults = checking.check(decode(path.read_bytes()), FALLEN, library, True)[1]
            said = " ".join(Speaker().say(fault.reason) for fault in faults)
            assert "known heading" not in said and "known site" not in said, path.name
