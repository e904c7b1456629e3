"""Preview, confirm once, tell."""

import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from sqlalchemy import func, select

from app.games import catalogue
from app.server.db import Base
from app.server.web.idempotency import UsedKey, delete_expired_keys
from tests.support.moderating import appoint, deadline, moderate, notices, roll, told, without

ATTACK = "deploy brasil; attack 1 brasil > colombia"
MOVE = "deploy brasil; move 1 brasil > argentina"
NEW_OWNER = {"territories": {"argentina": {"owner": "Bruno"}}}


def everything(site):
    return {table.name: site.db.rows(select(table)) for table in Base.metadata.sorted_tables}


def preview(table, action, who=None, expect=200, **more):
    return moderate(table, action, who, expect, preview=True, **more)


def with_key(table, key, who=None, **body):
    who = who or table.moderator
    headers = {**who.headers, "Idempotency-Key": key}
    return who.client.post(f"/api/v1{table.path}/moderation", json=body, headers=headers)


def fields_of(page):
    form = page[page.index("confirmation") :].partition("</form>")[0]
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    return {name: unescape(value) for name, value in found}


@pytest.mark.both_databases
def test_a_preview_of_any_action_writes_nothing(war, new_table, person, site):
    waiting, _ = new_table(players=2, start=False), person("Zeca")
    war.order(war.players[0], ATTACK)
    war.players[0].post(f"{war.path}/talk/public", text="Rude")
    before = everything(site)
    asked = [
        (war, "pause", {}),
        (war, "extend", {"by": "2h"}),
        (war, "set_deadline", {"at": "2027-03-02T10:00:00Z"}),
        (war, "resolve", {}),
        (war, "set_clock", {"settings": {"hour": "21:00"}}),
        (war, "edit", {"patch": NEW_OWNER}),
        (war, "rollback", {}),
        (war, "end", {"winners": ["Ana"]}),
        (war, "replace", {"seat": "Ana", "name": "Zeca"}),
        (war, "add_waiting", {"name": "Zeca"}),
        (war, "remove_waiting", {"name": "Zeca"}),
        (war, "add_moderator", {"name": "Zeca"}),
        (war, "open_secrets", {}),
        (war, "orders", {"seat": "Ana", "text": ""}),
        (war, "hide", {"message": 1}),
        (waiting, "remove", {"player": "Ana"}),
        (waiting, "add_bot", {}),
        (waiting, "reorder", {"players": ["Bruno"]}),
        (waiting, "start", {}),
        (waiting, "cancel", {}),
    ]
    for table, action, more in asked:
        summary = preview(table, action, **more)["summary"]
        assert summary and not re.search(r"[_{}]|\w\.\w", summary), summary
    assert everything(site) == before
    others = site.wiring.moderator_actions.keys() - {action for _, action, _ in asked}
    assert all("intent" in vars(site.wiring.moderator_actions[name]) for name in others)


def test_the_preview_gives_the_deadline_that_the_action_then_sets(new_table, clock):
    clock.advance(days=3, hours=12)
    table = new_table(hour="21:00", timezone="America/Sao_Paulo", skip_weekends=True, setup="24h")
    assert deadline(table) == "2027-03-06T00:00:00Z"
    shown = preview(table, "extend", by="24h")
    assert shown["summary"].endswith("will end Monday, March 8, 2027, 21:00, São Paulo.")
    assert shown["phase"]["deadline"] == "2027-03-06T00:00:00Z"
    moderate(table, "extend", by="24h")
    assert deadline(table) == shown["deadline"] == "2027-03-09T00:00:00Z"
    assert preview(table, "pause")["deadline"] is None
    preview(table, "resume", expect=409)
    preview(table, "pause", table.players[0], 403)


def test_a_preview_is_the_same_whatever_the_sealed_orders(war):
    asked = [
        ("edit", {"patch": NEW_OWNER}),
        ("resolve", {}),
        ("rollback", {}),
        ("orders", {"seat": "Ana", "text": "play artillery"}),
    ]
    seen = []
    for text in ("", MOVE, ATTACK):
        war.order(war.players[0], text)
        seen.append([preview(war, action, **more) for action, more in asked])
    assert seen[0] == seen[1] == seen[2]
    preview(war, "orders", appoint(war, war.players[1]), 403, seat="Ana")


def test_manual_dice_are_not_tried(new_table):
    table = new_table(dice="manual")
    table.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 3},
            "colombia": {"owner": "Bruno", "armies": 1},
            "australia": {"owner": "Carla", "armies": 1},
        }
    )
    table.order(table.players[0], "attack 2 brasil > colombia")
    moderate(table, "resolve")
    moderate(table, "resolve")
    won, lost = (preview(table, "dice", rolls=each) for each in ([6, 6, 1], [1, 1, 6]))
    assert won.pop("summary") != lost.pop("summary") and won == lost


@pytest.mark.both_databases
def test_a_key_acts_once_even_for_requests_that_race(war, person, site, clock):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: with_key(war, "k", action="extend", by="1h"), range(4)))
    assert {(each.status_code, each.text) for each in answers} == {(200, answers[0].text)}
    assert deadline(war) == "2027-03-03T13:00:00Z"
    assert with_key(war, "k", action="extend", by="2h").status_code == 422
    assert with_key(war, "k", appoint(war, person("Vera")), action="extend", by="1h").is_success
    assert with_key(war, "k", by="1h", action="extend").text == answers[0].text
    assert deadline(war) == "2027-03-03T14:00:00Z"
    assert with_key(war, "new", action="resume").status_code == 409
    assert with_key(war, "new", action="pause", preview=True).json()["status"] == "running"
    assert with_key(war, "new", action="pause").json()["status"] == "paused"
    clock.advance(days=2)
    delete_expired_keys(site)
    assert site.db.rows(select(func.count()).select_from(UsedKey)) == [(0,)]


def test_a_form_is_previewed_and_then_confirmed_once(war):
    path, submit = f"{war.path}/moderate", war.moderator.submit
    page = submit(path, action="extend", by="1h", preview="true")
    assert "Day 1 will end Wednesday, March 3, 2027, 13:00, UTC." in page
    assert 'value="1h"' in submit(path, **fields_of(page), back="true")
    assert deadline(war) == "2027-03-03T12:00:00Z"
    for reason in ("Ill", "Ill", "Very ill"):
        assert "Done." in submit(path, **fields_of(page), reason=reason)
    assert deadline(war) == "2027-03-03T13:00:00Z"
    stale = submit(path, action="pause", preview="true")
    moderate(war, "resolve")
    assert "that phase is over" in submit(path, 409, **fields_of(stale))


def test_a_confirmation_that_another_tab_has_outdated_is_previewed_again(war):
    path, submit = f"{war.path}/moderate", war.moderator.submit
    first, second = (submit(path, action="extend", by="1h", preview="true") for _ in range(2))
    submit(path, **fields_of(first))
    again = submit(path, **fields_of(second), reason="Storm")
    assert "Nothing was done." in again and "14:00, UTC" in again and 'value="Storm"' in again
    assert "The latest in the log: The deadline is extended by 1h." in again
    assert deadline(war) == "2027-03-03T13:00:00Z"
    submit(path, **fields_of(again))
    assert deadline(war) == "2027-03-03T14:00:00Z"


def test_previews_and_refusals_are_in_plain_words(war, clock):
    assert "extended by 1d2h." in preview(war, "extend", by="1 dia 2 hours")["summary"]
    assert preview(war, "resolve")["summary"].count("will end") == 1
    clock.advance(seconds=0.7)
    assert "March 3, 2027, 12:00" in preview(war, "pause")["summary"]
    assert "No account" in preview(war, "replace", expect=422, seat="Ana", name="Zed")["detail"]
    path, submit = f"{war.path}/moderate", war.moderator.submit
    page = submit(path, 422, action="extend", by="soon", preview="true")
    assert "“soon” is not a length" in page and "by: " not in page
    assert "Choose the territory" in submit(path, 422, action="edit", armies="3", preview="true")


def test_an_edit_removes_the_orders_that_it_makes_illegal_and_tells_their_owner(war):
    ana, bruno, _ = war.players
    war.order(ana, f"{MOVE}; buy trenches", ready=True)
    war.order(bruno, "deploy mexico", ready=True)
    moderate(war, "open_secrets")
    shown = preview(war, "edit", patch=NEW_OWNER)["summary"]
    assert shown == (
        "Argentina, Owner: Ana → Bruno. Ana and Bruno will be asked to confirm their orders again."
        " This removes 1 of Ana's orders."
    )
    game = moderate(war, "edit", patch=NEW_OWNER)
    assert [each["ready"] for each in game["players"]] == [False, False, False]
    assert "say again that you are ready" in notices(bruno)
    assert ana.get(f"{war.path}/orders").json()["text"] == "deploy brasil\nbuy trenches"
    assert re.search("cancelled an order of yours: .*Argentina", notices(ana))
    assert "Owner: Ana → Bruno" in notices(bruno) and "cancelled" not in notices(bruno)
    assert "cancelled" not in " ".join(told(war))


def test_entered_orders_start_from_the_saved_and_leave_the_stand_in(war):
    ana = war.players[0]
    while not roll(war)["seats"][0]["away"]:
        without(war, ana)
    if war.read()["phase"]["name"] == "night":
        without(war, ana)
    moderate(war, "orders", seat="Ana", text="deploy brasil")
    seat = roll(war)["seats"][0]
    assert (seat["away"], seat["bot"]) == ("absent", "caretaker")
    assert "entered orders for you" in notices(ana)
    assert 'rows="5">deploy brasil</textarea>' in war.moderator.page(f"{war.path}/moderate")
    shown = preview(war, "orders", seat="Ana", text="buy trenches")["summary"]
    assert re.search("removes 1 of Ana's orders. Removed: .*Brazil. Added: .*Trenches", shown)
    war.order(ana, "buy trenches")
    moderate(war, "orders", seat="Ana", text="deploy brasil", revision=1, expect=409)


@pytest.mark.parametrize("game", catalogue())
def test_every_game_has_order_forms_and_words_for_an_edit(new_table, game):
    table = new_table(game)
    position = table.moderator.get(f"{table.path}/moderation").json()["position"]
    counter = next(key for key in ("turn", "round", "year") if key in position)
    assert re.search(
        r"^[A-Z][a-z]+: 1 → 2\.", preview(table, "edit", patch={counter: 2})["summary"]
    )
    moderate(table, "open_secrets")
    assert 'name="text"' in table.moderator.page(f"{table.path}/moderate")
