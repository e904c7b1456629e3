"""A forum member opens their seat on the site, with no account."""

import logging

import pytest
from sqlalchemy import select

from app.features.seat_links.models import SeatLink
from app.features.seat_links.service import MOST_BROWSERS
from app.server.db import Base
from tests.features.forum.bridge import BOARDS, Bridge, plain
from tests.features.forum.members_only import SEAT_URL, Browser, forum_game, link_of, told
from tests.support.moderating import attend, moderate

NEW_BROWSER = "A new browser opened your seat"


@pytest.fixture
def opened(client, game):
    def opened(name="Ana", person=None, bridge=game):
        browser = Browser(client, person)
        browser.press(link_of(bridge, name))
        bridge.work()
        return browser

    return opened


def everything_stored(site):
    with site.db.read() as session:
        return repr([session.execute(select(t)).all() for t in Base.metadata.sorted_tables])


@pytest.mark.parametrize("kind", BOARDS)
def test_each_member_is_sent_the_link_to_their_own_seat(game, client):
    assert not SEAT_URL.search(plain(game.board.posted()))
    for name in ("Ana", "Bruno"):
        assert len(set(SEAT_URL.findall(plain(game.board.posted(name))))) == 1
        browser = Browser(client)
        browser.press(link_of(game, name))
        assert browser.plays(game.table) == name


def test_a_preview_shows_no_secret_and_uses_nothing_up(site, client, new_table, board):
    game = forum_game(new_table, board, public=False)
    url, crawler, before = link_of(game, "Ana"), Browser(client), everything_stored(site)
    for answer in (crawler.get(url), crawler.client.head(url), crawler.get(url)):
        assert answer.status_code == 200
        assert answer.headers["referrer-policy"] == "no-referrer"
        assert answer.headers["cache-control"] == "no-store"
        assert "warpost_seat" not in answer.headers.get("set-cookie", "")
        for secret in ("Ana", "Carla", "Artillery", game.table.read()["title"]):
            assert secret not in answer.text
    assert everything_stored(site) == before
    crawler.get(game.table.path, 404)
    assert "Artillery" in crawler.press(url)


def test_another_site_cannot_press_the_button_or_give_orders(game, client, opened):
    url = link_of(game, "Ana")
    Browser(client).press(url, 403, csrf="other")
    orders = f"/api/v1{game.table.path}/orders"
    body = {"phase": game.table.read()["phase"]["id"], "text": "attack 2 brasil > colombia"}
    browser = opened()
    assert browser.client.put(orders, json=body).status_code == 403
    assert browser.client.put(orders, json=body, headers={"X-CSRF-Token": "csrf"}).is_success
    assert len(game.orders("Ana")) == 1


def test_a_wrong_key_and_a_missing_game_look_the_same(game, client):
    browser, key = Browser(client), link_of(game, "Ana").rpartition("/")[2]
    for url in (f"{game.table.path}/seat/{key[:-1]}", f"/games/999/seat/{key}"):
        assert "send “link”" in browser.get(url, 404).text
        assert "send “link”" in browser.press(url, 404)


def test_the_member_is_told_of_each_new_browser_once(game, client):
    browser, url = Browser(client), link_of(game, "Ana")
    assert told(game, "Ana", lambda: browser.press(url)).count(NEW_BROWSER) == 1
    assert told(game, "Ana", lambda: browser.press(url)) == ""
    assert NEW_BROWSER in told(game, "Ana", lambda: Browser(client).press(url))
    assert NEW_BROWSER not in plain([*game.board.posted(), *game.board.posted("Bruno")])


def test_only_the_latest_browsers_stay_open(game, client):
    browsers = [Browser(client) for _ in range(MOST_BROWSERS + 1)]
    for browser in browsers:
        browser.press(link_of(game, "Ana"))
    assert [each.plays(game.table) for each in browsers[:2]] == [None, "Ana"]


def test_the_key_is_not_stored_or_logged(site, game, opened, client, caplog):
    caplog.set_level(logging.DEBUG, "app")
    browser, key = opened(), link_of(game, "Ana").rpartition("/")[2]
    game.whisper("Ana", "status")
    stored = everything_stored(site)
    assert key not in stored
    assert browser.client.cookies[f"warpost_seat_{game.table.id}"] not in stored
    assert key not in repr([vars(each) for each in caplog.records if each.name.startswith("app")])
    with site.db.read() as session:
        for link in session.scalars(select(SeatLink)).all():
            for guess in (link.placeholder, link.digest, link.key):
                Browser(client).press(f"{game.table.path}/seat/{guess}", 404)


def test_a_pasted_forum_has_no_links(new_table):
    table = new_table(players=2, start=False, seats=3)
    moderator, forum = table.moderator, f"{table.path}/forum"
    moderator.put(forum, kind="smf")
    moderator.post(f"{forum}/members", name="Zé")
    posts = [{"seat": 2, "text": text} for text in ("link", "status")]
    answers = moderator.post(f"{forum}/confirm", phase=1, serial=0, posts=posts).text
    secrets = moderator.get(f"{forum}/members/2/secrets").text
    assert "objective" in secrets
    assert "/seat/" not in answers + secrets


def test_renewing_on_the_page_keeps_only_that_browser(game, opened, client):
    own, other, old = opened(), opened(), link_of(game, "Ana")
    assert other.plays(game.table) == "Ana"
    pages = []
    text = told(game, "Ana", lambda: pages.append(own.press(f"{game.table.path}/seat-link/renew")))
    assert "renewed on the site" in text
    assert link_of(game, "Ana") != old
    assert not SEAT_URL.search(pages[0])
    assert (own.plays(game.table), other.plays(game.table)) == ("Ana", None)
    Browser(client).press(old, 404)
    assert opened().plays(game.table) == "Ana"


@pytest.mark.parametrize("how", ["replace", "vacate", "resign", "forget", "unlink"])
def test_the_link_ends_with_the_seat(game, opened, client, person, how):
    browser, url, table = opened(), link_of(game, "Ana"), game.table
    assert browser.plays(table) == "Ana"
    {
        "replace": lambda: moderate(table, "replace", seat="Ana", name=person("Davi").name),
        "vacate": lambda: moderate(table, "replace", seat="Ana"),
        "resign": lambda: browser.press(f"{table.path}/players", action="resign"),
        "forget": lambda: table.moderator.delete(f"{game.path}/members/0"),
        "unlink": lambda: table.moderator.delete(game.path),
    }[how]()
    assert browser.plays(table) is None
    browser.get(f"/api/v1{table.path}/orders", 401)
    Browser(client).press(url, 404)


def test_the_next_member_gets_another_link_and_none_of_the_talk(game, opened, client):
    table, old = game.table, opened()
    opened("Bruno").press(f"{table.path}/talk/0", text="our little plot")
    assert "our little plot" in told(game, "Ana")
    assert "our little plot" in old.get(f"{table.path}/talk/1").text
    moderate(table, "replace", seat="Ana")
    game.board.say("Davi", "Hello")
    table.moderator.post(f"{game.path}/members", name="Davi", seat=0)
    game.work()
    assert "our little plot" not in opened("Davi").get(f"{table.path}/talk/1").text
    assert old.plays(table) is None


def test_a_link_ends_when_its_member_leaves_before_the_start(new_table, board, client):
    game, browser = forum_game(new_table, board, names=["Ana"], position=None), Browser(client)
    url = link_of(game, "Ana")
    assert "You have a seat" in browser.press(url)
    browser.press(f"{game.table.path}/leave")
    game.post("Bruno", "join")
    assert browser.plays(game.table) is None
    browser.press(url, 404)


def test_one_browser_holds_two_games_and_an_account(game, opened, new_table, board, person):
    browser = opened(person=person("Davi"))
    other = forum_game(new_table, board, position=None)
    browser.press(link_of(other, "Bruno"))
    assert (browser.plays(game.table), browser.plays(other.table)) == ("Ana", "Bruno")
    assert browser.get("/api/v1/me").json()["name"] == "Davi"
    browser.press(f"{game.table.path}/seat-link/close")
    assert (browser.plays(game.table), browser.plays(other.table)) == (None, "Bruno")


def test_nobody_opens_a_second_seat(game, opened, client, person):
    table, url, hugo = game.table, link_of(game, "Ana"), person("Davi")
    assert "another seat" in opened("Bruno").press(url, 409)
    early = opened(person=hugo)
    moderate(table, "replace", seat="Carla", name="Davi")
    assert early.plays(table) == "Davi"
    assert "two seats" in Browser(client, hugo).press(url, 409)
    attend(table, hugo, "resign")
    assert "two seats" in Browser(client, hugo).press(url, 409)
    assert "two seats" in early.press(f"{table.path}/seat-link/join", 409)


@pytest.mark.both_databases
def test_joining_an_account_needs_a_yes_on_the_forum(game, opened, person, client):
    table, hugo, url = game.table, person("Davi"), link_of(game, "Ana")
    browser, join = opened(), f"{table.path}/seat-link/join"
    opened("Bruno").press(f"{table.path}/talk/0", text="our little plot")
    browser.press(join, 403)
    browser.log_in(hugo)
    assert "account “Davi”?" in told(game, "Ana", lambda: browser.press(join))
    game.whisper("Bruno", "yes")
    assert "stays as it is" in game.whisper("Ana", "no")[1]
    assert "me" not in table.read(hugo)
    told(game, "Ana", lambda: browser.press(join))
    assert "joined to “Davi”" in game.whisper("Ana", "yes")[1]
    assert table.read(hugo)["me"]["name"] == browser.plays(table) == "Ana"
    assert "our little plot" in hugo.get(f"{table.path}/talk/1").text
    Browser(client).press(url, 404)
    game.whisper("Ana", "attack 2 brasil > colombia")
    assert len(game.orders("Ana")) == 1


def test_the_bans_are_checked_again_at_the_yes(game, opened, person):
    browser = opened(person=person("Davi"))
    told(game, "Ana", lambda: browser.press(f"{game.table.path}/seat-link/join"))
    moderate(game.table, "replace", seat="Carla", name="Davi")
    assert "two seats" in game.whisper("Ana", "yes")[1]
    assert game.seat("Ana").account_id is None


def test_a_moderator_who_has_opened_the_secrets_cannot_use_a_link(game, client):
    moderate(game.table, "open_secrets", reason="A dispute")
    browser = Browser(client, game.table.moderator)
    assert "opened the secrets" in browser.press(link_of(game, "Ana"), 409)


@pytest.mark.parametrize("kind", BOARDS)
def test_a_link_that_is_posted_in_the_thread_is_renewed(site, game, opened, client):
    browser, url = opened(), link_of(game, "Ana")
    text = game.post("Ana", f"Look at my map: {site.url(url)}")[1]
    assert text.count("Your link was posted in the thread.") == 1
    assert browser.plays(game.table) is None
    Browser(client).press(url, 404)
    assert "posted in the thread" not in told(game, "Ana")
    assert opened().plays(game.table) == "Ana"


def test_a_link_that_is_sent_back_to_the_bot_is_not_stored(site, game):
    url = link_of(game, "Ana")
    assert game.whisper("Ana", f"Orders:\nattack 2 brasil > {site.url(url)}")[1]
    assert url.rpartition("/")[2] not in everything_stored(site)


def test_a_third_person_in_the_conversation_cannot_use_the_link(game, client):
    url = link_of(game, "Ana")
    game.board.invite(game.board.conversation("Ana"), "Bruno")
    game.whisper("Ana", "attack 2 brasil > colombia")
    Browser(client).press(url, 404)
    Browser(client).press(link_of(game, "Ana"))


@pytest.mark.parametrize(
    "words", ["new link", "Novo link, por favor", "nuevo enlace", "nuovo link"]
)
def test_a_message_renews_the_link_and_closes_every_browser(game, opened, client, words):
    browser, other, old = opened(), opened("Bruno"), link_of(game, "Ana")
    assert old in game.whisper("Ana", "link")[1]
    assert browser.plays(game.table) == "Ana"
    assert "has stopped working" in game.whisper("Ana", words)[1]
    assert (browser.plays(game.table), other.plays(game.table)) == (None, "Bruno")
    assert "latest link" in browser.press(f"{game.table.path}/orders/sealed", 401, text="")
    Browser(client).press(old, 404)
    assert opened().plays(game.table) == "Ana"


def test_whoever_asks_in_the_thread_or_has_no_seat_shows_nobody_a_link(game):
    public, private = game.post("Ana", "Send me my link, please")
    assert SEAT_URL.search(private)
    assert not SEAT_URL.search(public + "".join(game.whisper("Zed", "new link")))


def test_an_account_that_plays_as_another_member_is_refused(game, opened, new_table, board):
    elsewhere = Bridge(new_table(), board)
    elsewhere.link()
    elsewhere.link_players()
    browser = opened()
    browser.log_in(elsewhere.table.players[1])
    assert "two seats" in browser.press(f"{game.table.path}/seat-link/join", 409)
    browser.log_in(elsewhere.table.players[0])
    browser.press(f"{game.table.path}/seat-link/join")
