"""A refusal shows words that would work."""

import re
from dataclasses import replace
from random import Random

import pytest

from app.engine import Mode, Speaker
from app.engine.actions import verb_of
from app.i18n import LANGUAGES
from app.orders import Position, Status, check, sentence, write
from app.orders.hints import example_like
from tests.orders.phrases.writers import DEVELOPMENT, legal_orders, writer


def suggested(who, text, language):
    (entry,) = who.read(text).entries
    return re.findall("[“«](.*?)[”»]", Speaker(language, who.lexicon).say(entry.reason))[-1]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("saved", ["", "attack 4 mexico > colombia"])
def test_a_negation_is_shown_how_to_give_no_order(language, saved):
    who = replace(writer("day"), saved=writer("day").commands(saved))
    assert who.send(suggested(who, "I do not attack Colombia", language)) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_is_like_the_clause_that_failed(language):
    who = writer("day")
    (order,) = who.send(suggested(who, "I buy a Bunker and move to California", language))
    assert verb_of(type(order)) == "move"


def test_a_played_order_is_not_looked_for_among_saved_ones():
    (said,) = writer("turn").read("Cancel my last attack").said
    assert "cannot be taken back" in Speaker().say(said.reason)


@pytest.mark.parametrize("position", DEVELOPMENT.positions)
def test_orders_are_shown_as_sentences(position):
    who = writer(position)
    # Most of Fellowship's orders only keep the table's books.
    kinds = {"stay", "enter", "tap", "heal"} if who.game.key == "fellowship" else None
    for order in legal_orders(who, Random(position)):
        for language in LANGUAGES if kinds is None or verb_of(type(order)) in kinds else ():
            shown = sentence(order, Speaker(language, who.lexicon), who.game)
            assert shown != write([order], who.lexicon, language)


@pytest.mark.parametrize(
    ("position", "saved", "text"),
    [
        ("day", "", "Cancela o ataque"),
        ("day", "buy bunker", "Cancela o movimento"),
        ("day", "attack 2 mexico > colombia; attack 2 egito > argelia", "Cancela o ataque"),
        ("day", "attack 2 mexico > colombia; attack 2 egito > argelia", "Muda o ataque para 3"),
        ("day", "buy bunker; buy trenches", "Desfazer"),
        ("turn", "", "Cancela el despliegue"),
    ],
)
def test_a_failed_cancellation_is_not_shown_a_new_order(position, saved, text):
    who = writer(position)
    (said,) = replace(who, saved=who.commands(saved)).read(text).said
    assert (said.status, said.example) == (Status.REFUSED, None)


@pytest.mark.parametrize(
    ("saved", "text", "reason"),
    [
        ("", "I attack Poland with 2", "Poland is yours: move there instead."),
        ("", "I will attack Poland", "Poland is yours: move there instead."),
        ("", "I attack Peru with 2", "No territory of yours can send armies to Peru now."),
        (
            "attack 5 mexico > colombia",
            "Also attack Colombia with 2",
            "No territory of yours can send armies to Colombia now.",
        ),
        ("", "I will attack Colombia", "Armies: this is missing."),
    ],
)
def test_a_target_without_a_source_is_refused_with_its_cause(saved, text, reason):
    who = writer("day")
    (said,) = replace(who, saved=who.commands(saved)).read(text).said
    assert Speaker(lexicon=who.lexicon).say(said.reason) == reason


@pytest.mark.parametrize(
    ("position", "order", "numbers"),
    [
        ("day", "attack 2 mexico > peru", {"armies": 2}),
        ("day", "attack 30 mexico > colombia", {"armies": 5}),
        ("muster", "buy 30 knight", None),
    ],
)
def test_the_example_keeps_what_it_can_of_the_amounts(position, order, numbers):
    who = writer(position)
    (refused,) = who.commands(order)
    at = Position(who.match.state, who.seat, who.mode)
    example = example_like(refused, who.game, who.lexicon, at, [])
    if numbers:
        assert numbers.items() <= example.to_data().items()
    else:
        assert list(example.soldiers) == ["knight"]


@pytest.mark.parametrize(
    "position, text, cause",
    [
        ("day", "ataco egito", "Egypt is yours"),
        ("skirmish", "ataco Harrenhal con 3", "An attack here takes no number of armies"),
    ],
)
def test_the_true_cause_is_named(position, text, cause):
    who = writer(position)
    (entry,) = who.read(text).entries
    assert Speaker(lexicon=who.lexicon).say(entry.reason).startswith(cause)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("defend with trenches", "if attacked use trenches"),
        ("use artillery", "if attacking use artillery"),
        ("uso a artilharia na Colômbia", "if attacking use artillery"),
        ("play trenches mexico", "if attacked use trenches"),
    ],
)
def test_a_combat_card_by_day_is_shown_its_standing_order(text, meant, language):
    who = writer("day")
    entries = who.read(text).entries
    (entry,) = check(who.game, who.match.state, who.seat, Mode.SEALED, entries).refused
    example = re.findall("[“«](.*?)[”»]", Speaker(language, who.lexicon).say(entry.reason))[-1]
    standing = replace(who, mode=Mode.STANDING)
    assert standing.send(example) == standing.commands(meant)


@pytest.mark.parametrize("number", ["#1 ", "#1. ", "#12: ", " #1 - ", "#1) "])
def test_a_numbered_line_is_no_comment(number):
    who = writer("day")
    text = f"{number}I attack Colombia from Mexico with 4\n#2 buy bunker # or not\n# buy event"
    assert who.send(text) == who.commands("attack 4 mexico > colombia; buy bunker")


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        ("day", "I attack Colombia with 90", "can send to Colombia is 5."),
        ("setup", "I attack Algeria with 1", "Day"),
    ],
)
def test_an_order_without_a_source_is_refused_for_its_own_fault(position, text, reason):
    who = writer(position)
    (entry,) = who.read(text).entries
    assert reason in Speaker("en", who.lexicon).say(entry.reason)
