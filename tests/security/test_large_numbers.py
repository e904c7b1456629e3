"""A number that is too large is refused with its limit, in the reader's language."""

import pytest
from pydantic import AwareDatetime, Field, create_model

from app.engine import REFEREE, Effects, Refused, validated
from app.engine.json_text import parse_json
from app.features.imports.openings import BadRows, from_table
from app.games import bind
from app.kit.limits import LARGEST_COUNT
from app.kit.map_files.sections import Line
from app.referee.case_file import read_toml
from tests.support.moderating import moderate

ENDLESS = "9" * 5000


def test_a_count_of_copies_is_never_changed_in_silence(war):
    moderate(war, "open_secrets")
    moderate(war, "edit", patch={"seats": {"Ana": {"war_points": 500}}})

    def read(text):
        return war.players[0].post(f"{war.path}/reading", text=text).json()

    assert len(read("buy 20 artillery")["orders"]) == 20
    for text in ("buy 21 artillery", "compro 999999 artilharias"):
        [clause] = read(text)["clauses"]
        assert "at most 20 times" in clause["reason"]
    assert [each["status"] for each in read("buy -3 artillery")["clauses"]] == ["refused"]


def test_a_long_number_in_an_order_is_refused_for_its_digits(war):
    path, phase = f"{war.path}/orders", war.read()["phase"]["id"]
    attack = {"verb": "attack", "source": "brasil", "target": "peru", "armies": 10**12}
    for given in [
        {"text": "attack 7777777777 brasil > peru"},
        {"text": f"attack {'7' * 400} brasil > peru"},
        {"text": "ataco peru com 99999999999"},
        {"orders": [attack]},
    ]:
        assert "at most 9 digits" in war.players[0].put(path, expect=422, phase=phase, **given).text


def test_an_edit_names_one_limit_for_every_count(war):
    moderate(war, "open_secrets")
    for n in (LARGEST_COUNT + 1, 10**6, 10**30):
        for patch in [
            {"turn": n},
            {"seats": {"Ana": {"war_points": n}}},
            {"territories": {"brasil": {"armies": n}}},
        ]:
            refusal = moderate(war, "edit", patch=patch, expect=422)
            assert f"at most {LARGEST_COUNT}." in refusal["detail"], patch


def test_a_game_can_be_edited_after_play_has_passed_that_limit(war):
    moderate(war, "edit", patch={"turn": LARGEST_COUNT})
    moderate(war, "resolve")
    moderate(war, "resolve")
    assert war.read()["turn"] == LARGEST_COUNT + 1
    moderate(war, "edit", patch={"territories": {"brasil": {"armies": 77}}})


def test_dogs_of_war_reads_counts_past_that_limit():
    rules, players = bind("dogs-of-war"), ["Ana", "Bo", "Cid"]
    position = {"seats": {"Ana": {"coins": LARGEST_COUNT + 1}}}
    state = rules.from_position(position, players, Effects.for_window(bytes(32), "", 0))
    assert (
        rules.to_position(rules.view(state, REFEREE), players)["seats"]["Ana"]["coins"]
        > LARGEST_COUNT
    )


@pytest.mark.parametrize("armies", ["10000", "1000000", "9" * 60])
def test_an_imported_count_is_refused_with_the_limit_at_its_row(armies):
    with pytest.raises(BadRows) as refusal:
        from_table(f"China; Bo; 1; x\nBrasil; Ana; {armies}; x", bind("forum-war"))
    [row] = refusal.value.refused
    assert row.line == 2 and f"at most {LARGEST_COUNT}." in str(Refused(row.reason))


@pytest.mark.parametrize(
    ("read", "text", "reason"),
    [
        (read_toml, f"turn = {ENDLESS}", "at most 4300 digits"),
        (read_toml, "a = 1\nb c", "see line 2, column 3"),
        (read_toml, "a = 1\nb = [", "see line 2, column 6"),
        (read_toml, "a = 1\na = 2\n", "line 2 sets a key again"),
        (parse_json, f"[{ENDLESS}]", "at most 4300 digits"),
        (Line(1, "").integer, "1234567", "at most 6 digits"),
    ],
    ids=lambda value: str(getattr(value, "__name__", value))[:20],
)
def test_a_parser_is_not_quoted(read, text, reason):
    with pytest.raises(Refused, match=reason):
        read(text)


def test_an_endless_number_in_a_body(client):
    headers = {"Content-Type": "application/json"}
    answer = client.post("/api/v1/tokens", content=f'{{"name": {ENDLESS}}}', headers=headers)
    assert answer.status_code == 400 and "at most 4300 digits" in answer.text


@pytest.mark.parametrize(
    ("kind", "limits", "value"),
    [
        (int, {}, ENDLESS),
        (int, {}, float("nan")),
        (int, {"gt": 0}, 0),
        (float, {}, "x"),
        (str, {"min_length": 1}, ""),
        (str, {"pattern": "^a$"}, "b"),
        (list[int], {"min_length": 1}, []),
        (tuple[int, int], {}, 1),
        (AwareDatetime, {}, "soon"),
        (AwareDatetime, {}, "2027-03-08T21:00"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_pydantic_is_not_quoted(kind, limits, value):
    with pytest.raises(Refused) as refusal:
        validated(create_model("Form", x=(kind, Field(**limits))), {"x": value})
    assert "This is not valid" not in str(refusal.value)


def test_a_game_for_one_number_of_players_says_so():
    assert "takes 3 players, not 2" in str(Refused(bind("fellowship").seats_fault(2)))
