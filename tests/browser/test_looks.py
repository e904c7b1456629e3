"""Every page that links lead to, at 360 px, in light and in dark."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from app.games import catalogue
from tests.support.browsers import PHONE, assert_usable

LATER_SECTIONS = "span:has(> .opblock-tag-section):nth-child(n+4), .models article:nth-child(n+3)"


def shape_of(address):
    """Pages of one shape come from one template, so the first stands for all."""
    parts = urlsplit(address)
    return re.sub(r"\d+", "0", parts.path), *sorted({*parse_qs(parts.query)} - {"next"})


def pages_reached(who, starts, seen):
    queue = list(starts)
    seen.update(map(shape_of, starts))
    for address in queue:
        answer = who.browse("GET", address, 200)
        if not answer.headers["content-type"].startswith("text/html"):
            continue
        if "attachment" not in answer.headers.get("content-disposition", ""):
            yield address
        for link in map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', answer.text)):
            if shape_of(link) not in seen:
                seen.add(shape_of(link))
                queue.append(link)


@pytest.mark.timeout(900)
def test_every_page_is_usable_on_a_phone_in_light_and_dark(war, new_table, person, open_page):
    ana, bruno, _ = war.players
    war.order(ana, "attack 4 brasil > colombia")
    for _ in range(2):
        war.time_out()
    war.order(ana, "buy trenches\ndeploy brasil")
    war.order(bruno, "ally Ana")
    waiting = new_table(start=False)
    # The games of one family share a page.
    families = {key.split("-")[0]: kind for key, kind in catalogue().items() if key != "forum-war"}
    others = [new_table(kind.key, max(3, kind.min_players)).path for kind in families.values()]
    tours = [
        (ana, [war.path, "/", *others]),
        (war.moderator, [war.path, waiting.path]),
        (person(), ["/"]),
    ]
    seen, walked, faults = set(), [], []
    for who, starts in tours:
        page = open_page("/healthz", who if who.name else None, PHONE)
        for address in pages_reached(who, starts, seen):
            if address in walked and address != "/":
                continue
            walked.append(address)
            page.goto(address)
            if address == "/docs":
                page.wait_for_selector(".opblock")
                # Its sections are all alike, and there are many.
                page.locator(LATER_SECTIONS).evaluate_all("all => all.forEach(e => e.remove())")
            page.evaluate("document.querySelectorAll('details.card').forEach(d => d.open = true)")
            try:
                assert_usable(page, in_the_dark_too=True)
            except AssertionError as fault:
                faults.append(f"{address}: {fault}")
    assert not faults, "\n".join(faults)
    assert {"/signup", "/account", "/new", "/rules/forum-war", f"{war.path}/rules"} <= {*walked}
