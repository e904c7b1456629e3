"""Orders in a conversation that serves two games."""

import pytest

from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import Bridge
from tests.features.forum.members_only import NAMES, POSITION, forum_game
from tests.features.forum.test_adding import ATTACK, ATTACKED
from tests.support.moderating import moderate

PERU, QUESTION = "I attack Peru from Brazil with 1", "Which game is it for?"


@pytest.fixture
def kind():
    return "discord"


@pytest.fixture
def games(new_table, board, once):
    def make():
        war, cup = (
            forum_game(new_table, board),
            forum_game(new_table, board, names=(), position=None),
        )
        with lock_game(cup.table.site, cup.table.id) as game:
            game.row.title = "Winter Cup"
        for name in NAMES:
            board.say(name, "join")
        cup.work()
        cup.table.arrange(**POSITION)
        cup.work()
        return war.table, cup.table, vars(board)

    *tables, state = once("two games", make)
    vars(board).update(state)
    return [Bridge(table, board) for table in tables]


@pytest.mark.parametrize("answer", ["2", "the cup one", "#2"])
def test_the_bot_asks_once_and_the_answer_saves_every_line(games, answer):
    war, cup = games
    assert war.whisper("Ana", ATTACK)[1].count(QUESTION) == 1
    war.whisper("Ana", f"{PERU}\nready")
    assert QUESTION in war.whisper("Ana", "dunno")[1]
    told = war.whisper("Ana", answer)[1]
    assert "Winter Cup" in told and "The War" not in told
    assert len(cup.orders("Ana")) == 2 and cup.seat("Ana").ready and not war.orders("Ana")


def test_an_edit_and_a_deletion_go_to_the_chosen_game(games, board):
    war, cup = games
    war.whisper("Ana", PERU)
    post = war.last
    war.whisper("Ana", "the war")
    told = war.answers("Ana", lambda: board.edit(post, ATTACK))[1]
    assert war.orders("Ana") == [ATTACKED] and QUESTION not in told and not cup.orders("Ana")
    board.delete(post)
    war.work(601)
    assert not war.orders("Ana")


def test_no_a_deletion_or_the_end_of_the_phase_saves_nothing(games, board):
    war, cup = games
    war.whisper("Ana", ATTACK)
    assert war.whisper("Ana", "no")[1].count("Nothing has changed") == 1
    war.whisper("Ana", ATTACK)
    board.delete(war.last)
    war.work(601)
    war.whisper("Ana", "1")
    assert not war.orders("Ana")
    war.whisper("Ana", ATTACK)
    assert "before you answered" in war.answers("Ana", lambda: moderate(cup.table, "resolve"))[1]
    assert "Too late" in war.whisper("Ana", "2")[1]
    assert not war.orders("Ana") and not cup.orders("Ana")


def test_a_request_takes_part_of_a_title_too(games):
    war, _ = games
    war.whisper("Ana", "I need more time")
    assert "Which game do you mean?" in war.whisper("Ana", "both")[1]
    war.whisper("Ana", "the cup one")
    assert [each.seat("Ana").extensions_used for each in games] == [0, 1]
