import re

import pytest
from playwright.sync_api import expect

from app.i18n import LANGUAGES
from tests.features.practice.positions import FAR_APART
from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import order_by_tapping, order_by_text, settled
from tests.support.people import PASSWORD, Table


@pytest.mark.parametrize("scripts", [True, False])
def test_a_newcomer_follows_the_guide_and_signs_up(site, open_page, scripts):
    page = open_page("/", width=PHONE, java_script_enabled=scripts)
    page.get_by_role("button", name="Try it now").click()
    guide = page.locator(".guide")
    expect(guide).to_contain_text("Tap two territories")
    Table(site, 1, None, []).arrange(territories=FAR_APART)
    page.reload()
    expect(guide).to_contain_text("Tap Brazil, then Colombia, to attack with 4")
    if scripts:
        order_by_tapping(page, "brasil", "colombia")
        assert_usable(page)
    else:
        form = page.locator("details[data-verb=attack]")
        form.locator("summary").click()
        form.locator('[name="order.source"]').select_option("brasil")
        form.locator('[name="order.target"]').select_option("colombia")
        form.locator('[name="order.armies"]').fill("4")
        form.get_by_role("button", name="Add").click()
    expect(guide).to_contain_text("Press Ready")
    page.get_by_role("button", name="Ready").click()
    expect(guide).to_contain_text("You took Colombia!")
    page.get_by_role("link", name="Sign up to play with people").click()
    page.get_by_label("Name").fill("Zoe")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator(".own-name")).to_have_text("Zoe")
    guide.get_by_role("button", name="Hide").click()
    expect(guide).to_have_count(0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sentences_in_the_guide_give_the_orders_that_it_teaches(site, open_page, language):
    page = open_page("/", width=PHONE, locale=language.replace("_", "-"))
    page.locator("form[action*=practice] button").first.click()

    def follow():
        settled(page)
        example = re.findall("[“«](.*?)[”»]", page.locator(".guide").inner_text())[-1]
        order_by_text(page, example)
        return page.evaluate("fetch('/api/v1/games/1/orders').then((each) => each.json())")[
            "orders"
        ]

    assert [order["verb"] for order in follow()] == ["pick"]
    Table(site, 1, None, []).arrange(territories=FAR_APART)
    page.reload()
    assert follow() == [{"verb": "attack", "armies": 4, "source": "brasil", "target": "colombia"}]
