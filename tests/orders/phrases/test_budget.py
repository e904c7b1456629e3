"""The limit on work lets honest messages through, and refuses the rest in words."""

from dataclasses import replace
from itertools import cycle, islice
from random import Random

import pytest

from app.engine import Speaker
from app.orders import sentence, write
from app.orders.passages import TOO_MUCH
from app.orders.text import MOST_ORDERS
from tests.orders.phrases.writers import DEVELOPMENT, legal_orders, writer


@pytest.mark.parametrize("position", DEVELOPMENT.positions)
def test_the_most_commands_and_many_sentences_are_read_whole(position):
    who = replace(writer(position), saved=())
    orders = list(islice(cycle(legal_orders(who, Random(0))), MOST_ORDERS))
    entries = who.read(write(orders, who.lexicon, "pt_BR")).entries
    assert [entry.action for entry in entries] == orders
    speaker = Speaker("pt_BR", who.lexicon)
    text = "\n".join(sentence(order, speaker, who.game) for order in orders[:25])
    assert TOO_MUCH not in [said.reason for said in who.read(text).said]


def test_a_message_past_the_limit_is_refused_as_a_whole():
    who = writer("lotr")
    text = "\n".join(["move" + " a" * 240] * 40)
    assert who.read(text).said[-1].reason is TOO_MUCH
    assert who.send(text) is None
