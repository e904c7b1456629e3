"""The game page as one screen: the board, the sheet, and what stays in sight."""

import pytest
from playwright.sync_api import expect

from app.games import catalogue
from tests.support.bot_games import finish, seat_any
from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import catch_up, open_menu, open_pane, settled, tap

WINDOWS = [{"width": 1280, "height": 800}, {"width": PHONE, "height": 740}]
FITS = """() => {
    const { scrollWidth, scrollHeight } = document.body;
    return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
}"""
IS_IN_SIGHT = """(id) => {
    const land = document.querySelector(`#board [data-id="${id}"]`);
    const place = new DOMPoint(+land.dataset.x, +land.dataset.y);
    const { x, y } = place.matrixTransform(land.getScreenCTM());
    return Boolean(document.elementFromPoint(x, y)?.closest("#board .frame"));
}"""


def wait_until(page, condition, argument=None):
    """`wait_for_function` would need `eval`, which the page's policy forbids."""
    waiting = f"""async (argument) => {{
        for (let frames = 0; frames < 300; frames += 1) {{
            if (({condition})(argument)) return true;
            await new Promise(requestAnimationFrame);
        }}
    }}"""
    assert page.evaluate(waiting, argument), condition


def assert_one_screen(page, *in_sight):
    for window in WINDOWS:
        page.set_viewport_size(window)
        wait_until(page, FITS)
        for selector in (".phase", "#board", ".sheet-head", ".map-key summary", *in_sight):
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("game", catalogue())
def test_every_game_fits_the_window_and_has_usable_panes(new_table, open_page, game):
    table = seat_any(new_table, catalogue()[game])
    table.time_out()
    page = open_page(table.path, table.players[0], PHONE)
    settled(page)
    assert_one_screen(page, "#phase", ".phase time", ".own .player", "#goal", "#progress")
    for name in ("cards", "players", "report"):
        open_pane(page, name)
        assert_usable(page, in_the_dark_too=True, within=f"#pane-{name}")


def test_a_visitor_watches_a_game_to_its_end(war, open_page):
    page = open_page(war.path, width=PHONE)
    assert_one_screen(page)
    expect(page.locator(".own")).to_contain_text("Watching")
    expect(page.get_by_role("tab", name="Cards")).to_be_hidden()
    expect(open_menu(page).get_by_role("link", name="History")).to_be_visible()
    assert_usable(page, in_the_dark_too=True)
    page.keyboard.press("Escape")
    finish(war)
    catch_up(page)
    expect(page.locator("#turned")).to_contain_text("The game is over.")
    assert_one_screen(page, ".victory")


def test_the_sheet_moves_by_button_drag_and_keys_and_hides_no_order(war, open_page):
    page = open_page(war.path, war.players[0], PHONE)
    table = page.locator("#table")
    settled(page)
    page.get_by_role("tab", name="Players").click()
    expect(table).to_have_attribute("data-size", "half")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#pane-cards")).to_be_visible()
    page.get_by_role("button", name="Show more").click()
    expect(table).to_have_attribute("data-size", "full")
    head = page.locator(".sheet-head").bounding_box()
    page.mouse.move(150, head["y"] + 20)
    page.mouse.down()
    page.mouse.move(150, 620, steps=3)
    page.mouse.up()
    expect(table).to_have_attribute("data-size", "peek")
    expect(table).to_have_attribute("data-pane", "cards")

    # Argentina is pulled down to where the open sheet will be.
    page.get_by_role("button", name="Zoom in").click()
    page.mouse.move(180, 200)
    page.mouse.down()
    page.mouse.move(180, 260, steps=2)
    page.mouse.up()
    tap(page, "argentina")
    expect(page.locator(".composer")).to_be_in_viewport()
    wait_until(page, IS_IN_SIGHT, "argentina")

    page.keyboard.press("Escape")
    war.time_out()
    catch_up(page)
    expect(page.locator("#turned")).to_contain_text("Night 1")
    expect(page.locator("#turned")).to_be_in_viewport()


def test_the_board_gets_its_room_back_after_the_set_up(new_table, open_page):
    table = new_table("risk-got-dominion")
    page = open_page(table.path, table.players[0], PHONE)
    expect(page.locator("#table")).to_have_attribute("data-size", "half")
    table.time_out()
    catch_up(page)
    expect(page.locator("#table")).to_have_attribute("data-size", "peek")
    expect(page.locator("#board-overlay h2")).to_have_text("What happened")
    news, banner = (page.locator(each).bounding_box() for each in (".stage .news", "#turned"))
    assert news["y"] + news["height"] <= banner["y"]


def test_a_home_at_the_edge_of_the_map_stays_in_sight_when_the_sheet_rises(new_table, open_page):
    table = new_table()
    homes = {"Ana": "suecia", "Bruno": "colombia", "Carla": "australia"}
    table.arrange(
        territories={
            home: {"owner": name, "armies": 3, "capital": True} for name, home in homes.items()
        },
        seats={name: {"objective": "territories 24"} for name in homes},
    )
    page = open_page(table.path, table.players[0], PHONE)
    settled(page)
    expect(page.locator("#table")).to_have_attribute("data-size", "peek")
    page.get_by_role("tab", name="Players").click()
    wait_until(page, "() => document.querySelector('#board .frame').clientHeight < 320")
    is_below_the_caption = """() => {
        const land = document.querySelector("#board [data-id=suecia]");
        const place = new DOMPoint(+land.dataset.x, +land.dataset.y);
        const { y } = place.matrixTransform(land.getScreenCTM());
        return y > document.querySelector("#board figcaption").getBoundingClientRect().bottom;
    }"""
    wait_until(page, is_below_the_caption)
