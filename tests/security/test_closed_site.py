"""Every route of a site for members, for every kind of caller."""

import re
from contextlib import closing

import pytest

from app.server.web.members_only import record_closing
from tests.security import world
from tests.security.snapshots import snapshots_of
from tests.security.test_declared_access import new_guest
from tests.security.walking import FOREIGN_LINK, LINK, PEOPLE, Walk, ask

# They show nothing of the site, or their address holds a key.
OPEN = """
GET /healthz /site.css /static /swagger /docs /openapi.json
GET /manifest.webmanifest /service-worker.js /offline
GET /login /signup /reset /reset/{key} /email/confirm/{key} /unsubscribe/{key} /calendar/{key}.ics
POST /login /signup /reset /reset/{key} /email/confirm/{key} /unsubscribe/{key} /logout /language
POST /api/v1/accounts /api/v1/tokens /api/v1/password-resets
PUT /api/v1/password-resets/{key}
GET /games/{game_id}/seat/{key}
POST /games/{game_id}/seat/{key}
"""
OPEN_ROUTES = {f"{row[0]} {path}" for row in map(str.split, OPEN.split("\n")) for path in row[1:]}
GUESTS_SIGN_UP = {"POST /practice/account", "POST /api/v1/practice/account"}
SEATED = re.compile(r"watcher|.* or a seat link|player|player or moderator|seat link.*")
"""The rules of access.txt that let a seat link in."""


def close(site):
    site.config.members_only = True
    record_closing(site)


def test_a_closed_site_serves_only_members_and_seat_links(site, client, person, monkeypatch):
    world.isolate(site, monkeypatch)
    guest, _ = new_guest(client)
    with closing(snapshots_of(site)) as snapshots:
        walk = Walk(site, client, person, snapshots)

        members = [walk.people[role] for role, name in PEOPLE.items() if name]

        def status(who, route, *, is_closed):
            site.config.members_only, version = is_closed, snapshots.version()
            # The login is checked before the game, and a missing game is quick to answer for.
            game_id = 999 if who in members else walk.public.id
            found = ask(who, route, game_id, walk.rules[route][1])
            if snapshots.version() != version:
                snapshots.restore(walk.planted)
            return found.status_code

        def is_member(role, route):
            rule = walk.rules[route][0]
            if role == LINK:
                return "game_id" in route and SEATED.fullmatch(rule)
            return role not in ("visitor", "guest", FOREIGN_LINK)

        faults = []
        for route in world.every_route():
            for role, who in {**walk.people, "guest": guest}.items():
                found = status(who, route, is_closed=True)
                is_open = route in OPEN_ROUTES or (role == "guest" and route in GUESTS_SIGN_UP)
                is_let_in = is_open or is_member(role, route)
                # The login is all that is checked, so only a 401 can differ from an open site's.
                if is_let_in and found == 401 and status(who, route, is_closed=False) != 401:
                    faults.append(f"{route} as {role}: refused")
                if not is_let_in and found != 401 and not (role == LINK and found == 403):
                    faults.append(f"{route} as {role}: let in with {found}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("public", [True, False])
def test_what_posts_link_needs_no_login(site, new_table, person, monkeypatch, public):
    world.isolate(site, monkeypatch)
    close(site)
    table, visitor = new_table(public=public), person()
    table.time_out()
    post = table.moderator.get(f"{table.path}/export", format="text").text
    (picture,) = set(re.findall(r"http\S+map\.png\S+", post))
    key = picture.partition("key=")[2]
    assert visitor.browse("GET", picture, 200).headers["cache-control"].startswith("private")
    for keyless in (picture.replace(key, "guess"), picture.partition("&key")[0]):
        visitor.page(keyless, expect=401)
    assert "Bruno" not in visitor.page(f"{table.path}/rules?key={key}")
    visitor.get(f"{table.path}/feed.atom", key=key)
    visitor.get(f"{table.path}/export", key=key, format="record", expect=404)
    visitor.get(table.path, key=key, expect=401)
    person("Outsider").get(table.path, expect=200 if public else 404)
    visitor.get(f"{new_table().path}/map.png", key=key, expect=401)


@pytest.mark.both_databases
def test_pictures_posted_before_the_closing_stay(site, clock, new_table, person, monkeypatch):
    world.isolate(site, monkeypatch)
    table, private, visitor = new_table(), new_table(public=False), person()
    clock.advance(minutes=1)
    close(site)
    table.time_out()
    clock.advance(minutes=1)
    record_closing(site)
    visitor.get(f"{table.path}/map.png", phase=1)
    visitor.get(f"{table.path}/map.png", phase=2, expect=401)
    visitor.get(f"{table.path}/map.png", expect=401)
    visitor.get(f"{table.path}/export", phase=1, expect=401)
    visitor.get(f"{private.path}/map.png", phase=1, expect=401)


def test_a_seat_link_opens_and_an_ended_login_loses_no_order(site, client, person, monkeypatch):
    world.isolate(site, monkeypatch)
    close(site)
    table = world.running_game(site, client, person)
    _, secret = world.open_by_link(table)
    dora = world.link_holder(client, lambda _: secret)
    assert ask(dora, "GET /api/v1/games/{game_id}", table.id).json()["me"]
    asked = person().submit(f"{table.path}/orders/sealed", expect=401, text="buy trenches")
    assert "buy trenches" in asked
