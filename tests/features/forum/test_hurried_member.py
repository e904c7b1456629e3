"""What a member meets who writes in a hurry: one answer, in time, and nothing lost."""

import pytest

from app.features.forum.models import Link
from app.features.forum.queue import MOST_REPEATS
from tests.features.forum.bridge import BOARDS, plain
from tests.features.forum.members_only import NAMES, Browser, forum_game, link_of, told
from tests.features.forum.standins.board import BOT, USERS
from tests.features.forum.test_adding import ATTACK, ATTACKED
from tests.features.forum.test_notices import end_phase, near_deadline
from tests.support.moderating import moderate


def count_answers(game, name, text):
    before = len(game.board.posted(name))
    game.whisper(name, text)
    return len(game.board.posted(name)) - before


def test_an_extension_and_a_return_get_one_answer_each(game, board):
    assert count_answers(game, "Ana", "I need more time") == 1
    assert all(each in plain(board.posted("Ana")[-1:]) for each in ("left: 1", "March 4"))
    assert "Ana has used an extension" in plain(board.posted("Bruno"))
    assert count_answers(game, "Ana", "I'm back") == 1


def test_the_count_of_seats_is_that_at_the_time_of_sending(new_table, board):
    game = forum_game(new_table, board, names=["Ana"], position=None)
    assert len(board.posted("Ana")) == 1 and "1 of 3" in plain(board.posted("Ana"))
    board.say("Bruno", "join")
    game.post("Carla", "join")
    assert "awaits your orders" in plain(board.posted("Bruno"))
    assert "of 3 seats" not in plain(board.posted("Bruno"))


@pytest.mark.parametrize("kind", ["discord"])
def test_a_mention_on_discord(bridge):
    bot = f"<@{USERS[BOT]}>"
    assert "nothing has changed" in bridge.post("Ana", bot)[1]
    assert "I am a bot" in bridge.post("Zed", f"hey {bot}")[1]
    assert bridge.post("Ana", f"<@{USERS['Bruno']}>") == ("", "")
    bridge.post("Ana", f"{bot} Orders: {ATTACK}")
    assert bridge.orders("Ana") == [ATTACKED]


@pytest.mark.parametrize("text", ["Out of office, ticket {}", "attack 99 brasil > colombia"])
def test_an_automatic_reply_ends_and_orders_are_still_confirmed(bridge, board, text):
    counts = [count_answers(bridge, "Ana", text.format(n)) for n in range(MOST_REPEATS + 1)]
    assert counts == [1] * MOST_REPEATS + [0]
    assert "not repeat this answer" in plain(board.posted("Ana")[-1:])
    assert "Refused" in bridge.whisper("Ana", "attack 2 brasil > mexico")[1]
    assert "Colombia" in bridge.whisper("Ana", ATTACK)[1] and bridge.orders("Ana") == [ATTACKED]


def test_refused_orders_are_no_missed_turn_but_talk_is(game, board):
    board.whisper("Ana", "attack 99 brasil > colombia")
    board.whisper("Bruno", "Orders for Day 6:\nattack 1 colombia > brasil")
    game.whisper("Carla", "nice weather")
    assert "no orders" in told(game, "Ana", lambda: near_deadline(game))
    end_phase(game)
    assert [game.seat(name).missed for name in ("Ana", "Bruno", "Carla")] == [0, 0, 1]


@pytest.mark.parametrize("kind", BOARDS)
def test_a_link_in_a_quote_is_renewed(site, game, client, kind):
    url = link_of(game, "Ana")
    quote = f"[QUOTE][URL='{site.url(url)}']Open[/URL][/QUOTE]"
    quote = quote if kind == "xenforo" else f"> [Open]({site.url(url)})"
    assert "posted in the thread" in game.post("Ana", f"{quote}\n\nWhat is this?")[1]
    Browser(client).press(url, 404)


def test_an_unanswered_question_is_in_the_reminder_and_its_end_is_told(game, board):
    game.post("Ana", ATTACK)
    assert "not saved yet" in told(game, "Ana", lambda: near_deadline(game))
    assert "“ready, thanks” if you have none" in plain(board.posted("Bruno")[-1:])
    board.say("Bruno", "I attack Brazil from Colombia with 1")
    game.answers("Ana", lambda: moderate(game.table, "resolve"))
    end_phase(game)
    counts = [
        plain(board.posted(n)).count("before you answered") for n in ("Ana", "Bruno", "Carla")
    ]
    assert counts == [1, 1, 0]


def test_a_call_to_the_bot_in_a_group_is_answered_every_time(bridge, board):
    board.invite(group := board.open("Ana"), "Bruno")
    for text in ("Hello", "bot, are you there??", "@Warbot wake up", "I need more time"):
        assert "others can read" in told(bridge, "Ana", lambda t=text: board.say("Ana", t, group))


@pytest.mark.parametrize(("action", "said"), [("end", "is over"), ("cancel", "was cancelled")])
def test_after_the_end_the_bot_says_so_for_three_days(site, new_table, board, action, said):
    names = NAMES if action == "end" else ["Ana"]
    game = forum_game(new_table, board, names=names, position=None)
    told(game, "Ana", lambda: moderate(game.table, action, reason="Enough"))
    for write in (lambda: board.whisper("Ana", ATTACK), lambda: board.say("Ana", "@Warbot hi")):
        public, private = game.answers("Ana", lambda w=write: (w(), game.work(600)))
        assert private.count(said) == 1 and not public
    assert "no more" in told(game, "Zed", lambda: (board.say("Zed", "join"), game.work(600)))
    assert not told(game, "Ana", lambda: (board.say("Ana", "Good game"), game.work(600)))
    game.work(3 * 24 * 3600)
    with site.db.read() as session:
        assert session.get(Link, game.table.id).read_due is None


def test_a_finished_game_leaves_the_answers_to_the_rematch(new_table, board):
    game = forum_game(new_table, board, position=None)
    moderate(game.table, "end", reason="Enough")
    rematch = forum_game(new_table, board)
    text = told(game, "Ana", lambda: (board.whisper("Ana", ATTACK), game.work(600)))
    assert rematch.orders("Ana") == [ATTACKED] and "Colombia" in text
    assert "no more orders" not in plain(board.posted("Ana"))


def test_joining_an_account_with_a_double_press_and_back(game, client, person):
    browser, join = Browser(client), f"{game.table.path}/seat-link/join"
    browser.press(link_of(game, "Ana"))
    browser.log_in(person("Davi"))
    text = told(game, "Ana", lambda: (browser.press(join), browser.press(join)))
    assert text.count("Shall I join") == 1
    assert "joined to “Davi”" in game.whisper("Ana", "yeah thats me")[1]
    assert "Your account has a seat" in browser.press(join)
