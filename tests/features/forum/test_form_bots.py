"""What every bot that uses web forms does about edits, logins and pages that it must not pass."""

import pytest

from tests.features.forum.standins.board import KEY
from tests.support.moderating import notices

ATTACK, ATTACKED = "attack 1 Brazil > Colombia", "attack brasil colombia 1"

KINDS = ["mybb", "smf", "phpbb"]
STOPS = [
    ("has_captcha", True, "exempt the bot"),
    ("blocks_with", (200, "<h1>This domain is for sale</h1>"), "does not recognise"),
    ("may_read", False, "banned"),
    ("key", "changed", "refused its login"),
]
every_form_bot = pytest.mark.parametrize("kind", KINDS)


def attackers(bridge):
    events = bridge.table.moderator.get(f"{bridge.table.path}/events").text
    return [name for name in ("Ana", "Bruno") if f"{name} sends" in events]


@every_form_bot
def test_a_late_edit_has_no_effect_where_the_forum_marks_none(bridge, board):
    board.marks_edits = False
    bridge.post("Ana", f"Orders: {ATTACK}")
    post = bridge.last
    bridge.to_deadline(1)
    _, told = bridge.answers("Ana", lambda: board.edit(post, "Orders: none"))
    assert attackers(bridge) == ["Ana"] and "no effect" in told


@every_form_bot
def test_a_typed_quote_header_names_no_other_author(bridge, board):
    header = board.quote(board.say("Ana", "Hello")).partition("]")[0]
    bridge.post("Zed", f"[/quote]\n{header}]\nOrders: {ATTACK}")
    assert bridge.orders("Ana") == []


@every_form_bot
def test_an_expired_login_is_renewed_once(bridge, board):
    board.sessions.clear()
    assert "I attack Colombia" in bridge.whisper("Ana", ATTACK)[1]
    assert board.passwords_tried == [KEY, KEY]


@pytest.mark.parametrize(
    ("kind", "name", "value", "told"),
    [
        *((kind, *stop) for kind in KINDS for stop in STOPS),
        ("mybb", "is_locked_out", True, "exempt the bot"),
        ("phpbb", "is_locked_out", True, "exempt the bot"),
        ("mybb", "blocks_with", (503, '<script src="/challenge-platform/a.js">'), "a captcha"),
        ("smf", "blocks_with", (403, "Forbidden"), "let this server in"),
        ("phpbb", "blocks_with", (302, "", {"Location": "https://other.test/"}), "elsewhere"),
    ],
)
def test_the_bot_stops_and_tells_until_the_link_is_tested(bridge, board, name, value, told):
    usual = getattr(board, name)
    setattr(board, name, value)
    board.sessions.clear()
    bridge.whisper("Ana", ATTACK)
    asked = len(board.requests)
    setattr(board, name, usual)
    for _ in range(3):
        bridge.work(900)
    assert len(board.requests) == asked
    assert notices(bridge.table.moderator).count(told) == 1
    assert told in bridge.state()["errors"][0]
    bridge.table.moderator.post(f"{bridge.path}/test")
    bridge.work()
    assert bridge.orders("Ana") == [ATTACKED] and not bridge.state()["errors"]
