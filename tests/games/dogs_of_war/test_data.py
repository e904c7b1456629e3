import html
import re
import tomllib
from pathlib import Path

import pytest

from app.bots.simulation import Simulation
from app.engine import Effects, Refused
from app.games import bind, bind_stored
from app.games.dogs_of_war.pieces import DOGS, shipped

ROOT = Path(__file__).parents[3]
BATTLE = {"houses": ["harlow", "talbot"]}


def test_the_box_holds_what_the_rules_say():
    rules = bind("dogs-of-war").settings
    assert [len(tile) for tile in rules.tiles.values()] == [6] * 8
    assert len(rules.bonuses) == 6
    assert len(rules.deck()) == 32
    assert len({tactic.effect for tactic in rules.tactics.values()}) >= 8
    assert sum(soldier.pile for soldier in rules.soldiers.values()) == 50


def test_every_tactic_and_ability_has_a_case():
    cases = {path.stem for path in (ROOT / "tests/cases/dogs-of-war").glob("*.toml")}
    assert {f"tactic-{card}" for card in shipped("tactics")} <= cases
    assert {f"ability-{dog}" for dog in DOGS} <= cases


@pytest.mark.parametrize(("seats", "battles"), [(3, 2), (4, 3), (5, 3)])
def test_the_deal(seats, battles):
    game = bind("dogs-of-war")
    states = [Simulation(game, ["random"] * seats, seed).match.state for seed in range(30)]
    for state in states:
        sides = state.board.sides()
        assert len({side.house for side in sides}) == len({s.tile for s in sides}) == 2 * battles
        assert len({battle.bonus for battle in state.board.battles}) == battles
        assert len({screen.support for screen in state.screens} & set(state.board.houses)) == seats
        assert [(len(screen.cards), screen.coins) for screen in state.screens] == [(2, 8)] * seats
        assert len(state.deck) == 32 - 2 * seats
    assert {state.board.first for state in states} == set(range(seats))


@pytest.mark.parametrize("pace", ["day-night", "classic"])
def test_a_moderators_own_copy_is_played(pace):
    settings = {
        "pace": pace,
        "numbers": {"captains": [2, 2], "track": [0, 2, 5], "reach": 4, "battlefields": [1, 1, 1]},
        "tiles": {f"t{n}": [{"points": n, "tactics": 1}, {"shields": 9}] for n in range(6)},
        "tactics": {"turncoat": {"effect": "betrayal", "name": "Vira-casaca"}},
    }
    play = Simulation(bind("dogs-of-war", settings), ["smart", "random"] * 2)
    play.run()
    board = play.match.state.board
    assert (board.stage, board.year, len(board.battles), play.refused) == ("over", 2, 1, 0)
    assert set(board.houses.values()) <= {0, 2, 5}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"numbers": {"track": [1, 1]}}, "greater than the one before"),
        ({"soldiers": {"footman": {"price": 1, "strength": 1, "pile": 1}}}, "keys must be"),
        ({"tiles": {"one": [{}]}}, "tiles"),
        ({"bonuses": {key: {"captains": 1} for key in "abc"}}, "bonuses.a.captains"),
        ({"tactics": {"spy": {"effect": "spy"}}}, "tactics.spy.effect"),
        ({"tactics": {key: {"effect": "wave"} for key in ("a-b", "ab")}}, "too often"),
    ],
)
def test_bad_data_is_refused_with_its_cause(settings, cause):
    with pytest.raises(Refused, match=cause):
        bind("dogs-of-war", settings)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"year": 5}, "year: choose from 1 to 4"),
        ({"first": "Zed"}, "“Zed” is not a known player"),
        ({"houses": {"harlow": 8}}, "not a known track value"),
        ({"battles": [BATTLE, BATTLE]}, "“harlow” is given too often"),
        ({"battles": [{**BATTLE, "marker": 16}]}, "marker: choose from -15 to 15"),
        ({"battles": [{**BATTLE, "tiles": ["levy", "moat"]}]}, "“moat” is not a known tile"),
        ({"battles": [{**BATTLE, "captains": [{"house": "hackett"}]}]}, "not in this battle"),
        ({"battles": [{**BATTLE, "captains": [{"house": "harlow", "space": 2}] * 2}]}, "is taken"),
        ({"battles": [{**BATTLE, "captains": [{"house": "harlow"}] * 7}]}, "no free space"),
        (
            {
                "battles": [
                    {
                        **BATTLE,
                        "captains": [{"house": h, "player": "Ana"} for h in BATTLE["houses"]],
                    }
                ]
            },
            "Ana cannot back both sides",
        ),
        ({"seats": {"Ana": {"dog": "omalley"}, "Bia": {"dog": "omalley"}}}, "too often"),
        ({"seats": {"Ana": {"support": "bastiani"}}}, "not in this game"),
        ({"seats": {"Ana": {"cards": ["joker"]}}}, "not a known tactic"),
        ({"seats": {"Ana": {"cards": ["envoy"] * 4}}}, "envoy: choose from 0 to 3"),
        ({"seats": {"Ana": {"soldiers": ["knight"] * 11}}}, "knight: choose from 0 to 10"),
        ({"seats": {"Ana": {"shields": {"harlow": 13}}}}, "harlow: choose from 0 to 12"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(sit, position, cause):
    with pytest.raises(Refused, match=cause):
        sit(**position)


def test_the_position_on_the_rules_page_is_read(sit):
    page = (ROOT / "templates/games/dogs-of-war/rules.html").read_text("utf-8")
    position, _ = map(html.unescape, re.findall("<pre>(.*?)</pre>", page, re.DOTALL))
    table = sit(players=["Ana", "Bia", "Cigano"], **tomllib.loads(position))
    assert table.view(0).screens[0].shields == {"harlow": 2}


def test_older_settings_keep_the_former_rule_and_rewards():
    old, new = bind_stored("dogs-of-war", {}).settings, bind("dogs-of-war").settings
    assert (old.macbeth, new.macbeth) == ("bonus", "always")
    assert (old.bonuses["title"].points, new.bonuses["title"].points) == (1, 2)
    assert (old.tiles["siege-lines"][4].points, new.tiles["siege-lines"][4].points) == (3, 0)


@pytest.mark.parametrize(("battlefields", "houses"), [(2, 4), (3, 6)])
def test_three_players_may_use_every_house(battlefields, houses):
    game = bind("dogs-of-war", {"battlefields": battlefields})
    board = game.setup(3, Effects.for_window(b"seed", "", 0)).board
    assert (len(board.houses), len(board.battles)) == (houses, battlefields)
    assert game.settings.model_dump(mode="json")["battlefields"] == battlefields


def test_three_battlefields_are_stored_and_told_as_a_house_rule(new_table):
    table = new_table("dogs-of-war", 3, battlefields=3)
    ana = table.players[0]
    assert len(table.read(ana)["battles"]) == 3
    post = ana.get(f"/games/{table.id}/export", format="text").text
    assert "Battlefields for three players: 3" in post
