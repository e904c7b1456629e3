"""What members with no account ask for, on the stand-in forums."""

from datetime import timedelta

import pytest

from app.features.forum.adapters.base import ForumMessage, User
from app.features.forum.members import link_of
from app.features.forum.requests.intake import concerns_bot
from app.server.play.loaded_game import read_game
from tests.features.forum.bridge import SOME_BOARDS, plain
from tests.features.forum.members_only import link_of as seat_url
from tests.features.forum.requests.reading import sentences
from tests.features.forum.requests.support import ATTACK, ATTACKED, names, resign, row, say
from tests.features.forum.standins.board import USERS

some_forums = pytest.mark.parametrize("kind", SOME_BOARDS)


@some_forums
def test_a_member_joins_and_withdraws_and_the_thread_gets_no_answer(open_game):
    game = open_game()
    public, told = game.post("Ana", "Hi all! Count me in, please. xxxxxxxxxxxx")
    assert names(game) == ["Ana"] and "You have a seat" in told and "Ana" not in public
    assert "already have a seat" in game.post("Ana", "join")[1]
    assert "given up your seat" in say(game, "Ana", "Sorry, I have to drop out")
    assert names(game) == []
    say(game, "Ana", "Can I join again?")
    assert names(game) == ["Ana"] and len(game.board.partners) == 1


def test_a_doubtful_request_is_asked_about(open_game):
    game = open_game()
    assert "Do you want a seat" in game.post("Ana", "Is there still room?")[1]
    game.post("Bruno", "Is there still room?")
    assert names(game) == []
    assert "Nothing has changed" in say(game, "Bruno", "no thanks")
    say(game, "Ana", "yes please")
    assert names(game) == ["Ana"]


def test_joining_can_be_left_to_the_moderator(open_game):
    game = open_game()
    game.link(joining=False)
    assert "To take a seat, ask the moderator." in game.state()["guide"]
    assert "ask the moderator" in game.post("Ana", "join")[1] and names(game) == []


def test_a_private_game_is_only_for_those_who_can_post_in_its_thread(open_game):
    game = open_game(public=False)
    told = say(game, "Davi", "join")
    assert names(game) == [] and "in its thread" in told and row(game).title not in told
    game.post("Davi", "help")
    say(game, "Davi", "join")
    assert names(game) == ["Davi"]


def test_help_status_and_who_is_awaited_are_answered_privately(game):
    say(game, "Bruno", "ready")
    for text, expected in [
        ("help, please", "I need more time"),
        ("What are my cards?", "Destroy Carla"),
        ("status", "Extensions left: 2"),
        ("Who are we waiting for?", "Not ready yet: Ana and Carla"),
    ]:
        public, told = game.post("Ana", text)
        assert public == "" and expected in told
    assert "Destroy" not in game.post("Zed", "status")[1]


def test_talk_of_a_request_does_nothing(game):
    before = row(game).deadline
    for text in ("I won't resign", "Bruno needs more time", "Should I vote for a pause?"):
        assert game.post("Ana", text) == ("", "")
        say(game, "Ana", text)
    say(game, "Ana", "yes")
    seat = game.seat("Ana")
    assert (seat.away, seat.votes, row(game).deadline) == (None, {}, before)


def test_leave_is_an_order_where_it_can_be_one(game):
    for text in ("leave", "I leave the alliance"):
        assert "Do you resign" not in say(game, "Ana", text)
    assert "Do you resign" in say(game, "Ana", "I leave the game")


def test_an_extension_is_used_once_however_often_it_is_asked_for(game):
    before = row(game).deadline
    assert "Extensions left: 1" in say(game, "Ana", f"{ATTACK}. And I need more time, please.")
    assert "Ana has used an extension" in plain(game.board.posted("Bruno"))
    assert game.orders("Ana") == [ATTACKED]
    game.board.edit(game.last, f"{ATTACK}. And I need more time, pleaase. Thanks!")
    assert "Use another extension?" in game.post("Ana", "extension please")[1]
    game.work(700)
    assert row(game).deadline == before + timedelta(days=1)
    say(game, "Ana", "yes")
    assert row(game).deadline == before + timedelta(days=2)
    assert "no extensions left" in say(game, "Ana", "extension")


def test_an_extension_counts_by_the_time_of_its_message(game):
    game.to_deadline(-2)
    game.board.whisper("Ana", "I need more time")
    game.work(5)
    assert game.phase() == "day" and game.seat("Ana").extensions_used == 1
    game.to_deadline(1)
    assert "Too late" in say(game, "Bruno", "I need more time")
    assert game.seat("Bruno").extensions_used == 0


def test_a_vote_needs_every_member(game):
    assert "No vote is open" in say(game, "Ana", "I vote yes")
    assert "still needs Bruno and Carla" in say(game, "Ana", "Can we pause the game?")
    assert "answer “I vote yes”" in plain(game.board.posted("Bruno"))
    game.post("Bruno", "I vote yes")
    say(game, "Ana", "I withdraw my vote")
    assert "Do you vote for this?" in say(game, "Carla", "yes")
    assert "still needs Ana" in say(game, "Carla", "yes")
    assert "The vote has passed" in game.whisper("Ana", "I vote for a pause")[0]
    assert row(game).status == "paused"
    for name in ("Ana", "Bruno", "Carla"):
        game.board.whisper(name, "Let's resume")
    game.work()
    assert row(game).status == "running"


def test_a_doubtful_vote_is_asked_about(game):
    say(game, "Ana", "I vote for a pause")
    assert "Do you vote for this?" in game.post("Bruno", "Fine by me")[1]
    assert "still needs Carla" in say(game, "Bruno", "yes")
    assert "Do you take back your vote" in say(game, "Bruno", "I oppose the extension")
    assert game.seat("Bruno").votes
    say(game, "Bruno", "yes")
    assert not game.seat("Bruno").votes


def test_a_doubtful_return_is_asked_about(game):
    assert "Are you back" in say(game, "Ana", "I'm back to square one")
    assert "Welcome back" in say(game, "Ana", "yes")


def test_a_message_that_is_not_understood_is_told_what_to_write(game):
    told = say(game, "Ana", "wibble the frobnicator")
    assert "nothing has changed" in told and "“ready, thanks”" in told and "“help, thanks”" in told


def test_a_concession_asks_to_whom(game):
    assert "(2) Concede to Carla" in say(game, "Ana", "I concede")
    say(game, "Ana", "2")
    say(game, "Bruno", "I concede to carla")
    assert (row(game).status, row(game).winners) == ("finished", [2])


@some_forums
def test_a_resignation_is_confirmed_in_private(game):
    public, told = game.post("Ana", "That's it. I resign.")
    assert public == "" and "Do you resign" in told
    assert "Nothing has changed" in say(game, "Ana", "no")
    say(game, "Ana", "yes")
    assert game.seat("Ana").away is None
    public, told = resign(game, "Ana")
    assert "You have resigned" in told and game.seat("Ana").away == "resigned"
    assert "A replacement is wanted for Ana" in public


def test_a_stranger_is_answered_a_few_times(game):
    assert game.post("Zed", "Nice game, folks") == ("", "")
    assert "I am a bot" in say(game, "Zed", "hello?")
    for _ in range(4):
        assert "I am a bot" in say(game, "Zed", "what a lovely afternoon")
    assert say(game, "Zed", "I am away. This is an automatic reply.") == ""
    public, told = game.post("Zed", ATTACK)
    assert public == "" and "You have no seat, so I saved no orders" in told
    assert game.post("Zed", f"Orders:\n{ATTACK}") == ("", "")


def test_another_bot_starts_no_loop(game):
    assert say(game, "Zed", "help\n\nWP0123456789P1") == ""
    for text in ("status", "help") * 20:
        game.board.whisper("Davi", text)
    game.work()
    game.drain()
    told = game.board.posted("Davi")
    assert len(told) == 31 and "too many questions" in told[-1].text


@pytest.mark.parametrize("answer", ["2", "the second one", "#{id}", "Winter"])
def test_the_bot_asks_which_game_and_takes_the_answer(open_game, answer):
    first, second = open_game(title="Summer"), open_game(124, title="Winter")
    told = say(first, "Ana", "I want to play")
    assert told.count("Which game") == 1 and "(1) Summer" in told and "(2) Winter" in told
    told = say(first, "Ana", answer.format(id=second.table.id))
    assert (names(first), names(second)) == ([], ["Ana"]) and "I am a bot" not in told


def test_one_message_acts_in_one_game(open_game):
    first, second = open_game(title="Summer"), open_game(124, title="Winter")
    assert say(first, "Zed", "hi").count("I am a bot") == 1
    say(first, "Ana", "I want to join Summer")
    assert (names(first), names(second)) == (["Ana"], [])
    say(first, "Ana", "join", anew=True)
    assert (names(first), names(second)) == (["Ana"], ["Ana"])
    assert "Which game" in say(first, "Ana", "I withdraw", anew=True)
    told = say(first, "Ana", "1")
    assert (names(first), names(second)) == ([], ["Ana"]) and "no seat" not in told
    say(first, "Ana", "I withdraw")
    assert names(second) == []


def test_the_reader_of_orders_takes_no_request_away(game):
    asked = [
        text for _, key, text in sentences("sentences.toml") if key not in ("nothing", "join?")
    ]
    with read_game(game.table.site, game.table.id) as loaded:
        user, link = User(str(USERS["Ana"]), "Ana"), link_of(loaded)
        messages = [ForumMessage("1", user, text, loaded.now) for text in asked]
        assert [each.text for each in messages if not concerns_bot(loaded, link, "", each)] == []


def test_the_seat_link_is_sent_again_or_renewed(game):
    old = seat_url(game, "Ana")
    assert old in say(game, "Ana", "Where is my link?")
    public, told = game.post("Ana", "I need a new link, please")
    assert public == "" and old not in told and seat_url(game, "Ana") != old
    assert "/seat/" not in say(game, "Davi", "link")
