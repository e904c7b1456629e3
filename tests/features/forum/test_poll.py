"""Orders by post and by private message."""

import pytest

from app.features.attendance.vacancies import resign
from app.i18n import msg
from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import BOARDS, Bridge, plain
from tests.support.people import seat_table

every_forum = pytest.mark.parametrize("kind", BOARDS)
ATTACK, MOVE = "attack 1 Brazil > Colombia", "move 1 Argentina > Brazil"
ATTACKED, MOVED = "attack brasil colombia 1", "move argentina brasil 1"
SENTENCE = "I attack Colombia from Brazil with 1 army"


@pytest.mark.parametrize("kind", ["xenforo", "nodebb"])
def test_a_player_is_told_what_was_understood_and_what_was_not(bridge):
    lines = f"- {ATTACK}\n- attack 1 Brazil > Atlantis\n- move 99 Argentina > Brazil"
    text = f"Here goes!\n\n**Orders:**\n{lines}\n\nGood luck, all."
    public, private = bridge.post("Ana", text)
    assert bridge.orders("Ana") == [ATTACKED]
    assert public == ""
    refused, _, saved = private.partition("Your orders")
    assert "Atlantis" in refused and "move 9" in refused and SENTENCE in saved
    assert "luck" not in public + private
    assert bridge.answers("Ana", lambda: None) == ("", ""), "a post is answered once"


@every_forum
def test_private_orders_need_no_marker_and_are_answered_privately(bridge):
    assert "Artillery" in plain(bridge.board.posted("Ana"))
    assert "Destroy Carla" not in plain(bridge.board.posted() + bridge.board.posted("Bruno"))
    public, private = bridge.whisper("Ana", ATTACK)
    assert public == "" and SENTENCE in private
    bridge.whisper("Ana", f"add {MOVE}\nready", anew=True)
    assert bridge.orders("Ana") == [ATTACKED, MOVED] and bridge.seat("Ana").ready
    assert "Your objective" in bridge.whisper("Ana", "status")[1]


def test_quoted_orders_and_those_of_strangers_are_ignored(bridge, board):
    theirs = board.say("Zed", f"Orders:\n{ATTACK}\nready")
    assert bridge.post("Ana", board.quote(theirs) + "I wish!") == ("", "")
    assert bridge.post("Ana", f"I might {ATTACK}.\nAre my orders: secret?") == ("", "")
    assert bridge.seat("Ana").orders is None and "no seat" in plain(board.posted("Zed"))
    bridge.post("Ana", f"{board.quote(theirs)}Orders:\n{MOVE}")
    assert bridge.orders("Ana") == [MOVED] and not bridge.seat("Ana").ready


def test_a_name_that_fits_two_territories_is_refused_with_both(bridge):
    _, private = bridge.post("Ana", "Orders: attack 1 Brazil > Al")
    assert "Alaska" in private and "Algeria" in private
    assert bridge.seat("Ana").orders is None


def test_a_later_post_replaces_unless_it_adds(bridge):
    for text, orders, ready in [
        (f"Orders: {ATTACK}", [ATTACKED], False),
        (f"Orders for Day 1:\n{MOVE}", [MOVED], False),
        (f"Add:\n{ATTACK}", [MOVED, ATTACKED], False),
        ("Add me to your list of enemies", [MOVED, ATTACKED], False),
        ("Ready!", [MOVED, ATTACKED], True),
        ("Orders: atack Mars\nready", [MOVED, ATTACKED], False),
        ("Orders: if attacking use trenches; ready", [MOVED, ATTACKED], False),
        ("Orders: none\nready", [], True),
        ("not ready", [], False),
    ]:
        bridge.post("Ana", text)
        assert (bridge.orders("Ana"), bridge.seat("Ana").ready) == (orders, ready), text
    assert bridge.seat("Ana").acted


def test_the_thread_is_told_nothing_of_what_the_rules_accept(bridge):
    bridge.whisper("Ana", MOVE)
    text = "Add:\nif attacking use artillery\nbuy trenches\nmove 3 Argentina > Brazil"
    (ana, to_ana), (bruno, to_bruno) = bridge.post("Ana", text), bridge.post("Bruno", text)
    assert ana == bruno == ""
    assert "buy Trenches" in to_ana and "“buy trenches”" in to_bruno
    assert "Standing orders" in to_ana
    assert "Standing orders" not in bridge.whisper("Ana", "Standing orders: none")[1]


def test_a_post_made_before_the_deadline_and_fetched_after_counts(bridge, board):
    bridge.to_deadline(-1)
    board.say("Ana", f"Orders:\n{ATTACK}")
    bridge.to_deadline(1)
    board.whisper("Bruno", "attack 2 Colombia > Brazil")
    bridge.work()
    assert bridge.phase() == "night"
    events = bridge.table.moderator.get(f"{bridge.table.path}/events").json()
    said = " ".join(event["text"] for event in events)
    assert "Ana sends" in said and "Bruno sends" not in said
    assert "Too late" in plain(board.posted("Bruno"))


def test_an_edit_counts_before_the_deadline_and_not_after(bridge, board):
    bridge.post("Ana", f"Orders: {MOVE}")
    bridge.post("Ana", "Add: attack 2 Brazil > Colombia")
    post = bridge.last
    assert bridge.answers("Ana", lambda: board.edit(post, post.text + "\n\nEdit: hi")) == ("", "")
    bridge.answers("Ana", lambda: board.edit(post, f"Add: {ATTACK}"))
    assert bridge.orders("Ana") == [MOVED, ATTACKED]
    bridge.whisper("Bruno", "attack 1 Colombia > Brazil")
    message = bridge.last
    bridge.to_deadline(1)
    board.edit(post, "Orders: none")
    board.edit(message, "none")
    bridge.work()
    assert bridge.phase() == "night"
    events = bridge.table.moderator.get(f"{bridge.table.path}/events").text
    assert "Ana sends" in events and "Bruno sends" in events
    assert "An edit after the deadline has no effect" in plain(board.posted("Ana"))


def test_a_post_first_seen_after_a_late_edit_cannot_count(bridge, board):
    bridge.to_deadline(-5)
    post = board.say("Ana", "Thinking")
    bridge.to_deadline(5)
    public, private = bridge.answers("Ana", lambda: board.edit(post, f"Orders: {ATTACK}"))
    assert "edited after the deadline" in private and "Ana sends" not in public


def test_a_deleted_post_takes_its_orders_back_even_from_an_earlier_page(bridge, board):
    bridge.post("Ana", f"Orders: {MOVE}")
    bridge.post("Ana", f"Orders: {ATTACK}")
    second = bridge.last
    bridge.work(3600)
    for _ in range(45):
        board.say("Zed", "Bump")
    board.delete(second)
    bridge.work(3600)
    assert bridge.orders("Ana") == [MOVED]
    assert "Your post is gone" in plain(board.posted("Ana"))


def test_a_post_fetched_late_does_not_undo_newer_orders_from_the_site(bridge, board):
    board.say("Ana", f"Orders: {ATTACK}")
    board.is_down = True
    bridge.work()
    bridge.table.order(bridge.table.players[0], MOVE)
    board.is_down = False
    bridge.work(600)
    assert bridge.orders("Ana") == [MOVED]
    assert "newer orders" in plain(board.posted("Ana"))


@pytest.mark.both_databases
def test_the_phase_waits_for_a_forum_that_is_down(bridge, board):
    board.say("Ana", f"Orders: {ATTACK}")
    board.is_down = True
    bridge.to_deadline()
    for _ in range(3):
        bridge.work(500)
    assert bridge.phase() == "day" and bridge.state()["waits_until"]
    assert bridge.log().count("The forum cannot be read") == 1
    notices = bridge.table.moderator.get("/notices").text
    assert "The forum cannot be read" in notices
    board.is_down = False
    bridge.work()
    assert bridge.phase() == "night"


def test_the_wait_is_bounded_and_the_player_is_told(bridge, board):
    board.say("Ana", f"Orders: {ATTACK}")
    board.is_down = True
    bridge.to_deadline()
    number = bridge.table.read()["phase"]["id"]
    bridge.work(0)
    bridge.work(719 * 60)
    assert bridge.table.read()["phase"]["id"] == number
    bridge.work(60)
    assert bridge.table.read()["phase"]["id"] == number + 1
    board.is_down = False
    bridge.work(900)
    bridge.drain()
    assert "closed without a last read" in plain(board.posted())
    assert "Too late" in plain(board.posted("Ana")) and bridge.orders("Ana") == []


def test_an_early_end_reads_the_thread_once_more(bridge, board):
    table = bridge.table
    for player in table.players[:2]:
        table.order(player, ready=True)
    table.site.now.advance(seconds=1)
    board.say("Ana", "not ready")
    table.order(table.players[2], ready=True)
    bridge.work(0)
    assert bridge.phase() == "day" and not bridge.seat("Ana").ready
    bridge.post("Ana", f"Orders: {ATTACK}\nready")
    bridge.work(2)
    assert bridge.phase() == "night"


def test_offers_and_the_moderators_actions_reach_a_player_who_never_opens_the_site(bridge):
    _, told = bridge.answers("Bruno", lambda: bridge.board.whisper("Ana", "ally Bruno"))
    assert "Ana: “I ally with Bruno”" in told
    assert "ally Bruno" not in plain(bridge.board.posted() + bridge.board.posted("Carla"))
    with lock_game(bridge.table.site, bridge.table.id) as game:
        game.log("extend", msg("The game is paused."), by="Mod", reason="@everyone Holiday")
    bridge.work()
    assert "@\u200beveryone Holiday" in bridge.board.posted()[-1].text


def test_a_seat_that_changes_hands_stops_messaging_its_old_player(bridge, board, person):
    newcomer = person("Davi")
    with lock_game(bridge.table.site, bridge.table.id) as game:
        game.seats[0].account_id = newcomer.id
    assert "You have no seat" in bridge.whisper("Ana", ATTACK)[1]
    told = len(board.posted("Ana"))
    bridge.to_deadline()
    bridge.work()
    assert bridge.orders("Ana") == [] and len(board.posted("Ana")) == told


def test_a_forum_member_replaces_a_player_who_has_left(bridge, board):
    with lock_game(bridge.table.site, bridge.table.id) as game:
        resign(game, game.seats[0])
    bridge.to_deadline(-300)
    bridge.table.moderator.post(f"{bridge.path}/members", name="Davi", seat=0)
    assert "You have no seat" in bridge.whisper("Ana", MOVE)[1]
    assert "Destroy Carla" in plain(board.posted("Davi"))
    bridge.work(3600)
    bridge.whisper("Davi", ATTACK)
    assert bridge.orders("Davi") == [ATTACKED] and not bridge.seat("Davi").bot


def test_a_post_approved_late_is_found_by_the_last_read(bridge, board):
    held = board.say("Ana", f"Orders: {ATTACK}")
    board.delete(held)
    for _ in range(45):
        board.say("Zed", "Bump")
    bridge.to_deadline(-600)
    bridge.work(0)
    board.places[123].insert(held.number - 1, held)
    bridge.to_deadline()
    bridge.work(0)
    assert bridge.phase() == "night"


def test_a_first_code_and_its_orders_count_if_posted_just_before_the_deadline(war, board):
    bridge = Bridge(war, board)
    bridge.link()
    [member] = war.players[0].post(f"{bridge.path}/me").json()["members"]
    bridge.to_deadline(-10)
    bridge.work(0)
    board.say("Ana", member["code"])
    board.say("Ana", f"Orders:\n{ATTACK}")
    bridge.to_deadline()
    bridge.work(0)
    assert bridge.phase() == "night"
    assert "Ana sends" in war.moderator.get(f"{war.path}/events").text


def test_a_code_links_one_name_and_a_rival_cannot_take_it(war, board):
    bridge, ana = Bridge(war, board), war.players[0]
    bridge.link()
    early = board.say("Zed", "First!")
    code = ana.post(f"{bridge.path}/me").json()["members"][0]["code"]
    assert code not in war.moderator.get(bridge.path).text + war.moderator.page(bridge.path)
    war.site.now.advance(seconds=5)
    board.say("Ana", code)
    board.edit(early, code)
    board.say("Davi", code)
    bridge.work()
    assert [member["name"] for member in bridge.state()["members"]] == ["Ana"]
    war.moderator.post(f"{bridge.path}/members", expect=409, name="Zed", seat=1)


def test_a_player_who_takes_no_messages_holds_up_nobody(war, board):
    bridge = Bridge(war, board)
    board.refuses_messages_to = {"Ana"}
    bridge.link()
    bridge.link_players()
    assert "Trenches" in plain(board.posted("Bruno"))
    assert "Cannot send messages" in bridge.state()["errors"][0]


def test_a_conversation_that_is_gone_is_replaced(bridge, board):
    [place] = [place for place, partner in board.partners.items() if partner == "Ana"]
    del board.places[place], board.partners[place]
    bridge.post("Ana", f"Orders: {ATTACK}")
    bridge.drain()
    assert SENTENCE in plain(board.posted("Ana"))


@every_forum
def test_members_join_by_post_or_are_seated_and_need_no_account(new_table, board):
    bridge = Bridge(new_table(players=0, start=False, seats=3), board)
    moderator = bridge.table.moderator
    bridge.link()
    bridge.work()
    assert "To take a seat, post “join" in plain(board.posted())
    assert (
        "no member called Nobody"
        in moderator.post(f"{bridge.path}/members", expect=422, name="Nobody").text
    )
    moderator.post(f"{bridge.path}/members", name="@ana")
    for author, text in [("Zed", "Should I join?"), ("Bruno", "/in"), ("Bruno", "join")]:
        board.say(author, text)
    board.say("Carla", "Join: lucky 7")
    _, told = bridge.post("Davi", "I'm in!")
    assert [bridge.seat(name).account_id for name in ("Ana", "Bruno", "Carla")] == [None] * 3
    assert bridge.seat("Carla").phrase == "lucky 7" and "No seat is vacant" in told
    assert bridge.phase() == "setup"
    assert "You are ready" in bridge.whisper("Bruno", "ready")[1]


@pytest.mark.parametrize("kind", ["discourse", "discord"])
def test_one_bot_serves_two_games(bridge, board, client, kind):
    board.places[124] = []
    people = {each.name: each for each in (bridge.table.moderator, *bridge.table.players)}
    other = Bridge(seat_table(bridge.table.site, client, people.get), board)
    other.link(address=board.address.replace("123", "124"))
    code = other.table.players[0].post(f"{other.path}/me").json()["members"][0]["code"]
    board.say("Ana", code, 124)
    bridge.work()
    _, told = bridge.whisper("Ana", ATTACK, anew=True)
    assert f"The War #{bridge.table.id}" in told and f"The War #{other.table.id}" in told
    bridge.whisper("Ana", f"Orders #{other.table.id}:\nready")
    assert other.seat("Ana").ready and not bridge.seat("Ana").ready
    if kind == "discourse":
        board.say("Ana", ATTACK, next(p for p, who in board.partners.items() if who == "Ana"))
        bridge.work()
        assert bridge.orders("Ana") == [ATTACKED] and other.seat("Ana").ready
