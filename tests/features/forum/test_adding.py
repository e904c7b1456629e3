"""How a member's messages, their edits and their deletions add up to orders."""

from copy import deepcopy
from hashlib import sha256

import pytest
from sqlalchemy import select

from app.features.forum.adapters import API_FORUMS
from app.features.forum.commands import Ask
from app.features.forum.incoming import history
from app.features.forum.models import Member, ProcessedPost
from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import BOARDS, SOME_BOARDS
from tests.features.forum.members_only import POSITION, forum_game

ATTACK, MOVE, BUY = "attack 3 Brazil > Colombia", "move 1 Argentina > Brazil", "buy trenches"
ATTACKED, MOVED = "attack brasil colombia 3", "move argentina brasil 1"
LOST = "No longer among your orders"


def send(bridge, *texts):
    posts = [bridge.board.whisper("Ana", text) for text in texts]
    bridge.work()
    return posts


def edit(bridge, post, text):
    return bridge.answers("Ana", lambda: bridge.board.edit(post, text))[1]


def delete(bridge, post):
    bridge.work(600)
    bridge.board.delete(post)
    return bridge.answers("Ana", lambda: bridge.table.site.now.advance(seconds=600))[1]


def save_on_site(bridge, text):
    bridge.table.order(bridge.table.players[0], text)
    bridge.table.site.now.advance(seconds=1)


@pytest.mark.parametrize("kind", SOME_BOARDS)
def test_one_line_a_message_adds_up_and_the_marker_replaces_all(bridge):
    send(bridge, ATTACK, "I buy Trenches")
    public, told = bridge.whisper("Ana", MOVE)
    assert bridge.orders("Ana") == [ATTACKED, BUY, MOVED] and public == ""
    assert "I attack Colombia from Brazil with 3 armies" in told and "I buy Trenches" in told
    assert "rule has changed" not in told
    _, told = bridge.whisper("Ana", f"Orders:\n{MOVE}")
    assert bridge.orders("Ana") == [MOVED]
    assert "I buy Trenches" in told.partition(LOST)[2].partition("Your orders")[0]


def test_the_same_source_and_target_amend_an_order(bridge):
    send(bridge, ATTACK, BUY)
    for text, armies in [
        ("I attack Colombia from Brazil with everything", 8),
        ("Ataco a Colômbia com 7", 7),
        ("attack 2 brasil > colombia", 2),
        ("attack 99 brasil > colombia", 2),
        ("Change the attack on Colombia to 99", 2),
    ]:
        _, told = bridge.whisper("Ana", text)
        assert bridge.orders("Ana") == [f"attack brasil colombia {armies}", BUY], text
        assert ("Refused" in told) == ("99" in text)


def test_a_new_order_that_would_cost_an_earlier_one_is_refused(bridge):
    send(bridge, ATTACK, "attack 5 Brazil > Peru")
    _, told = bridge.whisper("Ana", "attack 4 Brazil > Colombia")
    assert bridge.orders("Ana") == [ATTACKED, "attack brasil peru 5"] and "Refused" in told


def test_an_order_that_the_rules_drop_is_named_and_keeps_the_phase_open(rich):
    send(rich, "deploy Brazil", "attack 8 Brazil > Colombia\nready")
    _, told = rich.whisper("Ana", "deploy Argentina")
    assert rich.orders("Ana") == ["deploy argentina"] and not rich.seat("Ana").ready
    assert "“I attack Colombia from Brazil with 8 armies”: " in told.partition(LOST)[2]


@pytest.fixture
def rich(bridge, board, kind, once):
    def make():
        lands = {"brasil": "Ana", "argentina": "Ana", "colombia": "Bruno", "australia": "Carla"}
        held = {k: {"owner": who, "armies": 5, "capital": True} for k, who in lands.items()}
        bridge.table.arrange(territories=held, seats={"Ana": {"war_points": 20}})
        bridge.work()
        return vars(board)

    vars(board).update(once(("rich", kind), make))
    return bridge


@pytest.mark.parametrize(
    "text",
    [f"{BUY}\n{ATTACK}\n{BUY}", f"I buy 2 Trenches\n{ATTACK}", f"{BUY}\nbuy another Trenches"],
)
def test_resending_a_list_buys_nothing_twice(rich, text):
    send(rich, text)
    saved = rich.orders("Ana")
    _, told = rich.whisper("Ana", text)
    assert rich.orders("Ana") == saved and saved.count(BUY) == 2
    assert "already saved" in told and "Refused" not in told


def test_a_purchase_that_is_sent_again_is_not_refused_for_its_price(bridge):
    send(bridge, "I buy Trenches\nready")
    _, told = bridge.whisper("Ana", "I buy Trenches")
    assert bridge.orders("Ana") == [BUY] and bridge.seat("Ana").ready and "Refused" not in told


@pytest.mark.parametrize(
    "text",
    [
        "I buy another Trenches",
        "compro mais uma trincheira",
        "compro otra trinchera",
        "compro un'altra trincea",
        "Compro una trinchera más",
        "compro una trincea in più",
        "una trincea in più",
        "another trench",
    ],
)
def test_another_adds_one_more(rich, text):
    send(rich, BUY, BUY, text)
    assert rich.orders("Ana") == [BUY, BUY]


def test_thanks_and_chatter_change_nothing_and_are_answered(bridge):
    send(bridge, f"{ATTACK}\nready")
    for text in ["valeu!", "ok :+1:", "sim", "que azar, tirei 1 e 2", "I won't attack Peru"]:
        _, told = bridge.whisper("Ana", text)
        assert bridge.orders("Ana") == [ATTACKED] and bridge.seat("Ana").ready, text
        assert "nothing has changed" in told and "I attack Colombia" in told, text
        assert ("A negation" in told) == ("Peru" in text)
    bridge.whisper("Ana", "attack 3 Brazil > Atlantis")
    assert not bridge.seat("Ana").ready
    bridge.whisper("Ana", "Valeu!\nPronto")
    assert bridge.seat("Ana").ready


def test_ready_may_end_a_sentence(bridge):
    send(bridge, "Compro trincheiras, pronto!")
    assert bridge.orders("Ana") == [BUY] and bridge.seat("Ana").ready


def test_standing_orders_add_up_too(bridge):
    send(bridge, "if attacking use artillery", f"{BUY}\nStanding orders:\nif attacked use trenches")
    assert bridge.orders("Ana") == [BUY]
    _, told = bridge.whisper("Ana", "if attacking use artillery")
    assert told.partition("Standing orders")[2].count("Artillery") == 1


@pytest.mark.parametrize("kind", [k for k in BOARDS if not API_FORUMS[k].keeps_messages])
def test_editing_or_deleting_an_earlier_message_changes_only_what_it_gave(bridge):
    first, second, _ = send(bridge, ATTACK, MOVE, f"{BUY}\nready")
    bridge.work(600)
    bridge.board.edit(first, "attack 2 Brazil > Peru")
    bridge.work(600)
    assert bridge.orders("Ana") == ["attack brasil peru 2", MOVED, BUY]
    told = delete(bridge, second)
    assert bridge.orders("Ana") == ["attack brasil peru 2", BUY] and bridge.seat("Ana").ready
    assert "I move 1 army" in told.partition(LOST)[2]


def test_deleting_a_message_brings_back_what_it_replaced(bridge):
    _, amending, replacing = send(
        bridge, f"{ATTACK}\n{BUY}", "attack 1 Brazil > Colombia", f"Orders: {MOVE}\nready"
    )
    delete(bridge, replacing)
    assert bridge.orders("Ana") == ["attack brasil colombia 1", BUY]
    assert not bridge.seat("Ana").ready
    delete(bridge, amending)
    assert bridge.orders("Ana") == [ATTACKED, BUY]


def test_later_messages_keep_the_meaning_that_was_acknowledged(bridge):
    first, *_ = send(bridge, ATTACK, BUY, MOVE, "cancel my last order", ATTACK)
    delete(bridge, first)
    assert bridge.orders("Ana") == [BUY, ATTACKED]


def test_an_edit_cannot_cost_a_later_order_and_a_bad_one_loses_nothing(bridge):
    first, _ = send(bridge, ATTACK, "attack 5 Brazil > Peru")
    assert "gave later" in edit(bridge, first, "attack 4 Brazil > Colombia")
    assert "Refused" in edit(bridge, first, "attack 3 Brazil > Atlantis")
    assert bridge.orders("Ana") == [ATTACKED, "attack brasil peru 5"]
    assert LOST in edit(bridge, first, "Never mind, sorry")
    assert bridge.orders("Ana") == ["attack brasil peru 5"]


def test_an_edit_that_a_later_message_overrides_is_said_to_be(bridge):
    first, _ = send(bridge, ATTACK, f"Orders: {MOVE}")
    assert "I buy Trenches" in edit(bridge, first, BUY).partition("send it again")[2]
    assert bridge.orders("Ana") == [MOVED]


@pytest.mark.both_databases
def test_orders_saved_on_the_site_stay_beside_edits_and_deletions(bridge):
    save_on_site(bridge, BUY)
    [post] = send(bridge, ATTACK)
    save_on_site(bridge, f"{MOVE}; {BUY}; {ATTACK}")
    edit(bridge, post, "attack 2 Brazil > Colombia")
    assert bridge.orders("Ana") == [MOVED, BUY, "attack brasil colombia 2"]
    delete(bridge, post)
    assert bridge.orders("Ana") == [MOVED, BUY]


def test_what_was_changed_on_the_site_outlives_the_message(bridge):
    [post] = send(bridge, f"{ATTACK}\n{BUY}")
    save_on_site(bridge, "attack 1 Brazil > Colombia")
    edit(bridge, post, f"{ATTACK}\n{BUY}\n{MOVE}")
    assert bridge.orders("Ana") == ["attack brasil colombia 1", MOVED]
    delete(bridge, post)
    assert bridge.orders("Ana") == ["attack brasil colombia 1"]


def test_a_restored_post_gives_its_orders_again(bridge, board):
    [post] = send(bridge, ATTACK)
    [place] = [posts for posts in board.places.values() if post in posts]
    at = place.index(post)
    delete(bridge, post)
    place.insert(at, post)
    bridge.work(600)
    assert bridge.orders("Ana") == [ATTACKED]


def test_a_message_too_far_back_to_change_says_so(bridge, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 2)
    first, second, _ = send(bridge, ATTACK, MOVE, BUY)
    assert "can no longer be changed" in edit(bridge, first, "attack 1 Brazil > Peru")
    assert "can no longer be changed" in delete(bridge, second)
    assert bridge.orders("Ana") == [ATTACKED, MOVED, BUY]


def test_a_running_game_switches_and_its_old_posts_are_not_handled_again(bridge):
    """The rows are put as version 1 wrote them. It refused the line with the emoji."""
    post, _ = send(bridge, ATTACK, f"{MOVE} :smile:")
    save_on_site(bridge, ATTACK)
    with lock_game(bridge.table.site, bridge.table.id) as game:
        member = game.session.get(Member, game.seats[0].id)
        member.history, member.knows_messages_add = None, False
        query = select(ProcessedPost).where(ProcessedPost.place != "")
        old, refused = game.session.scalars(query.order_by(ProcessedPost.post_id))
        old.digest = sha256(repr(Ask([ATTACK])).encode()).hexdigest()
        refused.digest, refused.undo = sha256(b"Ask with an emoji").hexdigest(), None
        empty = {"sealed": [], "standing": []}
        old.undo = {"before": empty, "after": {**empty, "sealed": game.seats[0].orders}}
    assert bridge.answers("Ana", lambda: bridge.work(600)) == ("", "")
    assert "A rule has changed" in bridge.whisper("Ana", BUY)[1]
    assert bridge.orders("Ana") == [ATTACKED, BUY]
    assert "A rule has changed" not in delete(bridge, post)
    assert bridge.orders("Ana") == [BUY]


def test_deleting_a_message_does_not_withdraw_an_event_that_was_played_openly(new_table, board):
    position = deepcopy(POSITION)
    position["seats"]["Ana"]["cards"] = ["atomic-bomb"]
    bridge = forum_game(new_table, board, position=position, orders="open")
    [post] = send(bridge, f"play atomic-bomb colombia\n{ATTACK}")
    assert "cannot be withdrawn" in delete(bridge, post)
    assert bridge.orders("Ana") == ["play atomic-bomb colombia"]


@pytest.mark.parametrize("title", ["The War: ", "in the war ", "Na The War, "])
def test_the_games_title_may_stand_before_an_order(bridge, title):
    bridge.whisper("Ana", "buy trenches")
    bridge.whisper("Ana", f"{title}attack Colombia from Brazil with 2")
    assert bridge.orders("Ana") == ["buy trenches", "attack brasil colombia 2"]
    bridge.whisper("Ana", f"{title}cancel my orders")
    assert bridge.orders("Ana") == []
