"""Linking, the Test button, and reports that are posted exactly once."""

import logging
import re
from collections import Counter

import pytest
from sqlalchemy import select

from app.features.forum.adapters import DIALECTS
from app.features.forum.outgoing import sender
from app.features.forum.outgoing.guide import venue_of
from app.features.posts.reports import phase_post
from app.server.outbox import OutboxMessage, deliver
from app.server.play.loaded_game import read_game
from tests.features.forum.bridge import BOARDS, Bridge, plain
from tests.features.forum.standins.board import KEY
from tests.support.moderating import moderate

every_forum = pytest.mark.parametrize("kind", BOARDS)


def references(posts):
    return [re.search(r"WP\w{10}P\d+", post.text.rpartition("\n")[2])[0] for post in posts]


def missing(state):
    return [check["name"] for check in state["checks"] if not check["passed"]]


@pytest.fixture
def linked(war, board, kind, once):
    """Only the report is left to send."""
    bridge = Bridge(war, board)

    def make():
        bridge.link()
        with war.site.db.write() as session:
            session.delete(
                session.scalar(select(OutboxMessage).order_by(OutboxMessage.id).limit(1))
            )
        board.uploads.clear()
        return vars(board)

    vars(board).update(once(("linked", kind), make))
    return bridge


@every_forum
def test_a_report_is_posted_with_its_map(linked, board, kind):
    linked.drain()
    assert "Day 1" in plain(board.posted())
    shown = {
        "discourse": "(upload://map1.png)",
        "xenforo": "[ATTACH=full]1[/ATTACH]",
        "nodebb": "(https://forum.test/assets/uploads/files/map1.png)",
    }
    [with_map] = [post for post in board.posted() if shown.get(kind, "Day 1") in post.text]
    if kind == "smf":
        assert "[img]http://testserver/" in with_map.text and not board.uploads
        return
    assert len(board.uploads) == 1
    assert with_map.image == (None if kind in ("discourse", "nodebb") else board.uploads[0])


@every_forum
def test_a_post_that_is_accepted_but_answered_too_slowly_appears_once(linked, board):
    board.next_write = ["lost", "slow"]
    linked.drain()
    sent = references(board.posted())
    assert not board.next_write
    counts = Counter(each.rpartition("P")[0] for each in sent)
    assert sent == [f"{post}P{n + 1}" for post, count in counts.items() for n in range(count)]
    assert plain(board.posted()).count("Standings") == 1
    # SMF links its map, and Discord sends it again with the repeated post.
    assert len(board.uploads) == {"smf": 0, "discord": 2}.get(board.kind, 1)


@every_forum
def test_a_private_message_with_a_lost_answer_opens_one_conversation(linked, board):
    linked.drain()
    ana = linked.table.players[0]
    board.say("Ana", ana.post(f"{linked.path}/me").json()["members"][0]["code"])
    board.next_write = ["502", "502"]
    linked.work()
    linked.drain()
    assert list(board.partners.values()) == ["Ana"]
    assert plain(board.posted("Ana")).count("You play as Ana") == 1
    assert plain(board.posted("Ana")).count("is linked to your seat") == 1


def test_a_reference_counts_only_in_the_bots_own_words(linked, board, site):
    board.next_write = ["lost"]
    deliver(site)
    text = board.requests[-1].body["raw"]
    board.say("Zed", text)
    board.say("Warbot", f"[quote]{text}[/quote] Quoted")
    linked.drain()
    assert [post.text for post in board.posted()][1:] == [text]


def test_a_crash_between_posting_and_noting_it_does_not_repeat_the_post(linked, board, monkeypatch):
    def crash(self):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(sender.Delivery, "_mark_sent", crash)
        deliver(linked.table.site)
    linked.drain()
    assert len(board.posted()) == 1


@pytest.mark.parametrize("kind", ["discourse", "xenforo", "nodebb"])
def test_a_post_held_for_approval_is_not_sent_again(linked, board):
    board.is_moderated = True
    linked.drain()
    assert (len(board.queue), board.posted()) == (1, [])
    assert "holding a post of the bot" in linked.log()


@pytest.mark.parametrize("kind", ["xenforo", "nodebb"])
def test_a_forum_that_is_down_or_refuses_the_key_stops_only_the_post(linked, board, caplog):
    caplog.set_level(logging.DEBUG)
    board.is_down = True
    linked.to_deadline()
    linked.work()
    assert linked.table.read()["phase"]["id"] > 2, "the game went on"
    assert linked.state()["errors"] == ["The other server could not be reached."]
    board.is_down, board.key = False, "a new key"
    linked.work(600)
    [error] = linked.state()["errors"]
    assert re.search("40[13]|not accept the key", error)
    assert error.replace("'", "&#39;") in linked.table.moderator.page(linked.table.path)
    assert linked.table.players[0].get(linked.path).json()["errors"] == []
    linked.link(key="a new key")
    linked.work(0)
    assert linked.state()["errors"] == []
    assert plain(board.posted()).count("Standings") == 2
    assert KEY not in error + caplog.text


@pytest.mark.parametrize("kind", ["discourse", "nodebb"])
def test_a_long_report_is_split_between_sections_at_the_forums_pace(linked, board, kind):
    board.limit, board.is_staff, board.moderates_category = 1200, False, True
    linked.link(longest_post=1200)
    linked.drain()
    with read_game(linked.table.site, linked.table.id) as game:
        post = phase_post(game, game.row.window, venue=venue_of(game))
    texts = [each.text for each in board.posted()]
    # The small print is last, and gains the reference.
    for block in post.blocks[:-1]:
        if "map.png" not in (whole := DIALECTS[kind].block(block)):
            assert sum(text.count(whole) for text in texts) >= 1
    assert len(set(references(board.posted()))) == len(texts)


@pytest.mark.parametrize("kind", ["discord", "xenforo"])
def test_an_opening_post_comes_in_whole_parts(new_table, board, kind):
    bridge = Bridge(new_table(), board)
    board.limit, board.is_staff = 900, False
    bridge.link(longest_post=900)
    board.next_write = [None, None, None, "slow"]
    bridge.drain()
    texts = [each.text for each in board.posted()]
    assert len(set(references(board.posted()))) == len(texts) > 3
    with read_game(bridge.table.site, bridge.table.id) as game:
        whole = DIALECTS["text"].render(phase_post(game, 1))
    words = set(re.findall(r"\w+", plain(board.posted())))
    assert set(re.findall(r"\w+", whole)) - words <= {"Map", "map", "png", "phases", "api", "v1"}
    for text in texts:
        assert text.count("```") % 2 == 0
        assert all(text.count(f"[{t}]") == text.count(f"[/{t}]") for t in ("table", "list", "b"))


def test_the_forum_is_left_alone_for_as_long_as_it_asks(linked, board):
    board.is_throttled = True
    linked.work()
    board.is_throttled, asked = False, len(board.requests)
    linked.work(500)
    assert len(board.requests) == asked
    linked.work(120)
    assert board.posted()


@every_forum
def test_the_test_names_each_missing_permission(war, board, kind):
    bridge = Bridge(war, board)
    board.may_reply = board.may_upload = False
    state = bridge.link()
    assert missing(state) == ["Reply in the thread", *["Upload the map"] * (kind != "smf")]
    bridge.work()
    assert not state["active"] and not board.posted()
    board.may_reply = True
    assert bridge.link()["active"]
    bridge.drain()
    assert re.search(r"http://testserver/\S+map\.png", plain(board.posted())), "a link instead"


@pytest.mark.parametrize(
    ("kind", "lack", "named"),
    [
        ("discourse", {"is_staff": False}, "Use private messages|Post as a moderator"),
        ("xenforo", {"scopes": ["thread:read"]}, "scope thread:write|scope user:read"),
        ("discord", {"sees_history": False}, "Read the"),
    ],
)
def test_the_test_knows_each_forums_own_permissions(war, board, lack, named):
    vars(board).update(lack)
    lacking = " ".join(missing(Bridge(war, board).link()))
    assert all(name in lacking for name in named.split("|"))


def test_the_test_notices_a_wrong_clock_and_a_wrong_kind_of_forum(war, board, clock):
    board.now = lambda: clock().replace(hour=1)
    assert missing(Bridge(war, board).link()) == ["The forum's clock agrees with ours"]
    board.answer = lambda request: type(board.error(200, ""))(200, "<html>Hello</html>")
    assert "Check the address" in Bridge(war, board).link()["errors"][0]


@pytest.mark.parametrize("kind", ["nodebb"])
def test_keys_are_encrypted_never_shown_and_never_sent_to_a_new_address(linked, board, site):
    moderator = linked.table.moderator
    with site.db.engine.connect() as connection:
        stored = "".join(connection.connection.driver_connection.iterdump())
    shown = moderator.page(linked.path) + moderator.get(linked.path).text
    for secret in (KEY, board.login["password"]):
        assert secret not in stored and secret not in shown
    assert "forum.test/topic" in stored
    assert linked.link(key="")["errors"] == []
    elsewhere = {"kind": "nodebb", "address": "https://other.test/topic/1"}
    assert "Key: this is missing" in moderator.put(linked.path, expect=422, **elsewhere).text
    assert linked.state()["active"]


@pytest.mark.parametrize(
    ("address", "fault"),
    [
        ("https://forum.test/latest", "looks like https://forum.example.org/t/"),
        ("https://forum.test/c/games/5", "That is a board"),
        ("https://forum.test/index.php?board=1.0", "seems to be on SMF"),
        ("forum.test/showthread.php?tid=3", "seems to be on MyBB"),
        ("http://10.0.0.1/t/war/1", "private network"),
        ("javascript://x/t/war/1", "full address"),
        ("", "missing"),
    ],
)
def test_a_bad_address_is_refused(war, address, fault):
    given = {"kind": "discourse", "address": address, "user": "bot", "key": "k"}
    assert fault in war.moderator.put(f"{war.path}/forum", expect=422, **given).text


def test_only_the_moderator_runs_the_link(linked):
    ana, path = linked.table.players[0], linked.path
    ana.put(path, expect=403, kind="phpbb")
    ana.post(f"{path}/test", expect=403)
    ana.post(f"{path}/members", expect=403, name="Zed")
    ana.post(f"{path}/paste", expect=403, text="")
    ana.post(f"{path}/confirm", expect=403, phase=1, serial=0, posts=[])
    ana.delete(f"{path}/members/1", expect=403)
    ana.delete(path, expect=403)
    linked.table.moderator.delete(path)
    linked.drain()
    assert linked.board.posted() == []


def test_an_edit_is_posted_at_once_with_a_map(bridge, monkeypatch):
    drawn = []
    monkeypatch.setattr(sender, "map_png", lambda *args: drawn.append(args) or b"\x89PNG")
    patch = {"territories": {"brasil": {"armies": 77}}}
    public, _ = bridge.answers("Ana", lambda: moderate(bridge.table, "edit", patch=patch))
    assert "→ 77" in public and "![Map]" in public and len(drawn) == 1
