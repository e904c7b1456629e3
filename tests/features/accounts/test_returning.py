"""Logging in and changing the language come back to where the person was."""

import re
from html import unescape

import pytest

from app.engine import Speaker
from app.i18n import msg
from tests.support.people import PASSWORD


class Browser:
    """Keeps its cookies, and uses only the links and forms of the page that it is on."""

    def __init__(self, client, path):
        client.cookies.clear()
        self.client, self.answer = client, client.get(path)

    @property
    def path(self):
        return self.answer.url.raw_path.decode()

    def follow(self, start, which=-1):
        link = re.findall(f'href="({re.escape(start)}[^"]*)"', self.answer.text)[which]
        self.answer = self.client.get(unescape(link))

    def submit(self, action, **typed):
        form = re.search(f'<form [^>]*action="{action}["#].*?</form>', self.answer.text, re.S)[0]
        hidden = re.findall('type="hidden" name="(.+?)" value="(.*?)"', form)
        data = {name: unescape(value) for name, value in hidden} | typed
        self.answer = self.client.post(action, data=data, headers={"Referer": str(self.answer.url)})


@pytest.mark.parametrize("link", [0, -1])
def test_an_invitation_survives_every_detour(new_table, client, person, link):
    table = new_table(start=False, players=0, public=False)
    invitation = f"{table.path}?invite={table.read()['invite']}"
    person("Ana")
    browser = Browser(client, invitation)
    browser.follow("/signup")
    browser.submit("/signup", name="Ana", password=PASSWORD)
    browser.submit("/language", language="it")
    for start in ("/login", "/reset", "/login"):
        browser.follow(start, link)
    for _ in range(2):
        browser.submit("/login", name="Ana", password="wrong")
    browser.submit("/language", language="es")
    browser.submit("/login", name="Ana", password=PASSWORD)
    assert (browser.path, browser.answer.status_code) == (invitation, 200)


def test_a_refused_form_changes_language_on_its_own_page(war, client):
    browser = Browser(client, "/login?next=/account")
    browser.submit("/login", name="Ana", password=PASSWORD)
    for refusals in (1, 2):
        for _ in range(refusals):
            browser.submit("/account/password", password="wrong", new_password="new password")
        browser.submit("/language", language="pt_BR")
        assert browser.path == "/account"
    page = war.players[0].submit(f"{war.path}/orders/sealed", 409, text="fly", phase=99)
    assert f'name="next" value="{war.path}"' in page


def test_a_form_that_waits_for_a_login_survives_a_change_of_language(war, client, clock):
    browser = Browser(client, f"/login?next={war.path}/talk/public")
    browser.submit("/login", name="Ana", password=PASSWORD)
    clock.advance(days=91)
    browser.submit(f"{war.path}/talk/public", text="Still here")
    browser.submit("/language", language="pt_BR")
    assert 'lang="pt-BR">\n<head>' in browser.answer.text
    browser.submit("/login", name="Ana", password=PASSWORD)
    assert "<pre>Still here</pre>" in browser.answer.text


def guest_in_game(client):
    browser = Browser(client, "/")
    browser.submit("/practice")
    return browser


@pytest.mark.both_databases
@pytest.mark.parametrize("has_own", [False, True])
def test_a_guest_who_logs_in_keeps_the_game_unless_one_is_running(client, person, has_own):
    ana = person("Ana")
    own = ana.post("/practice").json()["id"] if has_own else None
    browser = guest_in_game(client)
    game = browser.path
    browser.follow("/login", 0)
    browser.submit("/login", name="Ana", password=PASSWORD)
    assert (browser.path, browser.answer.status_code) == ("/" if has_own else game, 200)
    assert ana.get(f"/games/{own}" if own else game).json()["me"]["name"] == "Ana"


def test_a_guests_game_follows_the_language_and_has_no_dead_end(client):
    browser = guest_in_game(client)
    game = browser.path
    browser.submit("/language", language="pt_BR")
    pages = {game: browser.answer.text}
    for link in set(re.findall(f'href="({game}/[^"#]*)"', pages[game])):
        pages[link] = client.get(unescape(link)).raise_for_status().text
    assert f"{game}/history" in pages
    for link, text in pages.items():
        assert not re.search(r"\b(Guest|Practice)\b", text), link
        assert Speaker("pt_BR").say(msg("Try it in a sandbox")) not in text, link


def test_no_private_page_is_stored(war):
    for path in ("/", war.path, f"/api/v1{war.path}/orders"):
        assert "no-store" in war.players[0].browse("GET", path, 200).headers["cache-control"]
    script = war.players[0].browse("GET", "/static/js/site.js", 200)
    assert "no-store" not in script.headers["cache-control"]
