"""Negating or questioning a sentence that gives orders gives none."""

import re
from dataclasses import replace
from random import Random

import pytest

from app.engine import Speaker
from app.i18n import LANGUAGES
from app.orders import Status, sentence, write
from tests.orders.phrases.writers import (
    DEVELOPMENT,
    ROUNDS,
    legal_orders,
    phrases_in,
    writer,
    writer_of,
)

NEGATIONS = {
    "en": ["I don't {}", "I will not {}", "I won't {}", "never {}", "I am not going to {}"],
    "pt_BR": ["não {}", "eu nao {}", "nunca {}", "jamais {}", "{} não"],
    "es": ["no {}", "yo no {}", "nunca {}", "jamás {}", "tampoco {}"],
    "it": ["non {}", "io non {}", "mai {}", "non {} mai", "neanche {}"],
}
QUESTIONS = {
    "en": ["{}?", "{} ?!", "can I {}", "should I {}?", "what if I {}"],
    "pt_BR": ["{}?", "{}？", "será que {}", "{}, pode ser?", "e se {}"],
    "es": ["¿{}?", "{}?", "¿{}", "{}, ¿no?", "y si {}"],
    "it": ["{}?", "{}??", "{}, giusto?", "e se {}"],
}


def clause_of(text, language):
    """Without the closing mark, or the English subject that the forms above bring."""
    text = text.rstrip(".! ")
    return re.sub(r"^I(?:'ll| will)? ", "", text) if language == "en" else text


def orders_in(who, text):
    said = who.read(text).said
    return [each.action for each in said if each.status in (Status.ORDER, Status.CANCEL)]


def wrongly_read(who, text, language, forms):
    if " e " in text or '"' in text:
        # There a final "não" belongs to the last clause, or to the order's free text.
        forms = [form for form in forms if form != "{} não"]
    changed = (form.format(clause_of(text, language)) for form in forms)
    return [(each, orders) for each in changed if (orders := orders_in(who, each))]


@pytest.mark.parametrize("position", DEVELOPMENT.positions)
def test_a_legal_order_as_a_sentence_or_a_command(position):
    who, rng, wrong = replace(writer(position), saved=()), Random(position), []
    orders = legal_orders(who, rng, ROUNDS)
    assert orders
    for language in LANGUAGES:
        for order in rng.sample(orders, min(len(orders), 3 * ROUNDS)):
            text = sentence(order, Speaker(language, who.lexicon), who.game)
            assert who.send(text) == [order], text
            forms = [rng.choice(NEGATIONS[language]), rng.choice(QUESTIONS[language])]
            wrong += wrongly_read(who, text, language, forms)
            wrong += wrongly_read(who, write([order], who.lexicon, language), language, ["{}?"])
    assert wrong == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_development_set(language):
    rng, wrong, tried = Random(language), [], 0
    for phrase in phrases_in(language):
        who, text = writer_of(phrase), phrase.text.rstrip(".! ")
        # A negation or a question mark need not reach into another sentence or clause.
        if re.search(r"[.!?;\n]", text) or not orders_in(who, text):
            continue
        forms = QUESTIONS[language][:1]
        if not re.search("[,:]", text) and len(orders_in(who, text)) == 1:
            forms = rng.choices(NEGATIONS[language] + QUESTIONS[language], k=ROUNDS)
        wrong += wrongly_read(who, text, language, forms)
        tried += len(forms)
    assert wrong == []
    assert tried > 50
