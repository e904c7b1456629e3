"""Saved connections, and threads that the bot opens."""

import pytest
from playwright.sync_api import expect

from tests.features.forum.bridge import Bridge, plain
from tests.features.forum.standins.board import KEY
from tests.support.browsers import PHONE, assert_usable
from tests.support.moderating import moderate

PATH = "/forum-connections"


def connect(who, board, expect=201, **changes):
    given = {"kind": board.kind, "address": board.board_address, "key": KEY, **board.login}
    return who.post(PATH, expect=expect, **{**given, **changes}).json()


@pytest.fixture
def saved(war, board):
    return connect(war.moderator, board)["id"]


@pytest.mark.parametrize("kind", ["discourse", "xenforo", "nodebb", "discord"])
def test_the_bot_opens_the_thread_and_keeps_its_opening_post_current(new_table, board):
    bridge = Bridge(new_table(players=0, start=False), board)
    moderator = bridge.table.moderator
    given = {"connection": connect(moderator, board)["id"], "new_thread": True}
    moderator.put(bridge.path, **given)
    moderator.put(bridge.path, expect=409, **given)
    assert moderator.post(f"{bridge.path}/test").json()["active"]
    [(thread, title)] = board.titles.items()
    assert title == f"The War (Warpost #{bridge.table.id})"
    assert str(thread) in bridge.state()["address"]
    board.say("Ana", "join, good luck to all", thread)
    bridge.work()
    bridge.drain()
    posts = board.places[thread]
    assert "Ana" in posts[0].text and plain(posts).count("kept up to date") == 1


@pytest.mark.parametrize("kind", ["discord"])
def test_the_bot_opens_a_post_in_a_discord_forum_channel(war, board, saved):
    board.board_type = 15
    war.moderator.put(f"{war.path}/forum", connection=saved, new_thread=True)
    [thread] = board.titles
    assert "Standings" in plain(board.places[thread])


def test_a_thread_that_was_not_opened_leaves_the_game_unlinked_and_says_why(war, board, saved):
    def refusal(**changes):
        given = {"connection": saved, "new_thread": True, **changes}
        return war.moderator.put(f"{war.path}/forum", expect=422, **given).text

    assert "may not open a thread" in refusal(address="https://forum.test/c/staff/6")
    assert "A board on Discourse looks like" in refusal(address="https://forum.test/")
    assert "That is a thread" in refusal(address=board.address)
    assert "seems to be on SMF" in refusal(address="https://forum.test/index.php?board=1.0")
    board.next_write = ["502"]
    assert "may have been opened all the same" in refusal()
    war.moderator.get(f"{war.path}/forum", expect=404)


def test_only_its_owner_can_see_use_or_delete_a_connection(war, board, saved, person, site):
    other = person("Davi")
    game = other.post("/games", game="forum-war", title="Mine").json()["id"]
    assert other.get(PATH).json() == [] and "Warbot" not in other.page(f"/games/{game}/forum")
    other.put(f"/games/{game}/forum", expect=404, connection=saved, address=board.address)
    other.put(f"/games/{game}/forum", expect=404, connection=saved, new_thread=True)
    other.submit(f"/games/{game}/forum", expect=404, kind=str(saved), address=board.address)
    other.delete(f"{PATH}/{saved}", expect=404)
    other.submit(f"{PATH}/{saved}/delete", expect=404)
    with site.db.engine.connect() as connection:
        stored = "".join(connection.connection.driver_connection.iterdump())
    shown = war.moderator.get(PATH).text + war.moderator.page(PATH)
    assert "Warbot" in shown and KEY not in stored + shown


def test_a_connections_key_goes_to_no_other_address(war, saved):
    given = {"connection": saved, "address": "https://other.test/t/war/1"}
    refused = war.moderator.put(f"{war.path}/forum", expect=422, **given)
    assert "is for https://forum.test" in refused.text


def test_a_second_moderator_can_run_the_link_but_not_move_it(war, board, saved, person):
    bridge, other = Bridge(war, board), person("Davi")
    war.moderator.put(bridge.path, connection=saved, address=board.address)
    moderate(war, "add_moderator", name="Davi")
    given = {"kind": "discourse", "address": board.address, **board.login}
    other.put(bridge.path, **given, wait_minutes=5)
    assert other.post(f"{bridge.path}/test").json()["active"]
    for change in ({"address": "https://forum.test/t/9"}, {"user": "system"}):
        assert "Key: this is missing" in other.put(bridge.path, expect=422, **given | change).text
    assert other.post(f"{bridge.path}/test").json()["errors"] == []


@pytest.mark.both_databases
def test_a_new_key_reaches_the_games_and_a_wrong_one_does_not(war, board, saved):
    bridge = Bridge(war, board)
    war.moderator.put(bridge.path, connection=saved, address=board.address)
    war.moderator.post(f"{bridge.path}/test")
    connect(war.moderator, board, expect=422, key="mistyped")
    bridge.work()
    assert bridge.state()["errors"] == []
    board.key = "a new key"
    assert connect(war.moderator, board, key=board.key)["games"] == [war.id]
    war.moderator.delete(f"{PATH}/{saved}")
    bridge.work()
    assert war.moderator.get(PATH).json() == [] and bridge.state()["errors"] == []


def test_a_login_typed_for_one_game_opens_the_next_games_thread(war, board, open_page):
    page = open_page(f"{war.path}/forum", war.moderator, PHONE)
    page.locator("[name=kind]").select_option("discourse")
    page.get_by_label("Let the bot open a new thread").check()
    expect(page.locator("[name=address]")).to_be_hidden()
    for name, value in {"board": board.board_address, "user": "Warbot", "key": KEY}.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Save and test").click()
    expect(page.get_by_text("Linked", exact=True)).to_be_visible()
    game = war.moderator.post("/games", game="forum-war", title="Again").json()["id"]
    page.goto(page.url.replace(war.path, f"/games/{game}"))
    expect(page.locator("[name=key]")).to_be_hidden()
    assert_usable(page)
    page.get_by_role("button", name="Save and test").click()
    expect(page.get_by_text("Linked", exact=True)).to_be_visible()
    assert len(board.titles) == 2
    page.goto(page.url.replace(f"/games/{game}/forum", PATH))
    expect(page.get_by_role("link", name=f"#{game}")).to_be_visible()
    assert_usable(page)
