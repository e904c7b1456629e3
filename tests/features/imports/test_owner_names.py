"""An owner's name may look like a territory, a number or a heading. Model-written."""

import pytest

from app.engine import Refused
from app.features.imports.openings import from_table
from tests.features.imports.test_table_parser import RULES, position, read


def owners(text):
    held = read(text)["territories"].items()
    return {place: keys["owner"] for place, keys in held if keys.get("owner")}


@pytest.mark.parametrize("separator", [",", "\t", "  ", " | "])
@pytest.mark.parametrize("name", ["Peru", "China", "India 2", "Chile (BR)", "007", "Ana Maria"])
def test_three_columns_without_headings(name, separator):
    text = f"peru,{name},3\nchina,Bia,3".replace(",", separator)
    assert owners(text) == {"peru": name, "china": "Bia"}


def test_every_player_is_named_after_a_territory():
    assert owners("peru,Peru,3\nchina,Brasil,3") == {"peru": "Peru", "china": "Brasil"}


@pytest.mark.parametrize("separator", [",", "\t", "  "])
@pytest.mark.parametrize("name", ["Ana", "Peru", "Dr. No", "[TAG]Ana", "🎲"])
def test_two_columns_without_headings(name, separator):
    text = f"brasil,{name}\nchina,Bia".replace(",", separator)
    assert owners(text) == {"brasil": name, "china": "Bia"}


def test_a_tab_sets_off_a_name_of_two_words():
    assert owners("Ana Maria\tBrasil\t4\nBia\tChina\t5") == {"brasil": "Ana Maria", "china": "Bia"}


def test_a_misspelt_territory_further_down_a_list_is_no_owner():
    with pytest.raises(Refused):
        read("Ana\nMexico\nBrasil, Preu\nBia\nChina, India")


def test_a_player_called_round_does_not_set_the_turn():
    text = "territory,owner\nbrasil,Round\nchina,Bia\nplayer,points\nRound,2\nBia,1"
    found = position(from_table(text, RULES))
    assert (found["turn"], found["seats"]["Round"]["war_points"]) == (1, 2)
