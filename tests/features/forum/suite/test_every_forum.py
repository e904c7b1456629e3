"""What every bot guarantees. Each test has several steps, since a real forum is slow to set up."""

import re
from collections import Counter

import pytest

from tests.features.forum.conftest import arranged_war
from tests.features.forum.suite.forums import ROLES
from tests.features.forum.suite.game import ForumGame, Sent, posted

ATTACK, MOVE = "attack 1 Brazil > Colombia", "move 1 Argentina > Brazil"
ATTACKED, MOVED = "attack brasil colombia 1", "move argentina brasil 1"
ATTACKS, MOVES = "I attack Colombia from Brazil with 1 army", "I move 1 army"
ANA, BRUNO = 0, 1


@pytest.fixture
def game(request, forum, new_table):
    """Day 1, with Ana, Bruno and Carla linked by the codes that they post."""
    if not forum.is_real:
        return ForumGame(forum, request.getfixturevalue("bridge").table)
    game = ForumGame(forum, arranged_war(new_table))
    state = game.link()
    assert state["active"] and not state["errors"], state
    game.settle()
    for role, player in zip(ROLES, game.table.players, strict=False):
        [member] = player.post(f"{game.path}/me").json()["members"]
        game.send(posted(role, f"My code is {member['code']}, thanks", "is linked to your seat"))
    game.exchange()
    return game


def test_only_a_players_own_words_count_and_each_is_answered_once(game, forum, faults):
    assert "Destroy Carla" in game.told("Ana")
    assert "Destroy Carla" not in game.told() + game.told("Bruno")
    public = game.told()

    game.send(posted("Davi", f"Orders:\n{ATTACK}\nready", "no seat"))
    quote = forum.quote(game.last)
    game.exchange(posted("Ana", f"{quote}Orders:\n{MOVE}", MOVES))
    assert game.orders(ANA) == [MOVED] and not game.state().seats[ANA].ready

    # MyBB merges this post into her last.
    faults.loses_cookies = True
    game.exchange(posted("Ana", f"Add:\n{ATTACK}", ATTACKS))
    assert game.orders(ANA) == [MOVED, ATTACKED]

    answers = len(forum.posted("Ana"))
    faults.answers_to_lose = 1
    game.exchange(Sent("Ana", "I buy Trenches ☺ 🎲\nready", "You are ready"))
    assert game.orders(ANA) == [MOVED, ATTACKED, "buy trenches"]
    assert not faults.answers_to_lose and len(forum.posted("Ana")) == answers + 1
    assert game.told() == public


def test_the_forums_time_decides_and_the_report_appears_once(game, forum, faults):
    game.exchange(posted("Ana", f"Orders:\n{MOVE}", MOVES))
    forum.wait(2)
    forum.edit(said := game.last, f"Orders:\n{ATTACK}")
    game.settle()
    assert game.orders(ANA) == [ATTACKED]

    forum.say("Bruno", "Orders:\nattack 2 Colombia > Brazil")
    forum.fill_pages()
    forum.wait(2)
    game.reach_deadline()
    forum.wait(2)
    forum.edit(said, "Orders: none")
    forum.say("Carla", "Orders:\nbuy trenches")
    before, faults.answers_to_lose = forum.posted(), 1
    game.settle()
    assert game.played()[-1] == [[ATTACKED], ["attack colombia brasil 2"], []]
    assert "Too late" in game.told("Carla")

    game.work_until(lambda state: not state.unsent and "Night 1" in forum.posted()[0].text)
    first, *others = forum.posted()
    assert "Day 1" in before[0].text and "Standings" in first.text
    assert first.is_edited and not any(each.is_edited for each in others)
    assert not faults.answers_to_lose and game.told().count("Day 1 is over.") == 1
    references = Counter(re.findall(r"WP\w{10}P\d+", game.told()))
    assert list(references.values()) == [1] * (len(others) + 1)
