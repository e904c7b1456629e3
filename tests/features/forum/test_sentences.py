"""Posts and private messages in plain words."""

import pytest

from app.games import bind
from app.orders import read_text
from app.referee.examples import all_examples, load_examples
from tests.features.forum.bridge import plain

ATTACK, TRENCHES = "attack brasil colombia 4", "buy trenches"


@pytest.mark.parametrize(
    "text",
    [
        "Hi all! I attack Colombia with four armies from Brazil and buy Trenches. Good luck!",
        "Bom dia!\n\nAtaco a Colômbia com 4 do Brasil.\n\nCompro trincheiras, valeu",
        "Ataco Colombia con cuatro ejércitos desde Brasil y compro Trincheras",
        "Attacco la Colombia con 4 armate dal Brasile e compro Trincee",
    ],
    ids=["en", "pt", "es", "it"],
)
def test_a_private_message_is_saved_and_repeated(bridge, text):
    public, private = bridge.whisper("Ana", text)
    assert bridge.orders("Ana") == [ATTACK, TRENCHES]
    assert "I attack Colombia from Brazil with 4 armies" in private
    assert "Refused" not in private and "Not an order" not in private
    assert public == ""


def test_a_part_that_was_filled_in_is_shown_only_in_private(bridge):
    public, private = bridge.post("Ana", "Orders:\nI attack Colombia with 4\nI buy Trenches")
    assert bridge.orders("Ana") == [ATTACK, TRENCHES]
    assert public == "" and "I attack Colombia from Brazil with 4 armies" in private


def test_one_order_is_changed_or_cancelled_and_the_others_stay(bridge):
    bridge.whisper("Ana", "attack 3 brasil > colombia; buy trenches")
    bridge.whisper("Ana", "Change the attack on Colombia to 4 armies")
    assert bridge.orders("Ana") == [ATTACK, TRENCHES]
    _, private = bridge.whisper("Ana", "cancela o ataque à Colômbia")
    assert bridge.orders("Ana") == [TRENCHES]
    assert "buy Trenches" in private
    _, private = bridge.whisper("Ana", "passo")
    assert bridge.orders("Ana") == []
    assert "No orders." in private


@pytest.mark.parametrize(
    "text",
    [
        "Done, you can skip ahead",
        "Terminei, pode passar",
        "Deixo tudo como está",
        "He terminado, puedes pasar",
        "Resto così, pronto",
    ],
)
def test_words_that_may_only_mean_finished_cost_no_order_without_a_yes(bridge, text):
    bridge.whisper("Ana", TRENCHES)
    _, private = bridge.whisper("Ana", text)
    assert "withdraw all your orders?" in private and bridge.orders("Ana") == [TRENCHES]
    bridge.whisper("Ana", "yes")
    assert bridge.orders("Ana") == []


@pytest.mark.parametrize(
    ("lead", "is_asked"),
    [
        ("Chegou a hora", True),
        ("Minha jogada é a seguinte", True),
        ("Agora é a vez da Colômbia", True),
        ("Bruno disse", False),
        ("Se ele se mexer", False),
    ],
)
def test_an_order_after_talk_and_a_colon_is_asked_about(bridge, lead, is_asked):
    _, private = bridge.post("Ana", f"{lead}: ataco a Colômbia com 4 do Brasil")
    assert bool(private) == is_asked and bridge.orders("Ana") == []
    bridge.whisper("Ana", "sim")
    assert bridge.orders("Ana") == [ATTACK] * is_asked


def test_a_yes_to_a_later_question_does_not_confirm_a_pass(bridge):
    bridge.whisper("Ana", TRENCHES)
    bridge.whisper("Ana", "you can pass")
    bridge.post("Ana", "I attack Colombia from Brazil with 4")
    bridge.whisper("Ana", "yes")
    assert sorted(bridge.orders("Ana")) == [ATTACK, TRENCHES]


def test_a_pass_that_costs_no_order_is_not_asked_about(bridge):
    bridge.whisper("Ana", "Passo a vez, pronto")
    assert bridge.seat("Ana").ready


@pytest.mark.parametrize(
    "text",
    [
        "I will not attack Colombia from Brazil with 4",
        "Ataco a Colômbia com 4 do Brasil?",
        "If Bruno moves, I attack Colombia from Brazil with 4",
    ],
)
def test_talk_leaves_the_saved_orders_alone(bridge, text):
    bridge.whisper("Ana", TRENCHES)
    bridge.whisper("Ana", text)
    bridge.post("Ana", f"Orders:\n{text}")
    assert bridge.orders("Ana") == [TRENCHES]


def test_a_sentence_with_two_readings_is_asked_about(bridge):
    _, private = bridge.whisper("Ana", "I attack Peru with 2")
    assert bridge.orders("Ana") == []
    assert "I attack Peru from Brazil with 2 armies" in private
    assert "I attack Peru from Argentina with 2 armies" in private


def test_a_sentence_that_gave_no_order_is_named_beside_those_that_did(bridge):
    talk = "Should I attack Colombia from Brazil with 4?"
    _, private = bridge.post("Ana", f"Orders:\nI buy Trenches\n{talk}")
    assert bridge.orders("Ana") == [TRENCHES]
    assert talk in private


def test_the_first_private_message_shows_sentences_that_are_read(bridge):
    rules = bind("forum-war")
    examples, welcome = all_examples(rules, "en"), plain(bridge.board.posted("Ana"))
    lexicon = load_examples("forum-war").lexicon(rules)
    assert "I attack" in " ".join(examples)
    for text in examples:
        assert text in welcome
        assert all(entry.action for entry in read_text(rules, text, lexicon))
