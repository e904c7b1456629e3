"""Asks every route as each kind of person, and compares the answers with access.txt."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

from tests.security import world
from tests.support.people import promote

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


class Walk:
    def __init__(self, site, client, person, snapshots):
        self.people = {role: person(name) for role, name in PEOPLE.items()}
        promote(site, self.people["administrator"])
        self.bruno, self.snapshots, self.rules = person("Bruno"), snapshots, stated_rules()
        self.public = world.running_game(site, client, person)
        self.private = world.running_game(site, client, person, public=False)
        self.unstarted = world.seat_table(site, client, person, public=False, start=False)
        for who in (*self.people.values(), self.bruno):
            assert who.session or not who.name
        keys, held = zip(*map(world.open_by_link, (self.public, self.private)), strict=True)
        self.people[LINK] = world.link_holder(
            client, lambda game_id: held[game_id != self.public.id]
        )
        # The other game's secret, under this game's name.
        self.people[FOREIGN_LINK] = world.link_holder(
            client, lambda game_id: held[game_id == self.public.id]
        )
        self.bruno.get("/push")  # This makes the site's key, which must be alike in every variant.
        self.token_id = self.bruno.get("/tokens").json()[0]["id"]
        hook = self.bruno.put("/notices/settings", webhook=world.WEBHOOK).json()
        self.bruno.post("/presets", game_id=self.public.id, name="planted-rules")
        tables = (self.public, self.private, self.unstarted)
        # Each text that must not be seen, with those who may see it all the same.
        self.texts = {
            **dict.fromkeys([world.MESSAGE, world.FORUM_KEY, world.WEBHOOK, "planted-rules"], ()),
            **dict.fromkeys([hook["webhook_secret"], hook["calendar"], self.bruno.token], ()),
            **dict.fromkeys([*keys, *held], ()),
            **{world.stored(table, "secret"): () for table in tables},
            **{world.stored(table, "invite"): ["moderator"] for table in tables},
            **{world.stored(table, "press_key"): _TABLE for table in tables},
        }
        self._bare = snapshots.take()
        self.planted = self.variant(())

    def variant(self, changed):
        """The same site, but for those of Bruno's secrets."""
        self.snapshots.restore(self._bare)
        for table in (self.public, self.private):
            world.plant(table, self.bruno, changed)
        return self.snapshots.take()

    def faults(self, routes):
        self.snapshots.restore(self.planted)
        self.answers = {}
        for route in routes:
            if route not in self.rules:
                yield f"{route}: no rule"
                continue
            tables = [self.public]
            if "game_id" in route + self.rules[route][1]:
                tables += [self.private, self.unstarted][: 2 if route.startswith("GET") else 1]
            for table in tables:
                yield from self._faults_at(route, table)
        yield from self._differences(self.variant(world.SECRETS))

    def _ask(self, who, route, table, snapshot):
        """The answer, and whether it changed anything, which is then undone."""
        version, body = self.snapshots.version(), self.rules[route][1]
        body = body.replace('"TOKEN"', str(self.token_id))
        answer = ask(who, route, table.id, body, key_id=self.token_id)
        if has_changed := self.snapshots.version() != version:
            self.snapshots.restore(snapshot)
        return answer, has_changed

    def _faults_at(self, route, table):
        rule = self.rules[route][0]
        if route.startswith("GET") and table is self.public:
            # He goes first, so that a cache would hold his answer.
            self._ask(self.bruno, route, table, self.planted)
        for role in ("outsider", "player") if table is self.unstarted else ROLES:
            who = self.people[role]
            answer, has_changed = self._ask(who, route, table, self.planted)
            status = answer.status_code
            where = f"{route} as {role} in game {table.id}"
            if role in LET_IN[rule][table is not self.public]:
                is_shut_out = status in (401, 403) or "no such game" in answer.text
                if is_shut_out or status == 500:
                    yield f"{where}: refused with {status}"
            elif status not in (401, 403, 404) or has_changed:
                yield f"{where}: let in with {status}"
            seen = answer.text + str(answer.headers)
            for text, readers in self.texts.items():
                if text in seen and role not in readers:
                    yield f"{where}: shows {text}"
            is_read = route.startswith("GET") and status == 200 and table is self.public
            if is_read and "game" in route and role in _COMPARED:
                self.answers[route, role] = answer.content

    def _differences(self, other):
        """An answer that changes with Bruno's secrets tells something of them."""
        self.snapshots.restore(other)
        for (route, role), first in self.answers.items():
            if self._ask(self.people[role], route, self.public, other)[0].content != first:
                yield f"{route} as {role}: depends on a secret"
