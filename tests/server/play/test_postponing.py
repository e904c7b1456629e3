"""Long orders are read and checked with no lock held, by every way in."""

import pytest

from app.server.play import postponing
from app.server.play.postponing import UNITS_UNDER_LOCK
from tests.support.locks import work as work
from tests.support.moderating import moderate

JUNK = "\n".join([("move" + " a" * 250)[:495]] * 40)
TALKATIVE = "I attack Colombia from Brazil with 2 armies. " + "The weather is fine today.\n" * 8


def api(path, method="put", **body):
    return lambda war, text, ok: war.players[0].call(
        method, war.path + path, None if ok else 422, json={"text": text, **body}
    )


def form(**fields):
    def send(war, text, ok):
        filled = {name: value or text for name, value in fields.items()}
        war.players[0].submit(f"{war.path}/orders/sealed", 200 if ok else 422, phase=2, **filled)

    return send


def by_moderator(war, text, ok, **more):
    moderate(war, "open_secrets")
    moderate(war, "orders", seat="Ana", text=text, expect=None if ok else 422, **more)


WAYS = {
    "API": api("/orders", phase=2),
    "standing": api("/standing"),
    "live": api("/actions", "post"),
    "form": form(text=None),
    "order box": form(text=None, adds="true"),
    "the list that a page showed": form(shown=None),
    "moderator": by_moderator,
    "moderator's preview": lambda war, text, ok: by_moderator(war, text, ok, preview=True),
}


@pytest.fixture
def war(war):
    if war.read()["phase"]["id"] == 1:
        war.time_out()
    assert war.read()["phase"]["id"] == 2
    return war


@pytest.mark.parametrize("way", WAYS)
def test_the_worst_text_is_read_outside_the_lock(war, work, way):
    WAYS[way](war, JUNK, ok=False)
    assert work.locked == 0 < work.free


@pytest.mark.parametrize("way", ["API", "form", "order box", "moderator"])
def test_a_short_text_that_takes_long_leaves_the_lock_and_is_saved(war, work, way):
    WAYS[way](war, TALKATIVE, ok=True)
    # The API tries it in a batch, and then alone.
    assert work.locked <= 2 * UNITS_UNDER_LOCK + 200 and work.free > UNITS_UNDER_LOCK / 2
    assert len(war.players[0].get(f"{war.path}/orders").json()["orders"]) == 1


def test_many_orders_are_checked_outside_the_lock(war, work):
    orders = [{"verb": "deploy", "territory": "brasil"}] * 200
    assert len(war.order(war.players[0], None, orders=orders)["orders"]) == 1
    assert (work.locked, work.free) == (0, 200 * 100)


def test_a_usual_save_locks_once(war, work):
    war.order(war.players[0], "deploy brasil\nattack 2 brasil > colombia")
    assert work.free == 0 < work.locked


def test_work_is_done_again_if_the_game_changed_meanwhile(war, monkeypatch):
    carry_out = postponing.Postponed.carry_out

    def lose_brazil(postponed):
        monkeypatch.undo()
        moderate(war, "edit", patch={"territories": {"brasil": {"owner": "Carla"}}})
        return carry_out(postponed)

    monkeypatch.setattr(postponing.Postponed, "carry_out", lose_brazil)
    war.order(war.players[0], TALKATIVE, expect=422)
