"""The reader on the development set. The manual's figure comes from a set that it has not seen."""

import pytest

from app.i18n import LANGUAGES
from tests.orders.phrases.writers import phrases_in, writer_of


@pytest.mark.parametrize("language", LANGUAGES)
def test_nine_in_ten_are_read_and_none_is_misread(language):
    orders, missed, misread = 0, [], []
    for phrase in phrases_in(language):
        who = writer_of(phrase)
        meant, got = [who.commands(label) for label in phrase.labels], who.send(phrase.text)
        orders += bool(meant)
        if got is None and meant:
            missed.append(phrase.text)
        elif got is not None and got not in (meant or [who.saved]):
            misread.append((phrase.text, got))
    assert misread == []
    assert orders > 50
    assert len(missed) <= orders / 10, missed
