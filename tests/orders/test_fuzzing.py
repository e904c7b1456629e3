import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine import with_players
from app.orders import decode, matching, read_form, read_json, read_text, write
from tests.orders.sample import (
    GAME,
    LANDS,
    LEXICON,
    PLAYERS,
    SPEAKER,
    Ally,
    Attack,
    Note,
    Pick,
    Play,
)

fuzz = settings(max_examples=100, derandomize=True, database=None, deadline=None)

lands = st.sampled_from([name.id for name in LANDS])
numbers = st.integers(-999, 999)
seats = st.integers(0, len(PLAYERS) - 1)
characters = st.characters(codec="utf-8", exclude_characters="\0")
actions = st.one_of(
    st.builds(
        Attack,
        armies=numbers,
        source=lands,
        target=lands,
        until=st.none() | numbers,
        alone=st.booleans(),
        escort=st.dictionaries(st.sampled_from(["knight", "siege"]), st.integers(1, 9)),
    ),
    st.builds(Pick, lands=st.lists(lands, min_size=1, max_size=5)),
    st.builds(Play, card=st.just("spy"), target=st.none() | seats),
    st.builds(Play, card=st.just("atomic-bomb"), target=st.none() | lands),
    st.builds(Ally, player=seats),
    st.builds(
        Note,
        text=st.text(characters | st.sampled_from('"\\;#“”＂＼\n\u2028'), max_size=30),
        change=numbers,
        tone=st.sampled_from([None, "kind"]),
        aloud=st.booleans(),
    ),
)
PIECES = [
    *["attack", "pick", "play", "ally", "note", "invade", "until", "with", "and", "to", "from"],
    *["peru", "alto", "af", "spy", "knight", "4", "-1", "²", "٣", ">", ",", ";", "#", '"', "\\"],
]
soup = st.lists(st.sampled_from(PIECES) | st.text(st.characters(), max_size=3), max_size=14)
junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(PIECES)
    | st.text(st.characters(), max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(PIECES), inner, max_size=2)
    ),
    max_leaves=4,
)


def items(values):
    return st.one_of(
        st.fixed_dictionaries(
            {"verb": st.just(kind.model_fields["verb"].default)},
            optional={name: values for name in kind.model_fields if name != "verb"},
        )
        for kind in GAME.actions
    )


def assert_answered(entry):
    assert (entry.action is None) != (entry.reason is None)
    said = entry.text + (SPEAKER.say(entry.reason) if entry.reason else "")
    assert b"\0" not in said.encode()
    json.dumps(entry.reason.to_data() if entry.reason else entry.action.to_data())


@fuzz
@given(st.lists(actions, max_size=3))
def test_what_is_written_is_read_back(orders):
    assert [entry.action for entry in read_text(GAME, write(orders, LEXICON), LEXICON)] == orders
    data = [order.to_data() for order in orders]
    assert [entry.action for entry in read_json(GAME, data, LEXICON)] == orders


@fuzz
@given(st.lists(st.text("ab to1-_ é²x", min_size=1, max_size=7), min_size=1, unique=True))
def test_a_player_is_read_back_whatever_the_names(players):
    lexicon = with_players(LEXICON, players)
    for seat in range(len(players)):
        orders = [Ally(player=seat), Play(card="spy", target=seat)]
        entries = read_text(GAME, write(orders, lexicon), lexicon)
        assert [entry.action for entry in entries] == orders


@fuzz
@given(st.sampled_from(PIECES[:6]), soup)
def test_any_text_is_answered(verb, pieces):
    for entry in read_text(GAME, " ".join([verb, *pieces]), LEXICON):
        assert_answered(entry)


@fuzz
@given(items(junk) | junk)
def test_any_json_is_answered(item):
    (entry,) = read_json(GAME, [item], LEXICON)
    assert_answered(entry)


@fuzz
@given(items(st.sampled_from(PIECES) | st.text(st.characters(), max_size=5)))
def test_any_form_is_answered(item):
    assert_answered(read_form(GAME, {key: [value] for key, value in item.items()}, LEXICON))


@fuzz
@given(st.binary(max_size=20))
def test_any_bytes_are_decoded(data):
    assert b"\r" not in decode(data).encode()


@pytest.mark.parametrize(
    "line",
    [
        "pick " + "p " * 245,
        "pick " + "x " * 245,
        "note " + "by " * 165,
        "attack 1 " + "to " * 160,
        "attack 1 peru > peru with " + "1 k " * 115 + "x",
    ],
    ids=lambda line: line[:12],
)
def test_the_search_grows_no_faster_than_the_line(line, monkeypatch):
    moves, after = [], matching._after
    monkeypatch.setattr(matching, "_after", lambda *move: moves.append(1) or after(*move))
    assert_answered(read_text(GAME, line, LEXICON)[0])
    assert len(moves) < 100 * len(line.split())
