"""The development set, and a writer in each of its positions."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from app.orders import offers_of
from scripts.phrase_positions import writer_in
from scripts.phrase_sets import load

DEVELOPMENT = load(Path(__file__).with_name("development.toml"))
ROUNDS = int(os.environ.get("WARPOST_TEST_ROUNDS", "1"))
"""Multiplies the random tests' work."""


def phrases_in(language):
    return [each for each in DEVELOPMENT.phrases if each.language == language.replace("_", "-")]


@cache
def writer(position):
    return writer_in(DEVELOPMENT, position)


def writer_of(phrase):
    usual = writer(phrase.position)
    return usual if phrase.earlier is None else replace(usual, saved=usual.commands(phrase.earlier))


def legal_orders(who, rng, each=1):
    """Random orders of every kind that is on offer."""
    offers = offers_of(who.game, who.match.state, who.seat, who.mode)
    return [order for offer in offers for _ in range(each) if (order := offer.draw(rng))]
