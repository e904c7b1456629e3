"""Asks every route as each kind of person, and compares the answers with access.txt."""

import json
import os
import re
from pathlib import Path
from urllib.parse import urlencode
from zlib import crc32

from tests.security import world
from tests.support.people import promote

IS_WHOLE = bool(os.environ.get("WARPOST_TEST_WHOLE_WALK"))
"""Each database gets every combination of caller and game, which takes minutes."""
PEOPLE = {
    "visitor": None,
    "outsider": "Outsider",
    "replaced player": "Replaced",
    "player": "Ana",
    "moderator": "Mod",
    "administrator": "Admin",
}
LINK, FOREIGN_LINK = "seat link", "seat link of another game"
ROLES = (*PEOPLE, LINK, FOREIGN_LINK)
_ALL, _ACCOUNTS = set(ROLES), set(PEOPLE) - {"visitor"}
_TABLE_ACCOUNTS = {"player", "moderator"}
_TABLE = _TABLE_ACCOUNTS | {LINK}
_COMPARED = {"replaced player", "administrator", *_TABLE}
"""Each of them sees all that a visitor does."""
# In a public game, and in a private one.
LET_IN = {
    "anyone": (_ALL, _ALL),
    "account": (_ACCOUNTS,) * 2,
    "watcher": (_ALL, _TABLE),
    "watcher, but no seat link": (_ALL, _TABLE_ACCOUNTS),
    "watcher with an account or a seat link": (_ACCOUNTS | {LINK}, _TABLE),
    "watcher with an account": (_ACCOUNTS, _TABLE_ACCOUNTS),
    "player or moderator": (_TABLE, _TABLE),
    "player": ({"player", LINK},) * 2,
    "player with an account": ({"player"},) * 2,
    "seat link": ({LINK},) * 2,
    "seat link and account": ({"player"},) * 2,
    "moderator": ({"moderator"},) * 2,
    "administrator": ({"administrator"},) * 2,
    **dict.fromkeys(["key", "owner", "insider", "operator"], (set(), set())),
}
_PARTS = {"phase": 1, "thread": "public", "mode": "sealed", "game": "forum-war", "key": "forum-war"}
_PARTS |= {"name": "objectives", "name:path": "Bruno"}
_FILES = {"/static": "/static/js/site.js", "/swagger": "/swagger/swagger-ui.css"}


def stated_rules():
    """For each route, its rule and what to send."""
    found, rule = {}, None
    for line in (Path(__file__).parent / "access.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            rule = line.strip("[]")
        elif line and not line.startswith("#"):
            names, has_body, body = line.partition(' {"')
            method, *paths = names.split()
            for path in paths:
                route = f"{method} " + re.sub("^api", "/api/v1", path)
                route = route.replace("~", "/games/{game_id}")
                assert route not in found, route
                found[route] = (rule, has_body + body or "{}")
    return found


def ask(who, route, game_id, body="{}", **parts):
    method, path = route.split()
    parts = {**_PARTS, "game_id": game_id, **parts}
    path = _FILES.get(path) or re.sub(r"\{(.+?)\}", lambda m: str(parts.get(m[1], 1)), path)
    body = json.loads(body.replace('"GAME"', str(game_id))) if isinstance(body, str) else body
    headers = {"Accept-Encoding": "identity", "X-CSRF-Token": "csrf"}
    if path.startswith("/api/"):
        headers |= {**who.headers, "Content-Type": "application/json"}
        sent = {"content": json.dumps(body)}
    else:
        headers["Cookie"] = f"warpost_csrf=csrf; warpost_session={who.session}"
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        sent = {"content": urlencode(body, errors="surrogatepass")}
    if seat_cookies := getattr(who, "seat_cookies", None):
        headers["Cookie"] = f"warpost_csrf=csrf; {seat_cookies(game_id)}"
    who.client.cookies.clear()
    sent = {} if method == "GET" else sent
    return who.client.request(method, path, headers=headers, follow_redirects=False, **sent)


class BaseWalk:
    """The callers, and what each of them may get."""

    def __init__(self, site, person, snapshots):
        self.people = {role: person(name) for role, name in PEOPLE.items()}
        promote(site, self.people["administrator"])
        self.bruno, self.snapshots, self.rules = person("Bruno"), snapshots, stated_rules()
        for who in (*self.people.values(), self.bruno):
            assert who.session or not who.name
        self.token_id = self.bruno.get("/tokens").json()[0]["id"]
        self.bruno.get("/push")  # This makes the site's key, which must be alike in every variant.
        device = json.loads(self.rules["PUT /api/v1/push"][1]) | {"endpoint": world.DEVICE}
        self.bruno.put("/push", **device)
        hook = self.bruno.put("/notices/settings", webhook=world.WEBHOOK).json()
        own = [world.WEBHOOK, hook["webhook_secret"], hook["calendar"], self.bruno.token]
        own += [world.DEVICE, device["keys"]["auth"], world.MESSAGE, world.FORUM_KEY]
        self.texts = dict.fromkeys(own, ())
        """Each text that must not be seen, with those who may see it all the same."""

    def hold_links(self, client, held):
        """`held` is, by game, the secret of a browser that has opened Dora's link."""
        first, second, *_ = held.values()
        self.people[LINK] = world.link_holder(client, lambda game_id: held.get(game_id, second))
        # Another game's secret, under this game's name.
        self.people[FOREIGN_LINK] = world.link_holder(
            client, lambda game_id: second if held.get(game_id) == first else first
        )

    def hide_secrets_of(self, tables, others):
        self.texts |= dict.fromkeys(others, ())
        for column, readers in (("secret", ()), ("invite", ["moderator"]), ("press_key", _TABLE)):
            self.texts |= {world.stored(table, column): readers for table in tables}

    def ask(self, who, route, table, snapshot, body=None, **parts):
        """The answer, and whether it changed anything, which is then undone."""
        version, body = self.snapshots.version(), body or self.rules[route][1]
        body = body.replace('"TOKEN"', str(self.token_id))
        answer = ask(who, route, table.id, body, key_id=self.token_id, **parts)
        if has_changed := self.snapshots.version() != version:
            self.snapshots.restore(snapshot)
        return answer, has_changed

    def breaches(self, route, role, answer, has_changed, *, is_private=False):
        status = answer.status_code
        if role in LET_IN[self.rules[route][0]][is_private]:
            if status in (401, 403, 500) or "no such game" in answer.text:
                yield f"refused with {status}"
        elif status not in (401, 403, 404) or has_changed:
            yield f"let in with {status}"
        seen = answer.text + str(answer.headers)
        for text, readers in self.texts.items():
            if text in seen and role not in readers:
                yield f"shows {text}"


class Walk(BaseWalk):
    """Every route and every caller, in a public, a private and an unstarted game of Forum War."""

    def __init__(self, site, client, person, snapshots):
        super().__init__(site, person, snapshots)
        self.public = world.running_game(site, client, person)
        self.private = world.running_game(site, client, person, public=False)
        self.unstarted = world.seat_table(site, client, person, public=False, start=False)
        keys, held = zip(*map(world.open_by_link, (self.public, self.private)), strict=True)
        self.hold_links(client, dict(zip((self.public.id, self.private.id), held, strict=True)))
        self.bruno.post("/presets", game_id=self.public.id, name="planted-rules")
        tables = (self.public, self.private, self.unstarted)
        self.hide_secrets_of(tables, [*keys, *held, "planted-rules"])
        self._bare = snapshots.take()
        self.planted = self.variant(())

    def variant(self, changed):
        """The same site, but for those of Bruno's secrets."""
        self.snapshots.restore(self._bare)
        for table in (self.public, self.private):
            world.plant(table, self.bruno, changed)
        return self.snapshots.take()

    def faults(self, routes, half=None):
        """`half` 0 asks a route in either the public or the private game, and 1 in the other."""
        self.snapshots.restore(self.planted)
        self.answers = {}
        for route in routes:
            if route not in self.rules:
                yield f"{route}: no rule"
                continue
            tables = [self.public]
            if "game_id" in route + self.rules[route][1]:
                tables += [self.private, self.unstarted][: 2 if route.startswith("GET") else 1]
                if half is not None and not IS_WHOLE:
                    tables = tables[1:] if crc32(route.encode()) % 2 == half else tables[:1]
            for table in tables:
                yield from self._faults_at(route, table)
        yield from self._differences(self.variant(world.SECRETS))

    def _faults_at(self, route, table):
        if route.startswith("GET") and table is self.public:
            # He goes first, so that a cache would hold his answer.
            self.ask(self.bruno, route, table, self.planted)
        for role in ("outsider", "player") if table is self.unstarted else ROLES:
            answer, has_changed = self.ask(self.people[role], route, table, self.planted)
            is_private = table is not self.public
            for fault in self.breaches(route, role, answer, has_changed, is_private=is_private):
                yield f"{route} as {role} in game {table.id}: {fault}"
            is_read = route.startswith("GET") and answer.status_code == 200 and not is_private
            if is_read and "game" in route and role in _COMPARED:
                self.answers[route, role] = answer.content

    def _differences(self, other):
        """An answer that changes with Bruno's secrets tells something of them."""
        self.snapshots.restore(other)
        for (route, role), first in self.answers.items():
            if self.ask(self.people[role], route, self.public, other)[0].content != first:
                yield f"{route} as {role}: depends on a secret"
