"""Lists from spreadsheets and forum posts give the right cards, or a fault that names the line."""

import pytest

from app.features.fellowship_decks.list_text import rewritten, stray_numbers
from app.games.fellowship.decks.reading import read
from app.orders import decode
from tests.games.fellowship.samples import LISTS


def cards(text):
    text = rewritten(text)
    listed, faults = read(text)
    assert not faults and not stray_numbers(text)
    return [(card.count, card.name) for card in listed]


@pytest.mark.parametrize(
    "text",
    [
        *("Old Ford,3", "Old Ford\t3", "Old Ford;3;", '"Old Ford","3"', '"3","Old Ford"'),
        *("Old Ford (3)", "Old Ford (x3)", "Old Ford: 3", "- Old Ford - 3", "Old Ford 3x"),
        *("(3) Old Ford", "x3 Old Ford", "Count,Name\n3,Old Ford", "3 Old Ford\nTotal: 3"),
        "[code]\n[b][color=red]Hazards (3)[/color][/b]\n[list][*]3 Old Ford[/list]\n[/code]",
        "My deck (2)\nPerigos (3):\n3 Old Ford",
    ],
)
def test_a_count_wherever_it_stands(text):
    assert cards(text) == [(3, "Old Ford")]


def test_a_numbered_list_has_no_counts():
    text = "1. Ford\n2. 2x Hill\n3. Mill (3)\n4. Well\nPool\n1) Cook"
    assert cards(text) == [(1, "Ford"), (2, "Hill"), (3, "Mill"), (1, "Well"), (1, "Cook")]


@pytest.mark.parametrize("line", ["3. Ford", "3 Ford, 2 Hill", "Ford,3,Hero", "Tricks:"])
def test_what_is_unclear_is_a_fault(line):
    text = rewritten(f"2 Mill\n{line}")
    assert [fault.line for fault in read(text)[1] + stray_numbers(text)] == [2]


def test_other_programs_lists_stay_as_they_are():
    for text in [*(decode(path.read_bytes()) for path in LISTS.iterdir()), "1 Ford [B]|2 Hill"]:
        assert rewritten(text) == text and not stray_numbers(text)
