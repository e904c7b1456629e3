"""What Discord does unlike a forum."""

import pytest

from tests.features.forum.bridge import Bridge, plain
from tests.features.forum.standins.board import THREAD
from tests.features.forum.standins.discord import MENTION
from tests.features.forum.test_poll import ATTACK, ATTACKED, MOVE, MOVED


@pytest.fixture
def kind():
    return "discord"


@pytest.mark.parametrize("is_empty", [False, True])
def test_a_link_does_not_start_without_the_message_content_intent(war, board, is_empty):
    board.sees_content = False
    if is_empty:
        board.places[THREAD].clear()
    state = Bridge(war, board).link()
    assert not state["active"] and "Message Content intent" in state["errors"][0]


@pytest.mark.parametrize(
    ("lost", "named"), [("sees_content", "Message Content"), ("sees_history", "Message History")]
)
def test_posts_that_discord_hides_are_a_failed_read_and_change_no_orders(
    bridge, board, lost, named
):
    bridge.post("Ana", f"Orders:\n{ATTACK}")
    setattr(board, lost, False)
    board.say("Carla", f"{MENTION} this one is shown even without the intent")
    assert bridge.post("Bruno", "Orders: none\nready") == ("", "")
    assert bridge.orders("Ana") == [ATTACKED]
    assert named in bridge.state()["errors"][0]
    bridge.to_deadline()
    bridge.work()
    assert bridge.phase() == "day" and bridge.orders("Ana") == [ATTACKED]
    setattr(board, lost, True)
    bridge.work()
    assert "Colombia" in plain(board.posted()) and bridge.state()["errors"] == []


def test_one_blank_post_among_readable_ones_changes_no_orders(bridge, board):
    bridge.post("Ana", f"Orders:\n{ATTACK}")
    bridge.last.text = ""
    bridge.post("Ana", f"Add:\n{MOVE}")
    assert bridge.orders("Ana") == [ATTACKED, MOVED] and bridge.state()["errors"] == []


@pytest.mark.parametrize("channel_type", [15, 16])
def test_a_channel_that_holds_only_threads_is_refused(war, board, channel_type):
    board.channel_type = channel_type
    state = Bridge(war, board).link()
    assert not state["active"] and "one of its threads" in state["errors"][0]


def test_a_member_is_seated_by_a_nickname_that_fits_only_them(new_table, board):
    bridge = Bridge(new_table(players=0, start=False), board)
    moderator = bridge.table.moderator
    bridge.link()
    board.nicknames = {"Ana": "Ana Lúcia", "Carla": "The Queen", "Zed": "Bruno"}
    board.display_names = {"Davi": "The Queen", "Carla": "Cacá"}
    path = f"{bridge.path}/members"
    assert "Carla and Davi" in moderator.post(path, expect=422, name="the queen").text
    for name in ("Ana Lúcia", "Bruno", "Cacá"):
        moderator.post(path, name=name)
    assert [each["name"] for each in bridge.state()["members"]] == ["Ana", "Bruno", "Carla"]


def test_a_member_without_direct_messages_is_told_how_and_the_moderator_who(bridge, board):
    before, board.refuses_messages_to = len(board.posted()), {"Ana"}
    board.say("Ana", f"Orders:\n{ATTACK}")
    for _ in range(9):
        bridge.work()
    [note] = board.posted()[before:]
    assert note.text.startswith("<@11> ") and "switch on Direct Messages" in note.text
    assert bridge.state()["errors"][0].startswith("Ana has not received a message.")
    assert "Ana gets no private messages" in bridge.table.moderator.page("/notices")
