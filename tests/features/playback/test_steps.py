"""The playback route, and pages that stay small however many dice were rolled."""

import pytest

from app.engine import Viewer
from app.features.playback import service
from app.games import catalogue
from app.server.play.history import events_of
from app.server.play.loaded_game import read_game
from tests.support.bot_games import finish, play_phases, seat_any


def playback(table, who, phase, **query):
    return who.get(f"{table.path}/phases/{phase}/playback", **query).json()


def played_out(answer):
    holdings = dict(answer["holdings"])
    for step in answer["steps"]:
        holdings |= step["holdings"]
    return holdings


def map_after(table, who, phase):
    seats = {each.name: at for at, each in enumerate(table.players)}
    lands = who.get(f"{table.path}/phases/{phase}").json()["result"]["territories"]
    return {
        name: {"owner": seats.get(land["owner"]), "armies": land["armies"]}
        for name, land in lands.items()
    }


@pytest.mark.parametrize("kind", catalogue().values(), ids=lambda kind: kind.key)
def test_each_viewer_gets_their_own_events_and_the_next_map(kind, new_table):
    table = seat_any(new_table, kind)
    play_phases(table, 4)
    for seat, who in ((0, table.players[0]), (None, table.moderator)):
        for phase in range(2, 5):
            answer = playback(table, who, phase)
            with read_game(table.site, table.id) as game:
                everything = events_of(game, Viewer(sees_all=True), phase)
                heard = [each for each in everything if each.to is None or seat in each.to]
                told = [each.kind for each in heard if game.rules.presenter.describe(each)]
            assert [step["event"] for step in answer["steps"]] == told
            assert played_out(answer) == map_after(table, who, phase)


def test_a_battle_has_its_arrow_cards_dice_and_losses(war):
    ana = war.players[0]
    war.order(ana, "attack 3 brasil > colombia")
    war.time_out()
    war.order(ana, "use artillery in 1")
    war.time_out()
    answer = playback(war, war.moderator, 3)
    battle = answer["steps"][0]
    assert (battle["kind"], battle["seat"], battle["others"]) == ("battle", 0, [1])
    assert battle["places"] == ["Brazil", "Colombia"]
    assert [(card["seat"], card["name"]) for card in battle["cards"]] == [(0, "Artillery")]
    assert [roll["seat"] for roll in battle["rolls"]] == [0, 1]
    assert sorted(battle["losses"]) == [0, 3]
    rest = playback(war, war.moderator, 3, start=1)
    assert rest["steps"] == answer["steps"][1:] and played_out(rest) == played_out(answer)
    assert playback(war, ana, 2)["next_phase"] == 3
    ana.get(f"{war.path}/phases/9/playback", expect=404)


def test_an_edit_is_a_step_and_later_steps_build_on_it(war):
    war.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 20, "capital": True},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
        }
    )
    war.time_out()
    answer = playback(war, war.moderator, 2)
    unexplained = [step["text"] for step in answer["steps"] if step["event"] is None]
    assert unexplained == ["The moderator changes the position."]
    assert played_out(answer) == map_after(war, war.moderator, 2)


def test_a_closed_phase_is_worked_out_once(war, monkeypatch):
    ana, loaded, work_out = war.players[0], [], service._work_out
    war.time_out()
    monkeypatch.setattr(
        service, "_work_out", lambda *args: loaded.append(args[1]) or work_out(*args)
    )
    for other in war.players[1:]:
        ana.page(war.path)
        ana.page(f"{war.path}/history?phase=2")
        playback(war, ana, 2)
        war.order(other)
    assert loaded.count(2) == 1 and loaded.count(3) == 2


def test_thousands_of_rolls_leave_the_pages_small(new_table):
    table = new_table(combat="pairs")
    ana = table.players[0]
    table.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 2500, "capital": True},
            "colombia": {"owner": "Bruno", "armies": 2500},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
        }
    )
    table.order(ana, "attack 2499 brasil > colombia")
    table.time_out()
    table.time_out()
    dice = ana.get(f"{table.path}/phases/3/dice").json()["dice"]
    assert len(dice) > 5000
    assert len(ana.get(f"{table.path}/phases/3").json()["report"][0]["rolls"]) >= 24
    for path in ("", "/history?phase=3", "/dice?phase=3", "/dice/luck"):
        assert ana.page(table.path + path).count('class="die"') <= 600
    assert "Rolls left out of the middle" in ana.page(table.path)
    last = ana.page(f"{table.path}/dice?phase=3&page=999")
    assert f'data-index="{len(dice) - 1}"' in last
    assert f"\ni={(len(dice) - 1) // 600 * 600}\n" in last


def test_after_the_end_another_players_secret_says_whose_it_was(new_table):
    table = new_table("risk-got-dominion")
    play_phases(table, 1)
    finish(table)
    page = table.players[0].page(f"{table.path}/history?phase=1")
    assert page.count("You draw") == 3
    assert "To Bruno: You draw" in page and "To Carla: You draw" in page
    assert "To Ana:" not in page
