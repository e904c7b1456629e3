"""What only the phpBB bot meets."""

from datetime import timedelta

import pytest

from tests.features.forum.bridge import plain

ATTACK, MOVE = "attack 1 Brazil > Colombia", "move 1 Argentina > Brazil"
MOVED = "move argentina brasil 1"


@pytest.fixture
def kind():
    return "phpbb"


def retest(bridge):
    return bridge.table.moderator.post(f"{bridge.path}/test").json()


@pytest.mark.parametrize(("limit", "refusals"), [(15, 1), (45, 3)])
def test_a_flood_limit_that_names_no_time_is_learnt(bridge, board, limit, refusals):
    board.is_staff, board.flood_seconds, before = False, limit, len(board.mail(sent=True))
    # What it has learnt as a moderator is forgotten after an hour.
    bridge.work(3700)
    for name in ("Ana", "Bruno", "Carla"):
        board.whisper(name, "status")
    bridge.work()
    bridge.drain()
    assert (len(board.mail(sent=True)) - before, board.too_fast_tries) == (3, refusals)
    assert not bridge.state()["errors"]


@pytest.mark.parametrize(
    ("date_format", "hours", "is_private"),
    [("%a %b %d, %Y %I:%M %p", -5, True), ("%Y年%m月%d日 %H:%M", 9, False)],
)
@pytest.mark.parametrize("is_late", [False, True])
def test_an_unread_edit_counts_by_its_printed_time(
    bridge, board, date_format, hours, is_private, is_late
):
    board.date_format, board.zone = date_format, timedelta(hours=hours)
    bridge.to_deadline(-600)
    post = (board.whisper if is_private else board.say)("Ana", f"Orders:\n{MOVE}")
    board.say("Zed", "Any moment now")
    bridge.to_deadline(120 if is_late else -120)
    board.edit(post, f"Orders:\n{ATTACK}")
    bridge.to_deadline(300)
    _, told = bridge.answers("Ana", bridge.work)
    assert ("I attack Colombia" in told) != is_late


def test_a_phase_waits_for_the_orders_that_a_full_inbox_holds_back(bridge, board):
    board.mailbox_size = 3
    for text in ("status", "help", MOVE):
        bridge.whisper("Ana", text)
    bridge.to_deadline(-900)
    board.whisper("Ana", ATTACK)
    bridge.to_deadline()
    before = len(board.posted("Ana"))
    bridge.work()
    assert board.held and bridge.phase() == "day"
    for _ in range(3):
        bridge.work()
    assert "I attack Colombia" in plain(board.posted("Ana")[before:])
    assert "Day 1 is over" in plain(board.posted())


def test_a_message_with_a_lost_answer_is_found_after_its_recipient_has_fetched_it(bridge, board):
    before, board.next_write = len(board.posted("Ana")), ["slow"]
    bridge.whisper("Ana", MOVE)
    board.filed |= {post.id for post in board.posted("Ana")}
    bridge.drain()
    assert len(board.posted("Ana")) == before + 1


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [("sees_profiles", False, "view profiles"), ("is_new_member", True, "newly registered")],
)
def test_a_missing_right_is_named_and_loses_no_order(bridge, board, setting, value, advice):
    setattr(board, setting, value)
    bridge.whisper("Ana", MOVE)
    assert advice in str(bridge.state()["errors"]) and advice in str(retest(bridge)["errors"])
    setattr(board, setting, not value)
    bridge.work(900)
    assert bridge.orders("Ana") == [MOVED]
