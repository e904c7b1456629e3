"""The bot's private questions: about a post with no marker, and about an ambiguous sentence."""

import re

import pytest

from app.engine import Speaker
from app.features.forum.questions import IF_TOO_SHORT, NO, YES, parse_answer
from app.i18n import LANGUAGES
from app.orders.syntax import first_word
from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import SOME_BOARDS, Bridge, plain
from tests.features.forum.test_adding import ATTACK, ATTACKED, BUY, MOVE, MOVED, delete, edit, send
from tests.support.people import seat_table

ASKED, WHICH = "Shall I take it as your orders?", "Which of these do you mean?"
FROM_BRAZIL, FROM_ARGENTINA = "attack brasil peru 2", "attack argentina peru 2"


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        (True, ["Yes!", "sim, por favor", "Sí, gracias", "sì :+1:", "claro que sim", "ok, yes"]),
        (False, ["no", "Não, obrigado", "claro que no", "lascia stare"]),
        (2, ["2", "(2)", "the second one", "a segunda", "opción 2", "la seconda"]),
        (None, ["yes?", "yes no", "ok", "sim, mas ataco o Peru", "no Brasil", "1 2", ""]),
    ],
)
def test_answers_in_four_languages(answer, texts):
    assert [repr(parse_answer(text)) for text in texts] == [repr(answer)] * len(texts)


@pytest.mark.parametrize("kind", SOME_BOARDS)
def test_an_unmarked_post_is_saved_once_its_author_says_yes(bridge):
    send(bridge, BUY)
    public, told = bridge.post("Ana", "Sorry, Bruno.\n\nI attack Colombia from Brazil with 3.")
    assert public == "" and ASKED in told and "with 3 armies" in told and "I buy Trenches" in told
    public, told = bridge.post("Ana", "yes")
    assert public == "" and "counts only here" in told and bridge.orders("Ana") == [BUY]
    assert ASKED in bridge.whisper("Ana", "ok")[1]
    bridge.whisper("Ana", "Sim")
    assert bridge.orders("Ana") == [BUY, ATTACKED]
    assert "nothing has changed" in bridge.whisper("Ana", "yes")[1]


def test_talk_in_the_thread_gets_no_answer(bridge, board):
    def talk():
        for text in [
            *["Go Brazil!", "Attack!", "play nice", "Nice attack on Peru!", "nada", "Bump", "yes"],
            *["I will crush you Bruno", "If you move, I attack Colombia from Brazil with 3"],
        ]:
            board.say("Ana", text)

    assert bridge.answers("Ana", talk) == ("", "")


def test_an_unmarked_order_that_cannot_be_read_is_answered_and_changes_nothing(bridge):
    send(bridge, "ready")
    _, told = bridge.post("Ana", "I attack Colombia")
    assert "could not read it" in told and ASKED not in told and bridge.seat("Ana").ready


def test_several_posts_share_one_question_which_follows_their_edits(bridge, board):
    attack, move, _ = (board.say("Ana", text) for text in ("attack 1 Brazil > Peru", MOVE, BUY))
    bridge.work()
    told = edit(bridge, attack, ATTACK)
    assert "Peru" not in told and all(each in told for each in ("Colombia", "I move", "I buy"))
    assert "I move" not in delete(bridge, move)
    bridge.whisper("Ana", "yes")
    assert bridge.orders("Ana") == [ATTACKED, BUY]
    assert ASKED not in edit(bridge, attack, MOVE)
    assert bridge.orders("Ana") == [MOVED, BUY]
    delete(bridge, attack)
    assert bridge.orders("Ana") == [BUY]


def test_no_or_a_deletion_ends_the_question(bridge):
    bridge.post("Ana", ATTACK)
    declined = bridge.last
    assert "Nothing has changed" in bridge.whisper("Ana", "não")[1]
    assert delete(bridge, declined) == ""
    bridge.post("Ana", MOVE)
    assert "my question about it too" in delete(bridge, bridge.last)
    bridge.whisper("Ana", "yes")
    assert bridge.orders("Ana") == []


@pytest.mark.parametrize(("seconds", "counts"), [(-1, True), (1, False)])
def test_yes_counts_only_before_the_deadline(bridge, board, seconds, counts):
    bridge.post("Ana", ATTACK)
    bridge.to_deadline(seconds)
    bridge.whisper("Ana", "yes")
    bridge.work()
    events = bridge.table.moderator.get(f"{bridge.table.path}/events").text
    assert ("Ana sends" in events) == counts
    assert ("Too late" in plain(board.posted("Ana"))) != counts


def test_a_new_question_replaces_the_last_and_takes_no_earlier_yes(bridge, board):
    bridge.whisper("Ana", "I attack Peru with 2")

    def post_and_agree():
        board.say("Ana", ATTACK)
        board.whisper("Ana", "yes")

    _, told = bridge.answers("Ana", post_and_agree)
    assert "This replaces my earlier question" in told and "My question is now" in told
    assert bridge.orders("Ana") == []


def test_with_an_optional_marker_a_post_adds_at_once(bridge):
    with lock_game(bridge.table.site, bridge.table.id) as game:
        game.row.options = {**game.row.options, "marker": "optional"}
    send(bridge, BUY)
    public, told = bridge.post("Ana", "I attack Colombia from Brazil with 3\nready")
    assert bridge.orders("Ana") == [BUY, ATTACKED] and public == "" and ASKED not in told
    assert bridge.post("Ana", "Nothing") == bridge.post("Ana", "Good luck!") == ("", "")
    assert bridge.orders("Ana") == [BUY, ATTACKED] and bridge.seat("Ana").ready


def test_the_marker_is_a_setting(new_table):
    assert new_table(start=False, marker="optional").read()["settings"]["marker"] == "optional"


@pytest.mark.parametrize("answer", ["from Argentina", "da Argentina", "a number"])
def test_which_of_these_is_answered_by_number_or_by_name(bridge, answer):
    send(bridge, MOVE.replace("Argentina > Brazil", "Brazil > Argentina"))
    _, told = bridge.whisper("Ana", f"Orders:\nI attack Peru with 2\n{BUY}\nready")
    post = bridge.last
    assert WHICH in told and "Refused" not in told and not bridge.seat("Ana").ready
    for other in ("yes", "7"):
        assert "Answer with the number" in bridge.whisper("Ana", other)[1]
    number = told.partition(") I attack Peru from Argentina")[0][-1]
    bridge.whisper("Ana", answer.replace("a number", number))
    assert bridge.orders("Ana") == [FROM_ARGENTINA, BUY] and bridge.seat("Ana").ready
    delete(bridge, post)
    assert bridge.orders("Ana") == ["move brasil argentina 1"]


def test_two_ambiguous_sentences_are_asked_about_in_turn(bridge):
    bridge.whisper("Ana", "I attack Peru with 2\nI attack Peru with 1")
    assert WHICH in bridge.whisper("Ana", "Brazil")[1]
    assert WHICH not in bridge.whisper("Ana", "Argentina")[1]
    assert bridge.orders("Ana") == [FROM_BRAZIL, "attack argentina peru 1"]


def test_an_ambiguous_sentence_that_is_sent_again_is_not_taken_for_the_other_reading(bridge):
    send(bridge, "attack 2 Argentina > Peru")
    assert WHICH in bridge.whisper("Ana", "I attack Peru with 2")[1]
    assert bridge.orders("Ana") == [FROM_ARGENTINA]


def test_writing_the_whole_order_answers_the_question(bridge):
    send(bridge, "I attack Peru with 2", "I attack Peru from Brazil with 2")
    assert WHICH not in bridge.whisper("Ana", "1")[1]
    assert bridge.orders("Ana") == [FROM_BRAZIL]


@pytest.mark.parametrize("kind", ["discord"])
def test_where_two_games_share_a_conversation_yes_answers_one_question(bridge, board, client):
    board.places[124] = []
    people = {each.name: each for each in (bridge.table.moderator, *bridge.table.players)}
    other = Bridge(seat_table(bridge.table.site, client, people.get), board)
    other.link(address=board.address.replace("123", "124"))
    code = other.table.players[0].post(f"{other.path}/me").json()["members"][0]["code"]
    board.say("Ana", code, 124)
    bridge.work()
    board.say("Ana", "I pass\nready", 124)
    bridge.work()
    bridge.post("Ana", ATTACK)
    bridge.whisper("Ana", "yes")
    assert bridge.orders("Ana") == [ATTACKED] and not other.seat("Ana").ready
    assert bridge.whisper("Ana", "thanks")[1].count("nothing has changed") == 1
    bridge.whisper("Ana", "yes")
    assert other.seat("Ana").ready


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_padding_that_the_bot_suggests_changes_no_answer(language):
    [padding] = re.findall("“(.+)”", Speaker(language).say(IF_TOO_SHORT))
    answers = {first_word(YES, language): True, first_word(NO, language): False, "2": 2}
    assert {text: parse_answer(f"{text}, {padding}") for text in answers} == answers
