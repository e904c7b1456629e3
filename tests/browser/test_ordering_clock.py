"""Three newcomers play on a real server, whose own scheduler keeps the time.

Orders are given in long Days, which end when all are ready. Only the short Nights run out, so the
machine's speed decides nothing.
"""

from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.ordering import (
    catch_up,
    confirm,
    listed,
    open_pane,
    order_by_form,
    order_by_text,
    press_ready,
    settled,
)
from tests.support.people import PASSWORD
from tests.support.servers import ServerProcess


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def may_attack(page):
    if page.locator("#desk [data-more]").count():
        page.locator("#desk [data-more]").click()
    return page.locator(".offered [data-verb=attack]").count() > 0


def attack_a_neighbour(page):
    page.locator(".offered [data-verb=attack]").click()
    for end in ("source", "target"):
        page.locator(f"[data-field={end}] select").select_option(index=1)
    confirm(page)


def test_three_players_sign_up_and_play_three_turns(open_page, tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path / 'real.sqlite3'}", tmp_path) as server:
        ana = open_page("/signup?next=/new", url=server.url)
        sign_up(ana, "Ana")
        ana.get_by_label("Title").fill("Our war")
        for name, value in {"seats": "3", "night": "2s"}.items():
            ana.locator(f"[name={name}]").fill(value)
        ana.get_by_role("button", name="Create the game").click()
        invitation, pages = ana.locator("#invitation").input_value(), [ana]
        for name in ("Bruno", "Carla"):
            page = open_page(invitation, url=server.url, width=PHONE)
            page.get_by_role("link", name="Sign up to play").click()
            sign_up(page, name)
            page.get_by_role("button", name="Take a seat").click()
            pages.append(page)
        _, bruno, carla = pages

        # From here on no page is ever reloaded by the test.
        for page in pages:
            expect(page.locator("#phase")).to_have_text("Setup")
            page.locator(".offered [data-verb=pick]").click()
            page.locator(".composer .chip").first.click()
            confirm(page)
            press_ready(page)
        for day in (1, 2, 3):
            for page in pages:
                expect(page.locator("#phase")).to_have_text(f"Day {day}")
                settled(page)
                assert listed(page) == []
            if day == 3:
                break
            # The deal or the dice may have left a player no spare army on a border.
            attack_a_neighbour(next(filter(may_attack, pages)))
            if day == 1:
                order_by_form(bruno, "ally", player=2)
                catch_up(carla)
                carla.get_by_role("button", name="Accept").click()
            else:
                order_by_text(carla, "if attacked use trenches", mode="standing")
            for page in pages:
                press_ready(page)

        for page in pages:
            open_pane(page, "report")
            report = page.locator(".card", has=page.get_by_role("heading", name="Report: Night 2"))
            expect(report.locator(".battle summary").first).to_be_visible()
    assert "Traceback" not in server.output.read_text()
