"""Giving orders on the game page, in Chromium. Each helper waits until the server has answered.

Names are ids, as in the API. `mode` is "live", "sealed" or "standing"; the first is the default.
"""

from playwright.sync_api import expect


def settled(page):
    expect(page.locator("#desk")).to_have_attribute("aria-busy", "false")


def open_pane(page, name, size="half"):
    """Shows "orders", "cards", "players", "report" or "talk", and returns that pane."""
    ask = "detail => document.dispatchEvent(new CustomEvent('warpost:pane', { detail }))"
    page.evaluate(ask, {"name": name, "size": size})
    pane = page.locator(f"#pane-{name}")
    expect(pane).to_be_visible()
    return pane


def open_menu(page):
    """Shows the site's links and the game's other pages, and returns the menu."""
    page.locator("#menu-button").click()
    return page.locator("#menu")


def catch_up(page):
    """Makes the page poll for changes now, as it does when its player returns to it."""
    settled(page)
    with page.expect_response("**/pulse*") as pulse:
        page.evaluate("dispatchEvent(new Event('focus'))")
    if pulse.value.ok:
        expect(page.locator("#desk")).to_have_attribute("data-mark", pulse.value.json()["mark"])
    settled(page)


def choose_mode(page, mode):
    settled(page)
    if mode and page.locator("#desk").get_attribute("data-mode") != mode:
        page.locator(f"#desk .modes [value={mode}]").click()


def tap(page, *path):
    """`tap(page, "brasil")`, or from outer to inner: `tap(page, "house:harlow", "space:3")`."""
    marks = [each.rpartition(":") for each in path]
    selector = " ".join(f'[data-kind="{k or "territory"}"][data-id="{id}"]' for k, _, id in marks)
    element = page.locator(f"#board {selector}").first
    if page.locator("#card-table[data-shows=cards] [value=map]").is_visible():
        page.locator("#card-table [value=map]").click()
    if element.get_attribute("data-x") is None:
        return element.click()
    where = """(land) => {
        const frame = land.closest(".frame");
        frame.scrollIntoView({ block: "start" });
        const place = new DOMPoint(+land.dataset.x, +land.dataset.y);
        const { x, y } = place.matrixTransform(land.getScreenCTM());
        return frame.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
    }"""
    if not element.evaluate(where):
        page.locator("#board .zoom .whole").click()
    return page.mouse.click(*element.evaluate(where))


def fill(page, **fields):
    """Sets fields of the open order: an id, a number, a list of ids, or a dict of counts."""
    for name, value in fields.items():
        field = page.locator(f'.composer [data-field="{name}"]')
        page.locator(".composer").wait_for()
        if not field.count() and page.locator(".composer .folded").count():
            page.locator(".composer .folded").click()
        field.wait_for()
        if isinstance(value, dict):
            for share, count in value.items():
                field.locator(f'[data-share="{share}"] input').fill(str(count))
            continue
        for each in value if isinstance(value, list) else [value]:
            text = str(each).lower() if isinstance(each, bool) else str(each)
            if field.locator("select").count():
                field.locator("select").select_option(text)
            elif isinstance(each, bool):
                field.locator("input").set_checked(each)
            elif field.locator("input").count():
                field.locator("input").first.fill(text)
            else:
                field.locator(f'button[value="{text}"]').click()


def confirm(page):
    """Adds or plays the open order, and fails if it is refused."""
    page.locator("#confirm").click()
    _accepted(page)


def _accepted(page):
    settled(page)
    assert not page.locator("#desk .alert").all_inner_texts(), page.inner_text("#desk")


def order_by_form(page, verb, /, mode=None, **fields):
    choose_mode(page, mode)
    if page.locator("#desk [data-more]").count():
        page.locator("#desk [data-more]").click()
    if page.locator(f'#desk .offered details:not([open]) [data-verb="{verb}"]').count():
        page.locator("#desk .offered summary").click()
    page.locator(f'#desk .offered [data-verb="{verb}"]').click()
    fill(page, **fields)
    confirm(page)


def order_by_tapping(page, /, *taps, verb=None, mode=None, **fields):
    """`order_by_tapping(page, "brasil", "colombia", armies=3)`. A tuple is one nested tap."""
    choose_mode(page, mode)
    for each in taps:
        tap(page, *([each] if isinstance(each, str) else each))
    if verb and page.locator(".composer").get_attribute("data-verb") != verb:
        page.locator(f'.composer [data-verb="{verb}"]').click()
    fill(page, **fields)
    confirm(page)


def type_orders(page, text, mode=None):
    """Fills the text box, and waits for its reading. Saves nothing."""
    choose_mode(page, mode)
    if not page.locator("#desk textarea").is_visible():
        page.locator("#desk .typing > summary").click()
    page.locator("#desk textarea").fill(text)
    expect(page.locator("#understood")).to_have_attribute("aria-busy", "false")


def order_by_text(page, text, mode=None):
    """Adds to the list, or plays the lines if the mode is live."""
    type_orders(page, text, mode)
    page.locator("#desk .typing .primary").click()
    _accepted(page)
    expect(page.locator("#desk textarea")).to_have_value("")


def press_ready(page):
    """Presses the main button, which also ends a live turn, and accepts any waste."""
    settled(page)
    page.locator("#action-bar [name=ready][value=true]").click()
    settled(page)
    if page.locator("#action-bar .question").count():
        page.locator("#action-bar [value=anyway]").click()
    _accepted(page)


def listed(page):
    """The orders in the open list, as displayed."""
    return page.locator("#desk .orders .order > span").all_text_contents()


def saved_lines(table, who, kind="orders"):
    """What the server holds, as text. The other kind is "standing"."""
    return who.get(f"{table.path}/{kind}").json()["text"].splitlines()
