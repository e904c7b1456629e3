"""What the thread gets: the first post, reports, open orders and a moderator's changes."""

import re

import pytest

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ApiForum
from tests.features.forum.bridge import BOARDS, Bridge, plain
from tests.support.moderating import attend, moderate, notices

every_forum = pytest.mark.parametrize("kind", BOARDS)
HEX = re.compile(r"[0-9a-f]{64}")


def next_phase(bridge):
    bridge.to_deadline()
    for _ in range(2):
        bridge.work()


@every_forum
def test_the_first_post_is_kept_current_and_no_other_is_edited(bridge, board):
    first = board.posted()[0]
    picture = (first.image, re.findall(r"\S*map\S*png\S*", first.text))
    assert "Day 1" in first.text
    next_phase(bridge)
    text = plain([first])
    assert all(each in text for each in ("Night 1", "Deadline: Thu", "Standings", "Carla"))
    assert (first.image, re.findall(r"\S*map\S*png\S*", first.text)) != picture
    assert [post for post in board.posted() if post.edited_at] == [first]
    assert not HEX.search(text)
    moderate(bridge.table, "pause")
    bridge.work()
    assert "The game is paused" in first.text
    edited_at = first.edited_at
    bridge.work()
    assert first.edited_at == edited_at


def test_the_first_post_follows_the_sign_up_which_keeps_its_commitment(new_table, board):
    bridge = Bridge(new_table(players=0, start=False, seats=3, grace="2h", combat="pairs"), board)
    bridge.link()
    bridge.work()
    first, signup = board.posted()
    assert bridge.table.read()["commitment"] in signup.text
    assert all(each in signup.text for each in ("“join, ", "Grace period: 2h", "private message"))
    bridge.post("Zed", "join")
    assert "1 of 3 seats taken" in first.text and "Zed" in first.text
    assert signup.edited_at is None


def test_a_refused_edit_stops_nothing_and_the_moderator_is_told(bridge, board):
    board.may_edit = False
    for title in ("Night 1", "Day 2"):
        public, _ = bridge.answers("Ana", lambda: next_phase(bridge))
        assert title in public
    assert "cannot edit its first post" in notices(bridge.table.moderator)
    assert not bridge.state()["errors"]


def test_an_edit_that_must_wait_holds_up_no_report_and_is_made_later(bridge, board):
    def too_many_edits(post_id, text):
        raise board.too_fast(90_000)

    board.accept_edit = too_many_edits
    for title in ("Night 1", "Day 2"):
        moderate(bridge.table, "resolve")
        assert title in bridge.answers("Ana", lambda: None)[0]
    del board.accept_edit
    bridge.work(86_400)
    assert "Day 2" in board.posted()[0].text


def test_a_votes_change_is_posted(bridge):
    table = bridge.table

    def vote():
        for player in table.players:
            attend(table, player, "vote", vote="pause")

    assert "The vote has passed: Pause" in bridge.answers("Ana", vote)[0]


def test_an_adapter_that_cannot_edit_makes_no_post_that_would_go_stale(war, board, monkeypatch):
    monkeypatch.setattr(API_FORUMS[board.kind], "edit", ApiForum.edit)
    bridge = Bridge(war, board)
    bridge.link()
    next_phase(bridge)
    text = plain(board.posted())
    assert "Night 1" in text and "House rules" in text and "kept up to date" not in text


@every_forum
def test_a_report_opens_with_the_news_and_ends_with_one_small_line(bridge, board):
    bridge.whisper("Ana", "attack 4 brasil > colombia")
    before = len(board.posted())
    next_phase(bridge)
    posts = board.posted()[before:]
    lead = plain(posts[:1]).split("\n\n")[1:5]
    assert lead[0].startswith("Day 1 is over.") and "Under attack: Bruno" in lead[0]
    assert board.mention("Bruno") in lead[1] and "Deadline: " in lead[2]
    assert "private message" in lead[3] and "in battle 1”" in lead[3]
    [line] = [line for line in plain(posts).splitlines() if HEX.search(line)]
    assert posts[-1].text.endswith(line[-30:]) and re.search(r" · WP\w{10}P\d", line)


def test_a_players_extension_is_told_privately_and_a_moderators_in_the_thread(bridge):
    table = bridge.table
    public, told = bridge.answers("Bruno", lambda: attend(table, table.players[0], "extend"))
    assert not public and "Ana" in told
    public, _ = bridge.answers("Bruno", lambda: moderate(table, "extend", by="2h"))
    assert "extended by 2h" in public and "Deadline: " in public


@pytest.fixture
def open_war(new_table, board):
    table = new_table(orders="open")
    lands = {"brasil": ("Ana", 6), "mexico": ("Bruno", 1), "australia": ("Carla", 1)}
    table.arrange(
        territories={k: {"owner": o, "armies": n, "capital": True} for k, (o, n) in lands.items()}
        | {"colombia": {"owner": "Bruno", "armies": 3}},
        seats={
            "Ana": {"objective": "destroy Carla", "cards": ["atomic-bomb"], "war_points": 5},
            "Bruno": {"objective": "territories 24"},
            "Carla": {"objective": "continents asia africa"},
        },
    )
    bridge = Bridge(table, board)
    bridge.link()
    bridge.link_players()
    return bridge


def test_open_orders_reach_the_thread_as_they_are_given_changed_and_withdrawn(open_war, board):
    bridge, table = open_war, open_war.table
    text = "Orders:\nattack 4 brasil > colombia\nbuy trenches\nally Carla\nattack 9 peru > china"
    public, told = bridge.answers("Bruno", lambda: board.whisper("Ana", text))
    assert "Ana orders" in public and "Colombia" in public and "Deadline" in public
    assert not re.search("Trenches|Carla|China", public)
    assert "against you" in told and "Colombia" in told
    assert "against you" not in plain(board.posted("Carla"))
    assert bridge.whisper("Ana", "Add:\nbuy artillery")[0] == ""

    def on_site(text):
        return bridge.answers("Bruno", lambda: table.order(table.players[0], text))

    public, told = on_site("attack 3 brasil > colombia")
    assert re.search(r"Ana orders.*3.*Ana withdraws.*4", public, re.DOTALL)
    public, told = on_site("")
    assert "Ana withdraws" in public and "Ana orders" not in public and "withdrawn" in told
    public, told = on_site("play atomic-bomb colombia")
    assert "Atomic Bomb" in public and "Atomic Bomb" in told
    assert "Atomic Bomb" in notices(table.players[1])
    public, _ = bridge.answers("Bruno", lambda: next_phase(bridge))
    assert "withdraws" not in public


def test_sealed_orders_stay_out_of_the_thread(bridge, board):
    public, told = bridge.answers(
        "Bruno", lambda: board.whisper("Ana", "attack 4 brasil > colombia")
    )
    assert (public, told) == ("", "")
