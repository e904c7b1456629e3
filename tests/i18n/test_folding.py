"""Latin letters without a separate accent fold too, and names that fold alike stay distinct."""

import sys
import unicodedata

import pytest

from app.games.fellowship.cards import face
from app.i18n import fold
from app.i18n.folding import BLANKS
from app.server.auth.accounts import find_account
from app.server.auth.models import Account
from app.typed_text import find_named, name_key
from tests.support.people import PASSWORD, Table


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Łukasz", "lukasz"),
        ("Søren Ærø", "sorenaero"),
        ("Straße", "strasse"),
        ("Đorđe", "dorde"),
        ("Işık İz", "isikiz"),
        ("Þórður", "thordur"),
        ("Œuf Ħ ǿ", "oeufho"),
        ("Иван 東京", "иван東京"),
    ],
)
def test_fold(name, typed):
    assert fold(name) == typed


def test_every_latin_letter_folds_to_ascii():
    letters = [char for char in map(chr, range(sys.maxunicode)) if char.isalpha()]
    latin = [char for char in letters if unicodedata.name(char, "").startswith("LATIN ")]
    assert len(latin) > 1000
    assert [char for char in latin if not fold(char).isascii()] == []
    assert all(fold(fold(char)) == fold(char) for char in latin)


def test_stored_keys_keep_their_letters():
    assert name_key("Łúkasz Ø") == "łukasz ø"
    assert face("Ælf Bjørn {ally}").id == "ælf-bjørn"


def test_the_exact_spelling_wins_and_a_tie_finds_nobody():
    assert find_named("lukasz", ["Ana", "Łukasz"]) == "Łukasz"
    assert find_named("lukasz", ["Łukasz", "Lukasz"]) == "Lukasz"
    assert find_named("łukasz", ["Lukasz", "Łukasz"]) == "Łukasz"
    assert find_named("lok", ["Łok", "Løk"]) is None


def older_account(site, person, name):
    """An account from before such names were refused as taken."""
    made = person("Older")
    with site.db.write() as session:
        account = session.get_one(Account, made.id)
        account.name, account.name_key = name, name_key(name)
    return made


@pytest.mark.both_databases
def test_accounts(site, person):
    polish = person("Łukasz")
    person().post("/tokens", expect=201, name="lukasz", password=PASSWORD)
    person().post("/accounts", expect=409, name="Lukasz", password=PASSWORD)
    plain = older_account(site, person, "Lukasz")
    with site.db.read() as session:
        assert find_account(session, "łukasz").id == polish.id
        assert find_account(session, "lukasz").id == plain.id
        assert find_account(session, "ƚukasz") is None


@pytest.mark.parametrize("other", ["Bruno", "Lukasz"])
def test_an_ally_is_found(site, person, other):
    ana, polish = person("Ana"), person("Łukasz")
    people = [ana, polish, older_account(site, person, other)]
    game = ana.post("/games", game="forum-war", title="War", settings={"seats": 3}).json()
    table = Table(site, game["id"], ana, people)
    for each in people:
        each.post(f"{table.path}/seats")
    table.time_out()
    seats = {each["name"]: each["seat"] for each in table.read()["players"]}
    for typed in ("Łukasz", "Lukasz"):
        meant = typed if typed in seats else "Łukasz"
        saved = table.order(ana, f"ally {typed}")
        assert saved["orders"] == [{"verb": "ally", "player": seats[meant]}]
        assert saved["text"] == f"ally {meant}"


@pytest.mark.parametrize(("name", "typed"), [("Søren", "Soren"), ("Łukasz", "Lukasz")])
def test_a_plain_spelling_names_the_player(new_table, person, name, typed):
    table = new_table(players=2, start=False, seats=3)
    person(name).post(f"{table.path}/seats")
    table.time_out()
    assert table.order(table.players[0], f"ally {typed}")["text"] == f"ally {name}"


@pytest.mark.both_databases
def test_letters_that_draw_nothing_make_no_new_name(person):
    person("Ana"), person("Ana Maria")
    for blank in BLANKS:
        for double in (f"Ana{blank}", f"{blank} ana", f"A{blank}na", f"Ana{blank}Maria"):
            person().post("/accounts", expect=409, name=double, password=PASSWORD)
        for nothing in (blank, f"{blank} \u200b{blank}"):
            person().post("/accounts", expect=422, name=nothing, password=PASSWORD)
    person("한글")


@pytest.mark.parametrize("name", ["Ana\u3164", "\u3164"])
def test_an_older_account_with_such_a_name_keeps_working(site, new_table, person, name):
    table = new_table(players=2, start=False, seats=3)
    older = older_account(site, person, name)
    for typed, account in ((name, older), ("Ana", table.players[0])):
        token = person().post("/tokens", name=typed, password=PASSWORD).json()["token"]
        me = older.client.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
        assert me.json()["id"] == account.id
    older.post(f"{table.path}/seats")
    assert table.read(older)["me"]["name"] == f"{name} 2"
