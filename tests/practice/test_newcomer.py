import re

import pytest
from playwright.sync_api import expect

from app.engine import Speaker
from app.games import bind
from app.workshop.samples import names_in
from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import order_by_form, press_ready
from tests.support.people import PASSWORD

NAMES = names_in(bind("forum-war"))


@pytest.mark.parametrize("scripts", [True, False])
def test_a_newcomer_follows_the_guide_and_signs_up(open_page, scripts):
    page = open_page("/", width=PHONE, java_script_enabled=scripts)
    page.get_by_role("button", name="Try it now").click()
    guide = page.locator(".guide")
    expect(guide).to_contain_text("Pick territories")
    if scripts:
        press_ready(page)
    else:
        page.get_by_role("button", name="Ready").click()
    expect(guide).to_contain_text("“Attack”")
    if scripts:
        assert_usable(page)
        source, target = re.search(r"from (.+) to (.+), with", guide.inner_text()).groups()
        ids = {Speaker(lexicon=NAMES).name("territory", id): id for id in NAMES["territory"].names}
        order_by_form(page, "attack", source=ids[source], target=ids[target], armies=4)
        expect(guide).to_contain_text("Press Ready")
    page.get_by_role("link", name="Sign up to play with people").click()
    page.get_by_label("Name").fill("Zoe")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator(".own-name")).to_have_text("Zoe")
    guide.get_by_role("button", name="Hide").click()
    expect(guide).to_have_count(0)
