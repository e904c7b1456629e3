"""A case file takes sentences, but mends no slips and fills in no parts."""

import pytest

from app.referee.cases import load_case, play_case
from tests.orders.phrases.writers import DEVELOPMENT, writer


def played(text):
    case = DEVELOPMENT.positions["day"].case
    return play_case(load_case(f"{case}\n[[phases]]\nNico = '''{text}'''"))


def test_a_sentence_gives_the_same_result_as_its_command():
    result = played("Olá! Movo três exércitos de Moscou para a Polônia.")
    assert result["refused"] == []
    assert result["territories"]["polonia"]["armies"] == 9
    assert result == played("move 3 moscou > polonia")


@pytest.mark.parametrize(
    "text",
    [
        "attack 4 california > vancover",
        "I attack Vancover from California with 4",
        "I attack England with 3",
        "attack 3 > inglaterra",
        "I play the Atomic Bomb on Germny",
    ],
)
def test_what_a_player_is_helped_with_is_refused(text):
    assert [each["line"] for each in played(text)["refused"]] == [text]
    assert writer("day").send(text)
