"""Whatever words a message holds, the reader answers it."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from app.engine import Mode, Speaker
from app.i18n import LANGUAGES
from app.orders import Status, check, entries_of, sentence
from app.orders.prose.languages import language
from tests.orders.phrases.writers import DEVELOPMENT, ROUNDS, legal_orders, phrases_in, writer

MESSAGES = 24 * ROUNDS
MARKS = [*',.;:?!>()"#\n', "->", ":\n", "0", "1", "2", "3", "-1", "2x", "1º", "999999999999"]


@cache
def word_groups(code):
    """By their tags, so that the many forms of verbs do not crowd out the small words."""
    groups = {}
    for phrase, tags in language(code).table.exact.items():
        groups.setdefault(tags, []).append(phrase)
    return list(groups.values())


def salad(rng, code, sentences, names):
    """A real sentence, or none, with words added, dropped and swapped."""
    words = " ".join(rng.choices(sentences, k=rng.choice([0, 1, 1, 2]))).split()
    for _ in range(rng.randint(1, 3 if words else 9)):
        source = rng.choice([rng.choice(word_groups(code))] * 3 + [names, names, MARKS])
        at = rng.randint(0, len(words))
        words[at : at + rng.choice([0, 0, 1, 2])] = rng.choices(source, k=rng.choice([0, 1, 1, 1]))
    return " ".join(words)


@pytest.mark.parametrize("position", DEVELOPMENT.positions)
def test_any_words_are_answered(position):
    who, rng = writer(position), Random(position)
    orders, lexicon = legal_orders(who, rng, 3), who.lexicon
    if who.mode is not Mode.LIVE:
        entries = entries_of([*who.saved, *orders])
        who = replace(
            who, saved=check(who.game, who.match.state, who.seat, who.mode, entries).accepted
        )
    statuses = set()
    for code in LANGUAGES:
        speaker = Speaker(code, lexicon)
        names = [speaker.name(kind, each) for kind in lexicon for each in lexicon[kind].names]
        sentences = [sentence(order, speaker, who.game) for order in orders[::3]] + [
            each.text for each in phrases_in(code) if each.position == position or each.earlier
        ]
        for _ in range(MESSAGES // len(LANGUAGES)):
            text = salad(rng, code, sentences, names)
            try:
                reading = who.read(text, adds=rng.random() < 0.5)
                check(who.game, who.match.state, who.seat, who.mode, reading.entries)
                for entry in reading.entries:
                    assert (entry.action is None) != (entry.reason is None)
                    json.dumps((entry.action or entry.reason).to_data())
                for said in reading.said:
                    assert said.action or said.status is Status.PASS or speaker.say(said.reason)
                    statuses.add(said.status)
            except Exception as error:
                error.add_note(f"The message: {text!r}")
                raise
    assert Status.REFUSED in statuses
