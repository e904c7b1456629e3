from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable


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
