"""What a newcomer types and reads: "play" for a hazard, long names and symbols."""

from pathlib import Path

import pytest

from app.games.fellowship.decks import symbols
from app.games.fellowship.presenter import report
from app.referee.inputs import Act
from app.server.web.hyphens import hyphenated
from scripts.phrase_positions import writer_in
from scripts.phrase_sets import load


@pytest.mark.parametrize("rest", ["wild-dogs-c", "dread-b on archer", "raiders-a on archer"])
def test_playing_a_hazard_does_what_the_hazard_order_does(rest):
    phrases, states = load(Path("tests/orders/phrases/hard_fellowship.toml")), []
    for verb in ("play", "hazard"):
        who = writer_in(phrases, "hazards")
        who.match.step(Act(who.seat, *who.send(f"{verb} {rest}")))
        states.append(who.match.state)
    assert states[0] == states[1]
    assert states[0].encounter.used == 1


def test_only_a_word_too_long_for_a_small_card_gets_soft_hyphens():
    broken = hyphenated("Lugarteniente de Rivendell", 9)
    assert broken.replace("\N{SOFT HYPHEN}", "-") == "Lugar-te-niente de Rivendell"


@pytest.mark.parametrize(
    ("stored", "drawn", "spelt"),
    [
        ("Woods [{w}] only", "Woods {w} only", "Woods only"),
        ("two [{w} {w}] or {w}", "two {w} {w} or {w}", "two (Wood, Wood) or Wood"),
        ("Ruins [r], star [*] [πp]", "Ruins {R}, star [*]", "Ruins, star [*]"),
    ],
)
def test_a_symbol_is_drawn_or_spelt_and_leaves_no_brackets(stored, drawn, spelt):
    assert symbols.for_drawing(stored) == drawn
    assert symbols.in_words(stored, {"{w}": "Wood"}) == spelt


def test_the_log_says_where_a_set_aside_card_came_from():
    for kind in ("staked", "stake-returned", "stake-lost"):
        assert "hand" in report._SENTENCES[kind] and "set aside" in report._SENTENCES[kind]
