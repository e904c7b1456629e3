"""Group conversations, members who leave theirs, and members whom no message reaches."""

import pytest

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ApiForum
from tests.features.forum.bridge import BOARDS, Bridge, plain
from tests.features.forum.standins.board import BOT, USERS
from tests.support.moderating import notices

ATTACK, SECRET = "attack 4 brasil > colombia", "Artillery"
with_groups = pytest.mark.parametrize("kind", ["discourse", "nodebb", "xenforo"])


def written_in(board, place):
    return [post.id for post in board.places[place] if post.author == BOT]


@with_groups
def test_a_message_in_a_group_is_no_order_and_its_author_is_told(bridge, board):
    bridge.whisper("Ana", ATTACK)
    saved, group = bridge.orders("Ana"), board.open("Ana")
    board.invite(group, "Bruno")
    public, told = bridge.answers("Ana", lambda: board.say("Ana", "Orders: none", group))
    assert saved and bridge.orders("Ana") == saved
    assert "others can read" in told and not public and not written_in(board, group)
    board.guests.clear()
    assert bridge.answers("Ana", lambda: None) == ("", "")
    assert bridge.orders("Ana") == saved


def test_talk_in_a_group_is_answered_once_and_orders_every_time(bridge, board):
    group = board.open("Ana")
    board.invite(group, "Bruno")
    texts = ("What a game", "Nice weather", ATTACK)
    told = [bridge.answers("Ana", lambda t=t: board.say("Ana", t, group))[1] for t in texts]
    assert [bool(each) for each in told] == [True, False, True]


@with_groups
def test_a_conversation_that_gains_a_third_person_is_replaced(bridge, board):
    old = board.conversation("Ana")
    before = written_in(board, old)
    board.invite(old, "Bruno")
    _, told = bridge.answers("Ana", lambda: board.say("Ana", ATTACK, old))
    assert not bridge.orders("Ana") and written_in(board, old) == before
    assert "Somebody else can read" in told and SECRET in told
    bridge.whisper("Ana", ATTACK)
    assert bridge.orders("Ana")


@with_groups
def test_a_waiting_secret_is_not_sent_to_someone_who_was_just_added(bridge, board):
    old = board.conversation("Ana")
    before, board.refuses_messages_to = written_in(board, old), {"Ana"}
    bridge.whisper("Ana", "status")
    board.invite(old, "Bruno")
    board.refuses_messages_to = set()
    bridge.drain()
    assert written_in(board, old) == before
    assert SECRET in plain(board.places[board.conversation("Ana")])


def test_a_group_of_users_counts_as_a_third_person(bridge, board):
    board.groups[board.conversation("Ana")] = [{"id": USERS["Ana"], "name": "staff"}]
    _, told = bridge.whisper("Ana", ATTACK)
    assert not bridge.orders("Ana") and "Somebody else can read" in told


@pytest.mark.parametrize("kind", ["discourse", "nodebb"])
def test_a_member_who_leaves_gets_a_new_conversation_unasked(bridge, board):
    old = board.conversation("Ana")
    board.say("Ana", ATTACK, old)
    board.left.add(old)
    bridge.work()
    assert bridge.orders("Ana")
    assert SECRET in plain(board.places[board.conversation("Ana")])
    board.left.add(quiet := board.conversation("Bruno"))
    bridge.work(601)
    assert board.conversation("Bruno") != quiet
    assert "new conversation" in plain(board.places[board.conversation("Bruno")])


@pytest.mark.parametrize("kind", ["xenforo"])
def test_where_leaving_is_hidden_the_bot_answers_where_the_member_last_wrote(bridge, board):
    board.left.add(old := board.conversation("Ana"))
    bridge.whisper("Ana", ATTACK)
    assert board.conversation("Ana") != old
    assert "Colombia" in plain(board.places[board.conversation("Ana")])


def test_a_forum_that_joins_every_conversation_causes_no_endless_new_ones(bridge, board):
    board.people_in = lambda place: [BOT, board.partners[int(place)], "Zed"]
    for _ in range(4):
        bridge.work(601)
    count = len(board.partners)
    bridge.work(601)
    assert len(board.partners) == count


@pytest.mark.parametrize("lacks", ["call", "permission"])
def test_without_a_list_of_participants_a_second_writer_shows_a_group(
    bridge, board, lacks, monkeypatch
):
    if lacks == "call":
        monkeypatch.setattr(API_FORUMS[board.kind], "participants", ApiForum.participants)
    board.shows_participants = False
    _, told = bridge.whisper("Ana", ATTACK)
    assert "Colombia" in told and (saved := bridge.orders("Ana"))
    board.say("Bruno", "Hello, both of you", old := board.conversation("Ana"))
    bridge.answers("Ana", lambda: board.say("Ana", "Orders: none", old))
    assert bridge.orders("Ana") == saved and board.conversation("Ana") != old


@pytest.mark.parametrize("kind", BOARDS)
def test_a_member_whom_no_message_reaches_gets_one_note_in_the_thread(bridge, board):
    before, board.refuses_messages_to = len(board.posted()), {"Ana"}
    for _ in range(2):
        board.whisper("Ana", f"Orders:\n{ATTACK}")
        for _ in range(8):
            bridge.work(400)
    [note] = board.posted()[before:]
    assert note.text.startswith(f"{board.mention('Ana')} I cannot send you private messages")
    board.refuses_messages_to = set()
    bridge.drain()
    assert "Colombia" in plain(board.posted("Ana")[-2:])


def test_a_wrong_key_is_not_blamed_on_the_member(bridge, board):
    board.whisper("Ana", ATTACK)
    board.next_write = ["lost"]
    bridge.work()
    key, board.key = board.key, "another"
    for _ in range(8):
        bridge.work(400)
    board.key = key
    bridge.drain()
    assert "cannot send" not in plain(board.posted()) and "Colombia" in plain(board.posted("Ana"))


def test_an_anonymous_game_names_no_member_in_a_note_or_a_report(new_table, board):
    bridge = Bridge(new_table(players=0, start=False, seats=2, anonymous=True), board)
    bridge.link()
    board.refuses_messages_to = {"Ana"}
    for name in ("Ana", "Bruno"):
        bridge.whisper(name, "join")
    for _ in range(8):
        bridge.work(400)
    public, told = plain(board.posted()), notices(bridge.table.moderator)
    assert "Awaited: " in public and "refuses the bot's private messages" in told
    assert "Ana" not in public + told and "Bruno" not in public


def test_nobody_joins_from_a_group_conversation(new_table, board):
    bridge = Bridge(new_table(players=0, start=False), board)
    bridge.link()
    board.invite(group := board.open("Zed"), "Davi")
    _, told = bridge.answers("Zed", lambda: board.say("Zed", "join", group))
    assert "others can read" in told and not bridge.table.read()["players"]
    assert not written_in(board, group)
