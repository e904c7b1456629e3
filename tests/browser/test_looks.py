"""Every page that links lead to, at 360 px, in light and in dark, with the longest names."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from app.games import catalogue
from app.server.auth.accounts import LONGEST_NAME
from app.server.auth.models import Account
from app.server.play.loaded_game import lock_game
from app.server.play.seats import LONGEST_TITLE
from tests.support.browsers import PHONE, assert_usable

LATER_SECTIONS = "span:has(> .opblock-tag-section):nth-child(n+4), .models article:nth-child(n+3)"


def shape_of(address):
    """Pages of one shape come from one template, so the first stands for all."""
    parts = urlsplit(address)
    return re.sub(r"\d+", "0", parts.path), *sorted({*parse_qs(parts.query)} - {"next"})


def lengthen_names(table):
    """The longest names and title that the site accepts, each a single word."""
    logged_in = [who for who in [*table.players, table.moderator] if who.session]
    with lock_game(table.site, table.id) as game:
        game.row.title = "W" * LONGEST_TITLE
        for who in logged_in:
            who.name = who.name.ljust(LONGEST_NAME, "W")
            game.session.get(Account, who.id).name = who.name
            if seat := game.seat_of(who.id):
                seat.name = who.name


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
    lengthen_names(war)
    war.order(ana, "attack 4 brasil > colombia")
    for _ in range(2):
        war.time_out()
    war.order(ana, "buy trenches\ndeploy brasil")
    war.order(bruno, f"ally {ana.name}")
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
