"""A moderator's settings, boards and positions: taken, or refused with the cause."""

import pytest

from app.engine import PUBLIC, Effects, Refused, Speaker
from app.games import bind, bind_stored
from app.referee.case_file import case_text, load_case
from tests.games.forum_war.support import PLAYERS, TERRITORIES, Scenario


def board(*links, **keys):
    """A board of one-letter territories, from its borders."""
    ids = sorted(set("".join(links)))
    territories = [
        {
            "id": here,
            "name": f"<{here}>",
            "region": "land",
            "borders": [link.replace(here, "") for link in links if here in link],
            "at": [index * 100, index % 2 * 80],
        }
        for index, here in enumerate(ids)
    ]
    regions = [{"id": "land", "name": "Land"}]
    return {"id": "own", "name": "Own", "regions": regions, "territories": territories} | keys


def changed(source, **keys):
    return source | {"territories": [source["territories"][0] | keys, *source["territories"][1:]]}


LINE = board("ab", "bc", "cd", "de", "ef")
CARD = {"id": "x", "price": 1, "side": "attack", "effect": "win-ties"}


@pytest.fixture(scope="module")
def line():
    return bind("forum-war", {"board": LINE})


def test_phase_lengths():
    lengths = bind("forum-war", {"setup": "2h"}).settings.lengths()
    assert lengths == {"setup": "2h", "day": "48h", "night": "24h"}


def test_an_own_board_is_dealt_and_drawn(line):
    state = line.setup(2, Effects.for_window(b"", "", 0))
    view = line.view(state, PUBLIC)
    assert view.capitals == ["b", "e"]
    svg = line.presenter.draw(view, Speaker(lexicon=line.lexicon(lambda: view)))
    assert svg.count('data-kind="territory"') == 6
    assert "&lt;a&gt;" in svg


def test_an_own_board_keeps_its_drawing_and_gets_a_deck_that_fits(line):
    frozen = line.settings.model_dump(mode="json")
    assert bind("forum-war", frozen).settings.board.drawing == line.settings.board.drawing
    assert [(card.kind, card.count) for card in line.settings.objectives] == [
        ("territories", 3),
        ("destroy", 0),
    ]
    frozen["board"]["drawing"]["territories"].pop("c")
    with pytest.raises(Refused, match="disagree about c"):
        bind("forum-war", frozen)


def test_stored_settings_keep_the_former_rules():
    new, old = bind("forum-war").settings, bind_stored("forum-war", {}).settings
    assert (new.counters, old.counters, old.late_armies) == ("automatic", "armed", 0)
    presets = {preset.key: preset.settings for preset in bind("forum-war").presets}
    assert old.objectives == bind("forum-war", presets["board-game"]).settings.objectives
    assert "hold-24" in [card.id for card in old.objectives]
    assert new.objectives == bind("forum-war", presets["balanced"]).settings.objectives
    assert new.objectives != old.objectives


def test_stored_settings_with_an_own_board_keep_its_deck(line):
    assert bind_stored("forum-war", {"board": LINE}).settings.objectives == line.settings.objectives


@pytest.mark.parametrize("binding", [bind, bind_stored])
def test_a_downloaded_case_keeps_its_rules(binding):
    game = binding("forum-war", {})
    assert load_case(case_text(game, Scenario().view(), PLAYERS)).game.settings == game.settings


@pytest.mark.parametrize(
    ("settings", "armies"),
    [
        ({"late_armies": 4}, [1, 2, 4, 5]),
        ({"late_armies": 0}, [1, 1, 1, 1]),
        ({"late_armies": 4, "rotate_list": True}, [1, 1, 1, 1]),
    ],
)
def test_later_seats_start_with_more(settings, armies):
    state = bind("forum-war", settings).setup(4, Effects.for_window(b"", "", 0))
    assert [state.armies[capital] for capital in state.first_capitals] == armies


@pytest.mark.parametrize(("seats", "counts"), [(2, {20}), (3, {20}), (4, {15}), (7, {15, 20})])
def test_a_card_is_dealt_at_the_tables_that_it_suits(seats, counts):
    game = bind("forum-war", {"objectives": ["territories 20 for 2-3", "territories 15 for 4-6"]})
    state = game.setup(seats, Effects.for_window(b"", "", 0))
    assert {each.objective.count for each in state.seats} == counts


def test_a_board_must_have_room(line):
    assert line.seats_fault(2) is None
    assert "no room for 3 players" in Speaker().say(line.seats_fault(3))
    star = bind("forum-war", {"board": board("ab", "bc", "bd", "be", "bf")})
    assert star.seats_fault(2)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"board": changed(LINE, borders=["b", "c"])}, "a borders c, but not the other way"),
        ({"board": board("ab", "cd")}, "No path leads from a to c"),
        ({"board": changed(LINE, at=[100, 80])}, "a and b have the same position"),
        ({"board": LINE | {"territories": LINE["territories"] * 40}}, "The limit is 150"),
        ({"board": LINE | {"territories": 5}}, "must be a list"),
        ({"objectives": ["territories 43"]}, "1 to 42 territories, not 43"),
        ({"objectives": ["continents atlantis"]}, "atlantis, which is not on this board"),
        ({"objectives": ["continents asia +6"]}, "1 to 6 continents, not 7"),
        ({"objectives": ["destroy for 5-3"]}, "fewest players cannot exceed"),
        ({"objectives": ["win"]}, "“win” is not an objective"),
        ({"objectives": [{"kind": "destroy", "fallback": "gone"}]}, "gone is not in the deck"),
        ({"combat_cards": [CARD, CARD]}, "x is already in use"),
        ({"combat_cards": [CARD | {"id": "event"}]}, "event is already in use"),
        ({"combat_cards": [CARD | {"effect": "fly"}]}, "effect: This must be one of"),
        ({"combat_cards": [CARD | {"price": -1}]}, "at least 0"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(Refused, match=cause):
        bind("forum-war", settings)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"territories": {}}, "Nobody holds a territory"),
        ({"territories": {"atlantis": {}}}, "“atlantis” is not a known territory"),
        ({"territories": TERRITORIES | {"Brazil": {}}}, "brasil is listed twice"),
        ({"territories": {"peru": {"owner": "Zé"}}}, "“Zé” is not a known player"),
        ({"territories": {"peru": {"armies": -1}}}, "armies: This must be at least 0"),
        ({"seats": {"Ana": {"cards": ["event"]}}}, "event does not belong"),
        ({"seats": {"Ana": {"objective": "destroy Ana"}}}, "their own target"),
        ({"seats": {"Ana": {"allies": ["Ana"]}}}, "their own ally"),
        ({"seats": {"Ana": {"gold": 3}}}, "not a known key"),
        ({"decks": {"event": ["bunker"]}}, "bunker does not belong"),
        ({"battles": [{"source": "peru", "target": "colombia", "armies": 1}]}, "at Night"),
        (
            {"phase": "night", "battles": [{"source": "peru", "target": "china", "armies": 1}]},
            "No attack can go from peru to china",
        ),
    ],
)
def test_bad_positions_are_refused(position, cause):
    with pytest.raises(Refused, match=cause):
        Scenario(**position)
