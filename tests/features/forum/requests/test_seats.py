"""Absence, replacement and the bans on a second seat, for members with no account."""

import pytest

from tests.features.forum.bridge import SOME_BOARDS, plain
from tests.features.forum.members_only import forum_game
from tests.features.forum.requests.support import (
    ATTACK,
    ATTACKED,
    miss_turns,
    names,
    resign,
    row,
    say,
)

TWO_SEATS = "Nobody may hold two seats"


@pytest.mark.parametrize("kind", SOME_BOARDS)
def test_a_game_runs_through_a_dropout_and_a_replacement(game, board):
    miss_turns(game, "Ana", ["Bruno", "Carla"])
    assert game.seat("Ana").bot == "caretaker" and "answer “I'm back" in plain(board.posted("Ana"))
    assert "A replacement is wanted for Ana. To take a seat, post “I take" in plain(board.posted())
    public, told = game.post("Davi", "I can take over for Ana")
    assert "Davi takes the seat of Ana" in public and "Destroy Carla" in told
    assert "gone to another player" in plain(board.posted("Ana"))
    assert (game.seat("Davi").bot, game.seat("Davi").missed) == (None, 0)
    assert "No seat is vacant" in say(game, "Ana", "I'm back")
    window = row(game).window
    for name in ("Davi", "Bruno", "Carla"):
        board.whisper(name, "ready")
    game.work()
    game.work()
    assert row(game).window > window


def test_an_absent_member_comes_back_and_has_no_vote_meanwhile(new_table, board, open_game):
    game = forum_game(new_table, board)
    other = open_game(124)
    game.board.say("Ana", "join", 124)
    miss_turns(game, "Ana", ["Bruno", "Carla"])
    assert names(other) == [] and "was freed" in plain(game.board.posted("Ana"))
    assert "still needs Carla." in say(game, "Bruno", "I vote for a pause")
    public, told = game.post("Ana", "Sorry all, I'm back!")
    assert "Ana is back" in public and "Destroy Carla" in told
    assert (game.seat("Ana").away, game.seat("Ana").bot) == (None, None)


def test_a_newcomer_chooses_among_vacant_seats(new_table, board):
    everyone = ("Ana", "Bruno", "Carla", "Davi")
    game = forum_game(new_table, board, names=everyone, position=None, seats=4)
    resign(game, "Ana")
    resign(game, "Carla")
    assert "not on offer" in say(game, "Zed", "I take Bruno's seat")
    assert "(2) Carla" in say(game, "Zed", "I want to play")
    say(game, "Zed", "2")
    assert names(game) == ["Ana", "Bruno", "Zed", "Davi"]
    assert TWO_SEATS in say(game, "Carla", "I take the seat")
    assert "already have a seat" in say(game, "Bruno", "I take Ana's seat")
    seating = game.table.moderator.post(f"{game.path}/members", expect=409, name="Carla", seat=0)
    assert TWO_SEATS in seating.text
    assert "Do you take the seat of Ana?" in say(game, "Ana", "I'm back")
    say(game, "Ana", "yes")
    assert game.seat("Ana").away is None


def test_orders_may_come_with_the_request_for_a_seat(game):
    resign(game, "Ana")
    say(game, "Davi", f"I take the seat.\n{ATTACK}")
    assert game.orders("Davi") == [ATTACKED]


def test_unlinking_does_not_lift_the_ban(game):
    resign(game, "Ana")
    game.table.moderator.delete(f"{game.path}/members/1")
    assert TWO_SEATS in say(game, "Bruno", "I take the seat")


def test_a_removed_member_cannot_seat_themselves(game):
    miss_turns(game, "Ana", ["Bruno", "Carla"])
    game.table.moderator.post(f"{game.table.path}/moderation", action="replace", seat="Ana")
    assert "removed you" in say(game, "Ana", "I take the seat")


def test_an_account_and_its_forum_name_are_one_person(new_table, board, open_game, person):
    game = forum_game(new_table, board)
    other, account = open_game(124), person("Bee")
    account.post(f"{other.table.path}/seats")
    code = account.post(f"{other.path}/me").json()["members"][0]["code"]
    game.board.say("Bruno", code, 124)
    resign(game, "Ana")
    taking = account.post(f"{game.table.path}/attendance", expect=409, action="take_seat", seat=0)
    assert TWO_SEATS in taking.text
    third = open_game(125)
    account.post(f"{third.table.path}/seats")
    game.board.say("Bruno", "join", 125)
    game.work()
    assert names(third) == ["Bee"] and TWO_SEATS in plain(game.board.posted("Bruno"))


def test_the_turns_of_a_replaced_member_stay_on_their_record(new_table, board, open_game):
    game = forum_game(new_table, board)
    miss_turns(game, "Ana", ["Bruno", "Carla"])
    say(game, "Davi", "I take the seat")
    strict = open_game(124, least_kept=90)
    for name in ("Ana", "Davi"):
        game.board.say(name, "join", 124)
    game.work()
    assert names(strict) == ["Davi"] and "at least 90%" in plain(game.board.posted("Ana"))
