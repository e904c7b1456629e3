import re

import pytest

from app.features.accounts.deletion import delete_account
from app.referee.inputs import End
from app.server.play.loaded_game import lock_game
from app.server.play.steps import play
from tests.support.people import PASSWORD


def report(who, table, thread, number, expect=201):
    body = {"kind": "message", "game": table.id, "thread": str(thread), "message": number}
    who.post("/reports", expect=expect, reason="Rude", **body)


def answer(admin, action, expect=200, **fields):
    """Answers the first report on the page."""
    path = re.search(r"/admin/reports/\d+", admin.page("/admin"))[0]
    return admin.submit(path, expect, action=action, **fields)


@pytest.mark.both_databases
def test_only_the_reported_private_message_is_shown_and_hidden(admin, war, mailbox):
    ana, bruno, carla = war.players
    mailbox.confirm(admin)
    for text in ("My plan", "Insult"):
        bruno.post(f"{war.path}/talk/Ana", text=text)
    report(carla, war, "Bruno", 2, expect=404)
    report(admin, war, "Bruno", 2, expect=404)
    for _ in range(2):
        report(ana, war, "Bruno", 2)
    page = admin.page("/admin")
    assert page.count("Insult") == 1 and "My plan" not in page
    assert "Reported by Ana" in page and "/admin/accounts?q=Bruno" in page
    [mail] = mailbox.take()
    assert "Insult" not in mail.get_content()
    assert "Hid a reported message" in answer(admin, "hide")
    thread = ana.get(f"{war.path}/talk/Bruno").text
    assert "My plan" in thread and "Insult" not in thread + ana.get("/notices").text
    assert "An administrator hid this message." in ana.page(f"{war.path}/talk/1")
    assert "administrator" not in carla.get(f"{war.path}/log").text
    report(ana, war, "Bruno", 2, expect=404)
    page = answer(admin, "close")
    assert "Insult" not in page and "Players have sent reports." not in page
    admin.submit("/admin/reports/1", expect=404, action="hide")


def test_a_public_message_is_reported_by_its_link_and_hidden_from_all(admin, person, war):
    zoe = person("Zoe")
    war.players[1].post(f"{war.path}/talk/public", text="<b>Insult")
    assert "report?thread=public&amp;message=1" in zoe.page(f"{war.path}/talk")
    assert "&lt;b&gt;Insult" in zoe.page(f"{war.path}/report?thread=public&message=1")
    zoe.submit(f"{war.path}/report", thread="public", message=1)
    assert "&lt;b&gt;Insult" in answer(admin, "hide")
    assert "Insult" not in person().page(f"{war.path}/talk")
    assert "An administrator hid a message by Bruno." in zoe.page(f"{war.path}/log")


def test_a_report_names_no_account_of_an_anonymous_game_until_it_ends(site, admin, new_table):
    table = new_table(anonymous=True)
    ana, bruno, _ = table.players
    anas, brunos = (table.read(each)["me"] for each in (ana, bruno))
    bruno.post(f"{table.path}/talk/{anas['seat']}", text="Insult")
    report(ana, table, brunos["seat"], 1)
    ana.post("/reports", kind="game", game=table.id)
    page = answer(admin, "hide") + admin.page("/admin/log")
    assert brunos["name"] in page
    assert not any(name in page for name in ("Ana", "Bruno", anas["name"]))
    answer(admin, "rename", expect=422, name="Unmasked")
    with lock_game(site, table.id) as game:
        play(game, End([0]))
    assert "/admin/accounts?q=Bruno" in admin.page("/admin")


@pytest.mark.both_databases
def test_a_name_is_replaced_everywhere_but_on_anonymous_seats(admin, person, new_table, mailbox):
    plain, masked = new_table(), new_table(anonymous=True)
    ana, bruno, _ = plain.players
    address = mailbox.confirm(bruno)
    bruno.post(f"{plain.path}/talk/Ana", text="Hello")
    plain.time_out()
    before = masked.read(ana)
    ana.submit("/report", name="bruno")
    answer(admin, "rename", expect=409, name="carla")
    assert "Renamed an account: <bdi>Bento" in answer(admin, "rename", name="Bento")
    for path in (plain.path, f"{plain.path}/talk/1", f"{plain.path}/history", "/notices"):
        assert "Bruno" not in ana.page(path), path
    assert plain.read(bruno)["me"]["name"] == "Bento" and masked.read(ana) == before
    person().post("/tokens", name="Bento", password=PASSWORD)
    [mail] = mailbox.take()
    assert mail["To"] == address and "Bento" in mail.get_content()


def test_a_game_is_renamed_and_made_private(admin, person, new_table):
    table, zoe = new_table(), person("Zoe")
    zoe.submit(f"{table.path}/report", reason="Its title")
    answer(admin, "rename", name="A better title")
    assert zoe.get(table.path).json()["title"] == "A better title"
    answer(admin, "hide")
    zoe.get(table.path, expect=404)
    zoe.post("/reports", expect=404, kind="game", game=table.id)
    log = table.players[0].page(f"{table.path}/log")
    assert "renamed this game" in log and "made this game private" in log


def test_a_deleted_accounts_name_leaves_the_reports_and_the_log(site, admin, war):
    ana, bruno, _ = war.players
    bruno.post(f"{war.path}/talk/Ana", text="Insult")
    report(ana, war, "Bruno", 1)
    ana.post("/reports", kind="name", name="Bruno")
    admin.submit(f"/admin/accounts/{bruno.id}", action="suspend")
    for each in (ana, bruno):
        delete_account(site, each.id)
    page = admin.page("/admin")
    assert "Insult" in page and "Bruno" not in page and "Ana" not in page


@pytest.mark.parametrize(
    ("body", "field"),
    [({"kind": "name"}, "Name"), ({"kind": "game"}, "Game"), ({"kind": "message"}, "Game")],
)
def test_a_report_without_its_subject_names_what_is_missing(person, body, field):
    refusal = person("Ana").post("/reports", expect=422, **body)
    assert refusal.json()["detail"] == f"{field}: this is missing."


def test_a_message_is_blocked_and_reported_on_one_page_and_its_sender_renamed(admin, war):
    ana, bruno, _ = war.players
    bruno.post(f"{war.path}/talk/Ana", text="Insult")
    for path, more in (("blocks", {"block": 1}), ("report", {})):
        page = ana.submit(f"{war.path}/{path}", thread="1", message=1, **more)
        assert "Report this message" in page and page.count('name="message" value="1"') == 2
    page = answer(admin, "rename", expect=409, name="carla")
    assert 'value="carla"' in page
    assert "is taken" in page and "Close the report" in page
    answer(admin, "rename", name="Bento")
    assert war.read(bruno)["me"]["name"] == "Bento"
    admin.submit(f"/admin/accounts/{bruno.id}", action="suspend")
    assert ">Suspended<" in admin.page("/admin")
