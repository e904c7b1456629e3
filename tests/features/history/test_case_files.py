import tomllib

import pytest

from app.engine import PUBLIC, REFEREE
from app.features.history.case_export import case_of
from app.games import bind, catalogue
from app.referee.cases import differences, load_case, play_case
from app.server.play.loaded_game import read_game
from tests.support.bot_games import finish, play_phases, seat_any

AGREES, DIFFERS = "plays it to the result", "differs from"


def download(table, who, phase, expect=None):
    return who.get(f"{table.path}/phases/{phase}/case.toml", expect).text


def faults(text):
    case = load_case(text)
    assert case.expect
    return list(differences(case.expect, play_case(case)))


def test_a_running_game_gives_the_public_result_and_no_secret(war, person):
    ana, bruno, _ = war.players
    war.order(ana, "attack 3 brasil > colombia")
    ana.put(f"{war.path}/standing", text="if attacking peru use artillery")
    assert "phase is over" in download(war, ana, 2, expect=409)
    war.time_out()
    war.order(bruno, "use trenches 1")
    war.time_out()
    assert "if attacking peru use artillery" in download(war, ana, 2)
    for phase in (2, 3):
        text = download(war, person(), phase)
        assert AGREES in text and faults(text) == []
        # The settings list the whole deck of objectives, which tells nothing of the deal.
        assert load_case(text).game.settings.objectives == bind("forum-war").settings.objectives
        rest = text.replace("[[settings.objectives]]", "")
        assert not any(word in rest for word in ("artillery", "objective", "war_points", "draws"))
        assert ("trenches" in text) == (phase == 3)
    expected = tomllib.loads(text)["expect"]["territories"]["colombia"]
    assert expected == war.read()["territories"]["colombia"]


def test_it_says_when_the_reader_knows_too_little(new_table, person):
    table = new_table("risk-got-skirmish")
    table.time_out()
    text = download(table, person(), 1)
    assert DIFFERS in text and faults(text) and "draws =" not in text
    finish(table)
    text = download(table, person(), 1)
    assert AGREES in text and faults(text) == []
    assert "cut short" in download(table, person(), 2)


@pytest.mark.parametrize("key", catalogue())
def test_a_finished_game_always_gives_its_result(site, new_table, key):
    table = seat_any(new_table, catalogue()[key])
    play_phases(table, 5)
    with read_game(site, table.id) as game:
        for number in range(1, game.row.window):
            text = case_of(game, REFEREE, "en", number)
            assert AGREES in text, (number, faults(text))


@pytest.mark.parametrize(
    ("key", "settings", "phases"),
    [
        ("forum-war", {}, (1, 2, 3, 4, 5)),
        ("risk-got-skirmish", {}, (2, 3)),
        ("risk-got-skirmish", {"pace": "classic"}, (2, 3)),
        ("dogs-of-war", {}, (1, 2)),
    ],
)
def test_the_others_orders_are_rebuilt_from_the_report(site, new_table, key, settings, phases):
    table = new_table(key, **settings)
    play_phases(table, phases[-1])
    with read_game(site, table.id) as game:
        for number in phases:
            assert faults(case_of(game, PUBLIC, "en", number)) == [], number
