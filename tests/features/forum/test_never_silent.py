"""Whatever looks meant for the bot gets an answer that helps, even if it gives no order."""

import pytest

from app.features.forum.requests.padding import without_padding
from tests.features.forum.bridge import plain
from tests.features.forum.members_only import forum_game
from tests.features.forum.test_adding import ATTACK, ATTACKED, BUY, delete, send

NOTHING = "nothing has changed"


def test_a_private_message_without_words(bridge):
    send(bridge, f"{ATTACK}\nready")
    for text in ["Orders: ", "👍", f"> {ATTACK}"]:
        assert bridge.whisper("Ana", text)[1].count(NOTHING) == 1, text
        assert bridge.orders("Ana") == [ATTACKED] and bridge.seat("Ana").ready
    assert bridge.answers("Ana", lambda: bridge.work(600)) == ("", "")


def test_a_thread_post_that_addresses_the_bot(bridge):
    for text in ["@Warbot what is going on here", "warbot, wake up", f"Orders:\n> {ATTACK}"]:
        public, told = bridge.post("Ana", text)
        assert public == "" and told.count(NOTHING) == 1 and "“help, thanks”" in told, text
    for text in ["I like how Warbot draws maps", "@Warbotany hello", "Orders are due at 9"]:
        assert bridge.post("Ana", text) == ("", ""), text
    assert "I am a bot" in bridge.post("Zed", "@Warbot nice weather")[1]


def test_the_bots_name_is_no_part_of_an_order(bridge):
    bridge.post("Ana", f"@Warbot {ATTACK}")
    bridge.whisper("Ana", "@Warbot yes")
    bridge.whisper("Ana", "Warbot, I buy Trenches")
    bridge.post("Ana", "@warbot ready")
    assert bridge.orders("Ana") == [ATTACKED, BUY] and bridge.seat("Ana").ready


def test_ready_may_be_padded():
    padded = {
        "Ready (20 characters minimum)": "Ready",
        "ok ready thanks": "ready",
        "ready ready ready ready": "ready",
        "Hi all! Not ready, sorry": "Not ready",
        "pronto aaaaaaaaaaaaaaaaaaaa": "pronto",
        "Hola, estoy lista, gracias": "estoy lista",
        "Ciao a tutti, pronto": "pronto",
    }
    assert {text: without_padding(text) for text in padded} == padded
    talk = ["ready for the war", "hasta pronto", "la lista", "ready?", "ready, not ready"]
    talk += ["almost ready", "Bruno, ready", f"{ATTACK}, ready", "Orders: none\nready"]
    assert [*map(without_padding, talk)] == talk


def test_a_padded_ready_counts_in_the_thread_until_it_is_deleted(bridge, board):
    bridge.post("Ana", "Ready (20 characters minimum)")
    assert bridge.seat("Ana").ready
    delete(bridge, bridge.last)
    assert not bridge.seat("Ana").ready


def test_talk_is_told_how_to_be_ready(bridge):
    assert "write “ready, thanks”" in bridge.whisper("Ana", "that's all from me")[1]
    send(bridge, "ready")
    assert "write “ready, thanks”" not in bridge.whisper("Ana", "that's all from me")[1]


@pytest.mark.parametrize("text", ["sí", "sì", f"Hi bot! {ATTACK}"])
def test_a_yes_or_a_greeting_is_not_called_a_bad_order(bridge, text):
    told = bridge.whisper("Ana", text)[1]
    assert "Your orders" in told and "Not an order" not in told


def test_an_order_of_another_phase_is_told_why_not(new_table, board):
    game = forum_game(new_table, board, position=None, game="risk-got-skirmish")
    assert "cannot be given in this phase" in game.whisper("Ana", "place 3 in Winterfell")[1]


def test_a_change_of_mind_ends_the_question_about_resigning(bridge):
    bridge.whisper("Ana", "me rindo")
    told = bridge.whisper("Ana", "no, espera, sigo jugando")[1]
    assert "Nothing has changed" in told and "Welcome back" not in told
    bridge.whisper("Ana", "sí")
    assert not bridge.seat("Ana").away


def test_an_anonymous_seat_is_not_named_before_the_start(new_table, board):
    game = forum_game(new_table, board, names=(), position=None, anonymous=True)
    game.whisper("Ana", "join")
    told = plain(board.posted("Ana"))
    assert "Answer here with your orders" in told and "You play as" not in told
