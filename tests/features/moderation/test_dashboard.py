"""The dashboard and the moderator's forms."""

import pytest

from app.i18n import msg
from app.server.outbox import FAILED, WAITING, OutboxMessage, enqueue
from tests.support.browsers import PHONE, assert_usable
from tests.support.moderating import appoint, deadline, moderate, told


@pytest.mark.both_databases
def test_games_that_need_me_come_first_and_only_forum_posts_show(war, new_table, site):
    stuck, paused = new_table(players=2), new_table(players=2)
    moderate(paused, "pause")
    war.order(war.players[0], "buy trenches")
    war.order(war.players[1], ready=True)
    with site.db.write() as session:
        messages = [
            enqueue(site, session, to, {"x": "hush"}, game_id=stuck.id) for to in ("forum", "mail")
        ]
        for message in messages:
            message.status, message.error = FAILED, msg(f"No {message.channel}.").to_data()
    games = war.moderator.get("/moderation").json()
    assert [game["id"] for game in games] == [stuck.id, paused.id, war.id]
    seats = [(seat["ordered"], seat["ready"]) for seat in games[2]["seats"]]
    assert seats == [(True, False), (True, True), (False, False)]
    page = war.moderator.page("/moderate")
    assert ("No forum." in page, "No mail." in page, "hush" in page) == (True, False, False)
    moderate(stuck, "retry")
    with site.db.read() as session:
        assert [session.get(OutboxMessage, each.id).status for each in messages] == [
            WAITING,
            FAILED,
        ]
    assert war.players[0].get("/moderation").json() == []
    war.players[0].page(f"{war.path}/moderate", expect=403)


def test_every_form_works_and_a_refused_one_keeps_its_text(war, person):
    def submit(action, expect=200, **fields):
        return war.moderator.submit(f"{war.path}/moderate", expect, action=action, **fields)

    person("Zeca"), person("Vera")
    page = submit("edit", 422, toml="[territories.atlantis]\narmies = 2", reason="Why not")
    assert "[territories.atlantis]" in page
    assert 'value="Why not"' in page
    submit("edit", 422, toml="turn = 2027-01-01")
    submit("edit", territory="argentina", owner="=", toml="[territories.Brasil]\r\narmies = 5")
    places = war.read()["territories"]
    assert (places["argentina"]["owner"], places["brasil"]["armies"]) == (None, 5)
    submit("set_clock", day="36h", hour="9pm", timezone="são paulo", skip_weekends="false")
    assert war.read()["settings"]["timezone"] == "America/Sao_Paulo"
    assert "Vera" in submit("add_waiting", name="vera")
    assert "Vera" not in submit("remove_waiting", name="Vera")
    submit("add_moderator", name="Vera")
    moderate(war, "pause", person("Vera"))
    submit("replace", seat="Carla", name="Zeca")
    assert "territories 24" in submit("orders", seat="Bruno", text="deploy mexico", ready="true")
    submit("rollback", to="1")
    submit("end", winners=["Ana", "Zeca"])
    assert war.read()["winners"] == ["Ana", "Zeca"]


def test_the_manual_lists_every_action(client):
    body = client.get("/openapi.json").json()["components"]["schemas"]["Moderation"]
    assert {"resolve", "edit"} < {each["properties"]["action"]["const"] for each in body["oneOf"]}


def test_on_a_phone_a_moderator_extends_and_proposes_and_a_player_approves(war, open_page):
    page = open_page("/moderate", appoint(war, war.players[0]), PHONE)
    page.get_by_role("link", name="The War").click()
    page.get_by_role("button", name="Extend", exact=True).click()
    page.get_by_label("Reason").fill("A holiday")
    page.get_by_label("Reason").press("Enter")
    assert_usable(page)
    assert deadline(war) == "2027-03-03T12:00:00Z"
    page.get_by_role("button", name="Confirm").dblclick()
    page.locator("summary", has_text="Edit the position").click()
    page.locator("[name=territory]").select_option(label="Brazil")
    page.get_by_label("Armies").fill("4")
    assert_usable(page)
    page.get_by_role("button", name="Edit the position").click()
    page.get_by_role("button", name="Confirm").click()
    page.get_by_role("status").get_by_text("must approve").wait_for()
    assert deadline(war) == "2027-03-04T12:00:00Z"

    page = open_page(f"{war.path}/players", war.players[1], PHONE)
    page.get_by_role("button", name="End in a draw").click()
    page.get_by_text("1/3: Bruno").wait_for()
    assert_usable(page)
    page.get_by_role("button", name="Approve").click()
    page.wait_for_url(f"**{war.path}")
    assert told(war)[-1].endswith("Brazil, Armies: 1 → 4. Approved by Bruno.")
