import tomllib
from pathlib import Path
from random import Random

import pytest

from app.engine import Speaker
from app.features.forum import commands
from app.features.forum.outgoing import hints
from app.features.forum.requests.kinds import Setting
from app.features.forum.requests.recognition import game_chosen, recognise
from app.games import catalogue
from app.i18n import LANGUAGES, translations
from app.referee.examples import all_examples
from app.server.play.seats import read_settings
from tests.features.forum.requests.reading import found, sentences

SENTENCES = sentences("sentences.toml")
HINTS = {
    "WITHDRAW": "leave",
    "HELP": "help",
    "STATUS": "status",
    "AWAITED": "awaited",
    "EXTENSION": "extension",
    "PAUSE": "vote pause",
    "AGREE": "vote",
    "UNVOTE": "vote against",
    "RESIGN": "leave",
    "BACK": "back",
    "TAKE_SEAT": "join",
    "LINK": "link",
    "NEW_LINK": "new_link",
}


@pytest.mark.parametrize("private", [True, False])
def test_each_sentence_gives_its_request(private):
    read = [(text, key, found(text, private=private)) for _, key, text in SENTENCES]
    assert [each for each in read if each[1] != each[2]] == []


def test_sentences_once_misread_give_their_request_while_a_vote_is_open():
    rows = sentences("misread.toml")
    read = [(text, key, found(text, awaits_vote=True)) for _, key, text in rows]
    assert [each for each in read if each[1] != each[2]] == []


@pytest.mark.parametrize("text", ["Fine by me", "Por mim, sim", "ni hablar", "per me no", "+1"])
def test_an_opinion_is_a_vote_only_if_one_is_awaited(text):
    assert found(text) == "nothing"
    assert found(text, private=False, awaits_vote=True) in ("vote?", "vote against?")


def test_a_wish_to_resume_is_a_vote_only_in_a_pause():
    text = "Desejo retomar a partida"
    assert (found(text), found(text, is_paused=True)) == ("back?", "vote resume")


def test_greetings_and_padding_change_no_reading():
    random = Random(17)
    greetings = {
        "en": "Hi all!",
        "pt_BR": "Bom dia, pessoal.",
        "es": "¡Hola!",
        "it": "Ciao a tutti!",
    }
    paddings = ["." * 20, "x" * 20, "12345678901234567890", "(lorem ipsum dolor sit amet)", "🙂🙂"]
    for code, key, text in SENTENCES:
        padded = (
            f"{greetings[code]}\n{random.choice([text, text.upper()])}\n{random.choice(paddings)}"
        )
        assert found(padded, private=False).lower() == key.lower(), padded


@pytest.mark.parametrize("code", LANGUAGES)
def test_whatever_the_bot_tells_members_to_write_is_understood(code):
    for name, key in HINTS.items():
        assert found(Speaker(code).say(getattr(hints, name)), private=False) == key, name
    for word in translations(code).gettext(commands.JOIN).split("|"):
        assert found(word, private=False) == "join", word


def test_no_order_is_taken_for_a_request():
    """The game's reader is asked only about vague words, such as a bare "leave"."""
    orders = [
        example
        for key in catalogue()
        for code in LANGUAGES
        for example in all_examples(read_settings(key, {})[0], code)
    ]
    for name in ("development", "hard"):
        path = Path(__file__).parents[3] / "orders" / "phrases" / f"{name}.toml"
        orders += _texts(tomllib.loads(path.read_text(encoding="utf-8")))
    assert len(orders) > 900
    assert [text for text in orders if found(text, is_order=True) != "nothing"] == []


def _texts(data):
    """A row is a kind, a text and the orders that it means, if any."""
    lists = (rows for language in data.values() for rows in language.values())
    return [row[1] for rows in lists for row in rows if len(row) > 2 and row[2]]


def test_orders_beside_a_request_are_left_for_the_reader():
    read = recognise("I attack Peru with 3. I need more time!\nready", Setting())
    assert [each.kind for each in read.requests] == ["extension"] and read.speaks_of_orders
    assert read.rest == "I attack Peru with 3. !\nready"


def test_a_lone_word_among_talk_counts_only_in_private():
    text = "Help! Nothing makes sense to me"
    assert (found(text), found(text, private=False)) == ("help", "nothing")


def test_a_remark_about_time_spends_no_extension():
    text = "One more day and I win"
    assert (found(text), found(text, private=False)) == ("extension?", "nothing")


@pytest.mark.parametrize("text", ["join #7", "I want to join game 7", "I want to join The War"])
def test_a_request_can_name_its_game(text):
    [request] = recognise(text, Setting(titles={7: "The War", 8: "Other"})).requests
    assert (request.kind, request.game) == ("join", 7)


def test_a_game_is_chosen_by_title_or_number_alone():
    setting = Setting(titles={7: "Guerra de Verão"})
    chosen = [game_chosen(t, setting) for t in ("guerra de verao", "#7", "o jogo 7", "attack 7")]
    assert chosen == [7, 7, 7, None]
