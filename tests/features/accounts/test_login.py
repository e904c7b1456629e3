import html
import re

import pytest
from sqlalchemy import select

from app.server.auth.models import Account, Credential
from tests.support.people import PASSWORD


@pytest.mark.both_databases
def test_names_that_differ_in_case_accents_or_spaces_are_one(person):
    person("José  Maria")
    person().post("/accounts", 409, name=" jose maria\u200b", password=PASSWORD)
    person().post("/tokens", 201, name="JOSE MARIA", password=PASSWORD)
    person().post("/tokens", 401, name="José Maria", password="wrong password")
    person().post("/tokens", 422, name="No\0body", password=PASSWORD)


@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["<b>Zé</b> 🎲", "[url=x]y[/url]", "@everyone", "=1+1"])
def test_a_name_is_stored_whole_and_stays_text(person, name):
    assert person(name).get("/me").json()["name"] == name
    assert html.escape(name) in person(name).page("/account")


def test_a_short_password_is_refused_and_the_name_is_kept(person):
    page = person().submit("/signup", expect=422, name="Ana", password="short")
    assert "8 to 200 characters" in page
    assert 'value="Ana"' in page


def test_the_database_holds_no_password_or_token(site, person):
    ana = person("Ana")
    with site.db.read() as session:
        assert session.scalar(select(Account.password_hash)).startswith("$argon2id$")
        assert ana.token not in session.scalar(select(Credential.digest))


def test_a_session_ends_on_logging_out_and_with_age(person, clock):
    ana, bruno = person("Ana"), person("Bruno")
    bruno.page("/account")
    ana.submit("/logout")
    ana.page("/account", expect=401)
    clock.advance(days=91)
    bruno.page("/account", expect=401)


def test_a_token_from_the_account_page_works_and_a_wrong_one_is_a_401(person, client):
    token = re.search(r'id="token">(.*?)<', person("Ana").submit("/account/tokens"))[1]
    client.cookies.clear()
    for given, status in [(token, 200), ("wrong", 401), (person("Ana").session, 401)]:
        answer = client.get("/api/v1/me", headers={"Authorization": f"Bearer {given}"})
        assert answer.status_code == status


def test_a_forged_request_is_refused(person):
    ana, game = person("Ana"), {"game": "forum-war", "title": "T"}
    ana.browse("POST", "/new", 403, data=game)
    ana.browse("POST", "/new", 403, data={**game, "csrf": "guess"})
    foreign = {"Sec-Fetch-Site": "cross-site"}
    ana.browse("POST", "/new", 403, data={**game, "csrf": "csrf"}, headers=foreign)
    ana.browse("POST", "/api/v1/games", 403, json=game)
    assert ana.get("/games").json() == []
    ana.browse("POST", "/api/v1/games", 201, json=game, headers={"X-CSRF-Token": "csrf"})


@pytest.mark.parametrize("target", ["//evil.test", "/\\evil.test", "https://evil.test", "/\t/x"])
def test_logging_in_never_leads_off_the_site(person, client, target):
    person("Ana")
    client.cookies.set("warpost_csrf", "c")
    form = {"csrf": "c", "name": "Ana", "password": PASSWORD, "next": target}
    assert client.post("/login", data=form, follow_redirects=False).headers["location"] == "/"


def test_a_form_sent_after_the_login_expired_is_offered_again(war, person):
    path, phase = f"{war.path}/orders/sealed", war.read()["phase"]["id"]
    login = person().submit(path, expect=401, phase=phase, text="buy trenches")
    held = html.unescape(re.search(r'name="held" value="(.*?)"', login)[1])
    page = person().submit("/login", name="Ana", password=PASSWORD, next=path, held=held)
    assert f'action="{path}"' in page
    assert 'name="text" value="buy trenches"' in page
