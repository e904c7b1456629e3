from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import catch_up


def test_a_conversation_on_a_phone(war, open_page):
    ana, bruno, _ = war.players
    ana.post(f"{war.path}/talk/1", text="<b>Peace?</b> " + "w" * 200)
    page = open_page("/notices", bruno, PHONE)
    assert_usable(page)
    page.get_by_role("link", name="The War").first.click()
    expect(page.locator(".said")).to_contain_text("<b>Peace?</b>")

    box = page.get_by_label("Message")
    box.fill("Never 🎲")
    ana.post(f"{war.path}/talk/1", text="Well?")
    page.wait_for_load_state()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".said").last).to_have_text("Well?")
    page.reload()
    expect(box).to_have_value("Never 🎲")
    box.press("Control+Enter")
    expect(page.locator(".mine .said")).to_have_text("Never 🎲")
    expect(box).to_have_value("")

    box.fill("x" * 4001)
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("alert")).to_contain_text("4000")
    expect(box).to_have_value("x" * 4001)
    assert_usable(page)
    page.goto("/notices/settings")
    assert_usable(page)


def test_talk_in_the_sheet_counts_messages_and_keeps_a_draft_offline(war, open_page):
    ana, bruno, _ = war.players
    page = open_page(war.path, bruno, PHONE)
    tab, box = page.get_by_role("tab", name="Talk"), page.get_by_label("Message")
    ana.post(f"{war.path}/talk/1", text="Peace?")
    catch_up(page)
    expect(tab.locator(".count")).to_have_text("1")
    tab.click()
    expect(page.locator(".said")).to_have_text("Peace?")
    expect(tab.locator(".count")).to_have_count(0)

    box.fill("Never")
    page.context.set_offline(True)
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#pane-talk [role=alert]")).to_contain_text("No connection")
    box.fill("Never!")  # A changed message is not sent by itself.
    page.context.set_offline(False)
    expect(page.locator("#pane-talk [role=alert]")).to_have_count(0)
    page.reload()
    tab.click()
    expect(box).to_have_value("")
    page.locator("#pane-talk").get_by_role("link", name="Ana").click()
    expect(box).to_have_value("Never!")
    page.context.set_offline(True)
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#pane-talk [role=alert]")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.locator(".mine .said")).to_have_text("Never!")
    expect(box).to_have_value("")
    assert_usable(page, in_the_dark_too=True)


def test_talk_that_was_first_opened_offline_loads_with_the_connection(war, open_page):
    page = open_page(war.path, war.players[0], PHONE)
    page.wait_for_load_state()
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "talk.js" in request.url):
        page.get_by_role("tab", name="Talk").click()
    page.context.set_offline(False)
    expect(page.get_by_label("Message")).to_be_visible()
