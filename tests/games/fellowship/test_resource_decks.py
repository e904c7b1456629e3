import pytest

from app.engine import Speaker
from app.games import bind
from app.games.fellowship.cards import face
from app.games.fellowship.decks import checking
from app.games.fellowship.sides import FALLEN, HERO, MINION, SIDES


def _card(name, kind, alignment, *tags, **numbers):
    return {"name": name, "type": kind, "alignment": alignment, "tags": list(tags), **numbers}


CARDS = [
    _card("Rope", "resource", "hero"),
    _card("Whip", "resource", "minion"),
    _card("Crown", "resource", "dual", "unique"),
    _card("Cleaver", "resource", "minion", "item", item="major"),
    _card("Pin", "resource", "hero", "item", item="minor"),
    _card("Gem", "resource", "hero", "item", item="minor", keywords=["hoard-item"]),
    _card("The One Ring", "resource", "hero", "item"),
    _card("Mill", "resource", "stage", stage_points=1),
    _card("Staff", "resource", "dual", specific="grey"),
    _card("Spy", "character", "minion", "agent", mind=6),
    _card("Sneak", "character", "minion", "agent", mind=7),
    *(
        _card(name, "character", "hero", "unique", avatar=True)
        for name in ("Grey", "Blue", "Brown")
    ),
    *(_card(f"Guard {x}", "character", "hero", mind=1) for x in "ABCDEF"),
    *(_card(f"Lord {x}", "character", "hero", mind=9) for x in "ABC"),
]
LIBRARY = bind("fellowship", {"cards": CARDS}).settings.library


def check(side, pool="", deck="", last=""):
    """Our placeholder list, with another pool and further lines."""
    usual = checking.placeholder_text(side, True)
    text = f"[pool]\n{pool}\n{usual[usual.index('[resources]') :]}\n[deck]\n{deck}\n{last}"
    decks, faults = checking.check(text.replace(";", "\n"), side, LIBRARY, True)
    return decks, [Speaker().say(fault.reason) for fault in faults]


@pytest.mark.parametrize(
    ("line", "sides"),
    {
        "2 Rope": {HERO, FALLEN},
        "3 Rope": {HERO},
        "9 Rope": set(),
        "2 Whip": {MINION, FALLEN},
        "1 Crown": set(SIDES),
        "3 Crown": set(),
        "1 Cleaver": set(SIDES),
        "3 Mill": {FALLEN},
        "1 Grey": {HERO},
        "1 Staff": set(),
        "1 Staff;1 Grey": {HERO},
        "1 The One Ring": set(),
    }.items(),
)
def test_who_may_put_a_card_in_a_resource_deck(line, sides):
    assert {side for side in SIDES if not check(side, deck=line)[1]} == sides


@pytest.mark.parametrize(
    ("side", "parts", "fault"),
    [
        (
            HERO,
            {"pool": "2 Pin", "deck": "1 Pin;[sideboard];1 Pin"},
            "copies of Pin: the limit is 3",
        ),
        (HERO, {"deck": "2 Grey"}, "Avatars in the deck: the limit is 3, not 4."),
        (HERO, {"deck": "3 Guard A;3 Guard B;3 Guard C"}, "the limit is 10, not 11."),
        (MINION, {"deck": "3 Spy;3 Sneak"}, "Total mind of agents: the limit is 36, not 43."),
        (HERO, {"pool": "3 Pin"}, "Starting items: the limit is 2, not 3."),
        (HERO, {"pool": "1 Gem"}, "Gem cannot start in play."),
        (HERO, {"pool": "1 Cleaver"}, "Cleaver cannot start in play."),
        (FALLEN, {"pool": "2 Mill"}, "must total 3 stage points, not 2."),
        (HERO, {"pool": "Guard A;Pin", "last": "[bearers];Pin > Grey"}, "Grey is not in your"),
        (HERO, {"pool": "Guard A;Pin", "last": "[bearers];2 Pin > Guard A"}, "Pin is not among"),
        (HERO, {"last": "[bearers];Pin"}, "Write the item"),
    ],
)
def test_a_limit_is_named(side, parts, fault):
    [found] = check(side, **parts)[1]
    assert fault in found


def test_the_sizes_of_deck_and_sideboards_and_the_avatars_names():
    spare = "\n".join(f"3 Spare {x}" for x in "ABCDEFGHIJ")
    text = f"[resources]\n3 Rope\n[sideboard]\n{spare}\n[anti-FW]\n3 Extra"

    def faults(text, library):
        return " ".join(
            Speaker().say(f.reason) for f in checking.check(text, HERO, library, True)[1]
        )

    without = bind("fellowship").settings.library
    assert "30 to 50 resources, not 3." in faults(text, without)
    assert "Sideboard" not in faults(text, without)
    assert "Sideboard: the limit is 30, not 33." in faults(text.replace("[anti-FW]", ""), without)
    assert "two different avatars" in faults("Grey\nBlue\nBrown", LIBRARY)


def test_the_first_five_characters_within_20_mind_start_and_bear_the_chosen_items():
    pool = "Lord A;Lord B;Lord C;Guard A;Guard B;Guard C;2 Pin"
    decks, faults = check(HERO, pool, last="[bearers];Pin > lord b")
    names = [face(card).name for card in decks.pool]
    assert not faults and names == ["Lord A", "Lord B", "Pin", "Guard A", "Guard B", "Pin"]
    assert [face(card).name for card in decks.deck[-2:]] == ["Lord C", "Guard C"]
    assert len(check(HERO, ";".join(f"Guard {x}" for x in "ABCDEF"))[0].pool) == 5
