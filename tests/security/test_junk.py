"""No input may cause a 500. The network is a mock and no worker runs, so nothing is contacted."""

import json
import logging
import re
from functools import partial
from html.parser import HTMLParser
from random import Random
from urllib.parse import quote

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode

from app.features.installed import FEATURES
from app.main import create_app, routes
from app.server.feature import Wiring
from tests.security import world
from tests.security.fuzzing import EFFORT, JUNK, SEED, Target
from tests.security.walking import ask, stated_rules

VALUES = [*JUNK, None, True, -1, 0, 1, 2**31, 10**30, 1e308, [], {}, [[]], ["\0"], {"\ud800": 1}]
ENDS_A_LOGIN = re.compile("/(logout|account/revoke|(tokens|sessions)/{key_id})$")
# PostgreSQL refuses all that SQLite does and more, so the short runs use it alone.
pytestmark = pytest.mark.parametrize("database_kind", ["postgresql", "sqlite"][: 1 + (EFFORT > 1)])


@pytest.fixture
def target(site, client, monkeypatch):
    world.isolate(site, monkeypatch)
    target = Target(site, client, Random(SEED))
    target.deal()
    logging.getLogger("app").addHandler(target)
    yield target
    logging.getLogger("app").removeHandler(target)


def caller_for(target, rule):
    either = target.rng.choice(["Mod", "Ana"])
    return target.people[{"moderator": "Mod", "player": "Ana"}.get(rule, either)]


def test_schemathesis(target):
    schema = schemathesis.openapi.from_dict(routes().openapi())
    app, rules, rng = create_app(target.site), stated_rules(), target.rng
    operations = [found.ok() for found in schema.get_all_operations()]
    for turn, operation in enumerate(operations if EFFORT > 1 else rng.sample(operations, 20)):
        rule = rules.get(operation.label.replace("profiles/{name}", "profiles/{name:path}"), [""])

        @seed(SEED)
        @settings(
            max_examples=3 * EFFORT,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
        def throw(rule, case):
            for name, real in {"game_id": target.ids, "phase": [1, 2], "thread": [1]}.items():
                if name in (case.path_parameters or ()) and rng.random() < 0.9:
                    case.path_parameters[name] = rng.choice(real)
            call = partial(case.call, app=app, headers=caller_for(target, rule).headers)
            target.attempt((case.method, case.path, case.path_parameters, case.body), call)

        try:
            throw(rule[0])
        except Unsatisfiable:
            continue
        if turn % 30 == 29 or (ENDS_A_LOGIN.search(operation.label) and EFFORT > 1):
            target.deal()
    target.verdict()


class Forms(HTMLParser):
    """The forms of a page, filled in as the page has them."""

    def __init__(self, path, page):
        super().__init__()
        self.path, self.found, self.fields, self.select = path, [], {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.fields = {}
            if given.get("method") == "post":
                self.found.append((given.get("action", self.path).partition("#")[0], self.fields))
        elif tag == "select":
            self.select = given.get("name")
        elif name := self.select if tag == "option" else given.get("name"):
            self.fields.setdefault(name, []).append(given.get("value") or "")


def forms_of(target):
    found = {}
    for route, (rule, _) in stated_rules().items():
        if route.startswith("GET") and "/api/" not in route:
            for game_id in target.ids[: None if EFFORT > 1 else 2] if "game_id" in route else [0]:
                who = caller_for(target, rule)
                answer = ask(who, route, game_id)
                for action, fields in Forms(answer.url.path, answer.text).found:
                    if fields and not ENDS_A_LOGIN.search(action):
                        found[action, *fields, *fields.get("action", ())] = (who, action, fields)
    return list(found.values())


def submit(who, action, fields, as_files):
    """UTF-7 is the one way to get half of a surrogate pair into a form."""
    parts = [
        f'--part\r\nContent-Disposition: form-data; name="{name}"'.encode()
        + (b'; filename="f"' if name in as_files else b"")
        + b"\r\n\r\n%s\r\n" % value.encode("utf-7")
        for name, value in fields.items()
    ]
    headers = {
        "Content-Type": "multipart/form-data; boundary=part; charset=utf-7",
        "Cookie": f"warpost_csrf=csrf; warpost_session={who.session}",
    }
    body = b"".join(parts) + b"--part--\r\n"
    return who.client.post(action, content=body, headers=headers, follow_redirects=False)


def test_junk_in_forms(target):
    rng = target.rng
    for _ in range(EFFORT):
        forms = forms_of(target)
        for who, action, choices in rng.choices(forms, k=150 if EFFORT == 1 else 400):
            fields = {name: rng.choice(values) for name, values in choices.items()}
            junk = {name: rng.choice(JUNK) for name in rng.choices(sorted(fields), k=2)}
            fields |= junk
            if rng.random() < 0.2:
                del fields[rng.choice(sorted(fields))]
            call = partial(submit, who, action, fields | {"csrf": "csrf"}, ["file"])
            target.attempt((action, fields.get("action"), junk), call)
        if EFFORT > 1:
            target.deal()
    target.verdict()


def names_in(schema, spec):
    """The fields of a route's body, from its OpenAPI description."""
    models = re.findall(r"schemas/(\w+)", json.dumps(spec.get("requestBody")))
    return [name for m in models for name in schema.get(m, {}).get("properties", ())] or ["text"]


def test_junk_in_addresses_and_json(target):
    """What schemathesis leaves out: NUL in a path, half a surrogate pair, a body nearly right."""
    rng, document = target.rng, routes().openapi()
    rules = [each for each in stated_rules().items() if not ENDS_A_LOGIN.search(each[0])]
    rules += [("POST /api/v1/games/{game_id}/moderation", ("moderator", "{}"))] * 15
    for turn in range(EFFORT * (250 if EFFORT == 1 else 600)):
        route, (rule, body) = rng.choice(rules)
        method, path = route.split()
        spec = document["paths"].get(path, {}).get(method.lower(), {})
        body, names = json.loads(body), names_in(document["components"]["schemas"], spec)
        if "delet" in route or "password" in route:
            body["password"] = "not the password"
        if route.endswith("}/moderation"):
            body["action"] = rng.choice(sorted(Wiring(FEATURES).moderator_actions))
            names = list(Wiring(FEATURES).moderator_actions[body["action"]].model_fields)[::-1]
        if "settings" in names and rng.random() < 0.7:
            known = rng.choice(target.tables).read()["settings"]
            body["settings"] = {rng.choice([*known, "board", "objectives"]): rng.choice(VALUES)}
        else:
            body |= {name: rng.choice(VALUES) for name in rng.choices(names, k=rng.randint(1, 2))}
        junk = quote(rng.choice(JUNK)[:5000], "", errors="surrogatepass")
        parts = {name: junk for name in re.findall(r"\{(.+?)\}", path) if rng.random() < 0.3}
        asked = [each["name"] for each in spec.get("parameters", ()) if each["in"] == "query"]
        asked = asked or ["phase", "game", "next", "preset", "seat", "invite", "skip", "before"]
        route += f"?{rng.choice(asked)}={junk}" * (rng.random() < 0.5) * ("/static" not in path)
        who, game_id = caller_for(target, rule), parts.pop("game_id", rng.choice(target.ids))
        target.attempt((route, parts, body), partial(ask, who, route, game_id, body, **parts))
        if turn % 300 == 299:
            target.deal()
    target.verdict()
