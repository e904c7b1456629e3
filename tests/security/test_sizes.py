import json

import pytest

from app.engine import Refused
from app.engine.nesting import DEEPEST
from app.features.game_settings.files import LARGEST_FILE, read_json
from app.orders.text import LONGEST_LINE, MOST_CHARACTERS, MOST_ORDERS
from app.referee.case_file import read_toml
from app.server.web.security import LARGEST_BODY
from tests.support.people import PASSWORD


def nested(depth):
    return "[" * depth + "]" * depth


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_bodies_are_measured_before_they_are_parsed(client, encoding):
    def post(name):
        body = f'{{"password": "{PASSWORD}", "name": {name}}}'.encode(encoding)
        json_type = {"Content-Type": "application/json"}
        return client.post("/api/v1/accounts", content=body, headers=json_type)

    assert "nesting" not in post(nested(DEEPEST - 1)).text
    for depth in (DEEPEST, 500_000):
        assert f"{DEEPEST} levels of nesting" in post(nested(depth)).json()["detail"]
    assert post(json.dumps('\\"' + "[" * 35)).status_code == 201


def test_files_are_measured_too():
    assert read_json(nested(DEEPEST)) and read_toml(f"a = {nested(DEEPEST)}")
    quoted = "[." * 99
    assert len(read_toml(f'a = \'{quoted}\'\nb = """\n"{quoted}""" # {quoted}')) == 2
    for read, text in [
        (read_json, nested(DEEPEST + 1)),
        (read_toml, f"a = {nested(DEEPEST + 1)}"),
        (read_toml, "a" + ".a" * 400_000 + " = 1"),
        (read_toml, "[a" + ' . "a"' * 100_000 + "]"),
    ]:
        with pytest.raises(Refused, match="nesting"):
            read(text)


def test_bodies_orders_and_uploads(war, client):
    ana, chunks = war.players[0], (b" " * 2**20 for _ in range(LARGEST_BODY // 2**20 + 1))
    assert client.post("/login", content=chunks).status_code == 413
    for text, limit in [
        ("#" * (MOST_CHARACTERS + 1), MOST_CHARACTERS),
        ("x\n" * (MOST_ORDERS + 1), MOST_ORDERS),
        ("x" * (LONGEST_LINE + 1), LONGEST_LINE),
    ]:
        assert str(limit) in json.dumps(war.order(ana, text, expect=422)).replace(",", "")
    ana.submit("/import", expect=413, files={"file": ("big.csv", b"x" * (LARGEST_FILE + 1))})


def test_headers_and_cookies_under_https(site, client):
    site.config.base_url = "https://testserver"
    client.cookies.set("warpost_csrf", "csrf")
    form = {"csrf": "csrf", "name": "Ana", "password": PASSWORD}
    answer = client.post("/signup", data=form, follow_redirects=False)
    cookies = answer.headers.get_list("set-cookie")
    assert cookies and all("Secure" in each and "HttpOnly" in each for each in cookies)
    assert "max-age" in answer.headers["strict-transport-security"]
    policy = answer.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
