import pytest
from playwright.sync_api import expect

from tests.features.practice.positions import FAR_APART
from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import order_by_form
from tests.support.people import PASSWORD, Table


@pytest.mark.parametrize("scripts", [True, False])
def test_a_newcomer_follows_the_guide_and_signs_up(site, open_page, scripts):
    page = open_page("/", width=PHONE, java_script_enabled=scripts)
    page.get_by_role("button", name="Try it now").click()
    guide = page.locator(".guide")
    expect(guide).to_contain_text("Pick territories")
    Table(site, 1, None, []).arrange(territories=FAR_APART)
    page.reload()
    expect(guide).to_contain_text("from Brazil to Colombia, with 4")
    if scripts:
        order_by_form(page, "attack", source="brasil", target="colombia", armies=4)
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
