"""A refusal shows words that would work."""

import re
from dataclasses import replace
from random import Random

import pytest

from app.engine import Speaker
from app.engine.actions import verb_of
from app.i18n import LANGUAGES
from app.orders import sentence, write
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
