"""Every sentence of the hard sets is read as labelled."""

from dataclasses import replace
from pathlib import Path

import pytest

from scripts.phrase_positions import writer_in
from scripts.phrase_sets import load

SETS = {path.stem: load(path) for path in sorted(Path(__file__).parent.glob("hard*.toml"))}
PLACES = sorted({(name, each.position) for name in SETS for each in SETS[name].phrases})


@pytest.mark.parametrize("name, position", PLACES)
def test_each_is_read_as_labelled(name, position):
    usual, wrong = writer_in(SETS[name], position), []
    for phrase in (each for each in SETS[name].phrases if each.position == position):
        saved = usual.saved if phrase.earlier is None else usual.commands(phrase.earlier)
        who = replace(usual, saved=saved)
        meant = [who.send(label) if label else [] for label in phrase.labels]
        assert None not in meant, phrase
        if (got := who.send(phrase.text)) not in (meant or [None, saved]):
            wrong.append((phrase.text, got))
    assert wrong == []
