"""A preview states what follows from an action, besides the action itself."""

import pytest
from playwright.sync_api import expect

from app.engine import Refused
from app.engine.settings import seconds_in, short_length
from tests.support.browsers import PHONE
from tests.support.moderating import deadline, moderate, told

CARLAS_LAST = {"territories": {"australia": {"owner": "Ana"}}}


def summary(table, action, **more):
    return moderate(table, action, preview=True, **more)["summary"]


@pytest.mark.parametrize("opens_secrets", [False, True])
def test_an_edit_names_whom_it_puts_out_and_says_if_it_ends_the_game(war, opens_secrets):
    if opens_secrets:
        moderate(war, "open_secrets")
    ending = summary(war, "edit", patch={"winners": ["Ana"]})
    assert "The game will end, won by Ana. This opens every secret" in ending
    shown = summary(war, "edit", patch=CARLAS_LAST)
    assert "This puts Carla out of the game." in shown and "game will end" not in shown
    game = moderate(war, "edit", patch=CARLAS_LAST)
    assert [each["out"] for each in game["players"]] == [False, False, True]
    assert "out of the game" not in summary(war, "extend", by="1h")


def test_a_rollback_says_that_it_undoes_edits(war):
    def armies():
        return war.moderator.get(f"{war.path}/moderation").json()["position"]["territories"]["peru"]

    moderate(war, "resolve")
    night, before = war.read()["phase"]["id"], armies()
    assert "Edits" not in summary(war, "rollback", to=night)
    moderate(war, "edit", patch={"territories": {"peru": {"armies": 9}}})
    assert "Edits of the position since then" in summary(war, "rollback", to=night)
    moderate(war, "rollback", to=night)
    assert armies() == before


def test_starting_an_import_names_the_seats_not_claimed(person):
    mod = person("Mod")
    game = mod.post("/imports", title="T", text="peru,Ana,3\nchina,Bia,3").json()
    path = f"/games/{game['id']}/moderation"
    mod.post(path, action="add_bot", player="Ana")
    assert "Not claimed yet: Bia." in mod.post(path, action="start", preview=True).json()["summary"]
    assert mod.post(path, action="start").json()["status"] == "running"
    mod.post(path, expect=409, action="start")


def test_a_game_that_is_full_and_waits_offers_no_seat(new_table, person):
    table = new_table(start=False, seats=5)
    assert "Take a seat" in person("Zeca").page(table.path)
    table.moderator.submit(f"{table.path}/setup", title="The War", seats="3", edit="board")
    page = person("Zeca").page(table.path)
    assert "Every seat is taken." in page and "Take a seat" not in page


@pytest.mark.parametrize(
    ("typed", "short", "hours"),
    [
        ("2 ore", "2h", 2),
        ("2 giorni", "2d", 48),
        ("1gg 12h", "1d12h", 36),
        ("2 Días", "2d", 48),
        ("2 di\u0301as", "2d", 48),
        ("1 dia e 12 horas", "1d12h", 36),
        ("1 day, 6 hours", "1d6h", 30),
        ("24hs", "24h", 24),
        ("1h30", "1h30m", 1.5),
        ("1,5 h", "1,5h", 1.5),
        ("1 semana", "7d", 168),
        ("1.5 weeks", "10.5d", 252),
    ],
)
def test_lengths_are_read_as_people_type_them(typed, short, hours):
    assert short_length(typed) == short
    assert seconds_in(typed) == seconds_in(short) == hours * 3600


@pytest.mark.parametrize("typed", ["1 month", "1 mes", "24", "1d30", "1h5", "2h e", "-2h", "9w"])
def test_a_doubtful_length_is_refused(typed):
    with pytest.raises(Refused):
        seconds_in(typed)


def test_on_a_phone_a_start_is_confirmed_and_a_form_outlasts_a_lost_connection(
    new_table, open_page
):
    table = new_table(start=False, seats=6)
    page = open_page(table.path, table.moderator, PHONE)
    page.get_by_role("button", name="Start now").click()
    page.get_by_text("3 players have a seat.").wait_for()
    page.get_by_label("Reason").fill("Nobody else came")
    page.context.set_offline(True)
    page.wait_for_function("() => !navigator.onLine")
    page.get_by_role("button", name="Confirm").click()
    page.get_by_text("No connection, so nothing was sent.").wait_for()
    assert table.read()["status"] == "open"
    page.context.set_offline(False)
    page.get_by_role("button", name="Confirm").dblclick()
    expect(page.get_by_text("Done.")).to_be_visible()
    assert deadline(table) and told(table) == ["The moderator started the game."]
    assert table.moderator.get(f"{table.path}/log").json()[0]["reason"] == "Nobody else came"
