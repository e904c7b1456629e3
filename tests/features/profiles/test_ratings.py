import pytest

from app.features.attendance.models import DROPPED, REMOVED
from app.features.attendance.vacancies import resign, take_offered_seat, vacate
from app.features.profiles.listeners import update_ratings
from app.referee.inputs import End
from app.server.auth.models import Account
from app.server.play.loaded_game import lock_game
from app.server.play.steps import play


def finish(table, *winners):
    with lock_game(table.site, table.id) as game:
        play(game, End(list(winners)))


def board(who, game="forum-war"):
    rows = who.get(f"/ratings/{game}").json()
    return [(row["rank"], row["name"], row["games"], row["wins"]) for row in rows]


@pytest.mark.both_databases
def test_a_game_counts_once_and_for_its_own_variant(site, new_table, person):
    table = new_table(players=2)
    assert board(person()) == []
    finish(table, 1)
    with lock_game(site, table.id) as game:
        update_ratings(game)
    assert board(person()) == [(1, "Bruno", 1, 1), (2, "Ana", 1, 0)]
    # Plackett-Luce takes two new players to mu 25 ± 2.64 and sigma 8.07.
    assert [row["rating"] for row in person().get("/ratings/forum-war").json()] == [1138, 927]
    assert board(person(), "dogs-of-war") == []
    finish(new_table(players=2), 1)
    (bruno,) = person().get("/ratings", player="BRUNO").json()
    assert (bruno["games"], bruno["rating"] > 1138) == (2, True)
    for path in ("/ratings", f"/profiles/{bruno['account_id']}"):
        assert f">{bruno['rating']}<" in person().page(path)
    person().get("/ratings/chess", expect=404)
    person().get("/ratings", player="\0", expect=422)


def test_a_draw_is_shared_and_an_anonymous_game_counts(new_table, person):
    finish(new_table(players=2, anonymous=True))
    assert board(person()) == [(1, "Ana", 1, 0), (1, "Bruno", 1, 0)]


@pytest.mark.parametrize(("people", "winner", "rated"), [(1, 0, 0), (2, 2, 0), (2, 0, 2)])
def test_bots_are_left_out(new_table, person, people, winner, rated):
    table = new_table(players=people, start=False, seats=people + 1)
    table.moderator.post(f"{table.path}/moderation", action="add_bot")
    finish(table, winner)
    assert len(board(person())) == rated


@pytest.mark.parametrize(
    ("how", "winner", "order"),
    [
        (DROPPED, 0, ["Zoe", "Bruno", "Carla", "Ana"]),
        (DROPPED, 1, ["Bruno", "Carla", "Ana"]),
        (REMOVED, 1, ["Bruno", "Carla"]),
    ],
)
def test_leavers_come_last_and_replacements_can_only_win(
    site, new_table, person, how, winner, order
):
    table, zoe = new_table(), person("Zoe")
    with lock_game(site, table.id) as game:
        vacate(game, game.seats[0], how)
        take_offered_seat(game, game.seats[0], game.session.get(Account, zoe.id))
    finish(table, winner)
    assert [row[1] for row in board(zoe)] == order


def test_a_resignation_that_ends_the_game_is_a_loss(site, new_table, person):
    table = new_table(players=2)
    with lock_game(site, table.id) as game:
        resign(game, game.seats[0])
    assert board(person()) == [(1, "Bruno", 1, 1), (2, "Ana", 1, 0)]


@pytest.mark.parametrize(
    "action",
    [
        {"action": "end", "winners": ["Ana"]},
        {"action": "rollback"},
        {"action": "edit", "patch": {"territories": {"brasil": {"armies": 9}}}},
    ],
    ids=lambda action: action["action"],
)
def test_a_moderators_intervention_leaves_a_game_unrated(war, action):
    war.moderator.post(f"{war.path}/moderation", reason="A mistake", **action)
    if action["action"] != "end":
        finish(war, 0)
    assert (war.read()["winners"], board(war.moderator)) == (["Ana"], [])
