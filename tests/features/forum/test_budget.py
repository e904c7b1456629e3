"""Many games on one forum share its limit of requests, and their bot's inbox."""

from collections import Counter
from datetime import timedelta

import pytest
from sqlalchemy import delete

from app.features.forum import links, members
from app.features.forum.adapters.base import User
from app.features.forum.incoming.poll import read_forums
from app.features.forum.schemas import LinkIn
from app.server.outbox import OutboxMessage, deliver
from app.server.play.clock import change_game, sweep
from tests.features.forum.bridge import Bridge, plain
from tests.features.forum.standins.board import BOT, KEY, USERS
from tests.features.forum.test_poll import ATTACK, ATTACKED
from tests.support.people import Table

PICKS = "Poland"
ORDER = f"Orders:\npick {PICKS}"


@pytest.fixture
def crowd(site, person, board, monkeypatch):
    """Makes started games on `board`, with a thread and members of their own, by no request."""
    moderator = person("Mod")

    def make(number, players):
        made = moderator.post("/games", game="forum-war", title=f"War {number}").json()
        thread = 200 + number
        board.places[thread] = []
        for _ in range(25):
            board.say("Zed", "A thread that is longer than one page", thread).at -= timedelta(
                hours=1
            )
        address = board.address.replace("123", str(thread))
        given = LinkIn(address=address, key=KEY, **board.login)
        with change_game(site, made["id"]) as game:
            links.save_link(game, board.kind, given, 0, None)
            link = members.link_of(game)
            links.record_test(game, link, User(str(USERS[BOT]), BOT), [], None, {})
            for seat in range(players):
                monkeypatch.setitem(USERS, name := f"G{number}p{seat}", 100 + 10 * number + seat)
                members.seat_member(game, link, User(str(USERS[name]), name))
        moderator.post(f"/games/{made['id']}/start")
        return Bridge(Table(site, made["id"], moderator, []), board)

    def crowd(games, players):
        site.now.advance(hours=1)
        return [make(number, players) for number in range(games)]

    return crowd


def run(site, seconds, step=21):
    for _ in range(seconds // step):
        site.now.advance(seconds=step)
        for job in (sweep, read_forums, sweep, deliver):
            job(site)


def give_order(board, game, player, *, in_thread):
    name = f"G{game}p{player}"
    return board.say(name, ORDER, 200 + game) if in_thread else board.whisper(name, ORDER)


def waited(board, order):
    posts = (post for post in board.posted(order.author) if post.at >= order.at)
    answer = next(
        (post for post in posts if PICKS in post.text and "Examples" not in post.text), None
    )
    assert answer, order
    return answer.at - order.at


def test_with_fifty_games_an_order_is_answered_within_five_minutes(site, board, crowd):
    """The games have just begun, so their reports and secrets fill whatever room there is."""
    crowd(50, 2)
    games, orders = range(49, 0, -4), []
    with site.db.write() as session:
        # Only for speed: the reports alone outlast the test.
        to, writers = OutboxMessage.payload["to"].as_string(), [USERS[f"G{n}p1"] for n in games]
        session.execute(delete(OutboxMessage).where(to.not_in([str(each) for each in writers])))
    for game in games:
        orders.append(give_order(board, game, 1, in_thread=game % 8 > 4))
        run(site, 21)
    run(site, 294)
    assert max(waited(board, each) for each in orders) <= timedelta(minutes=5)
    assert board.refusals == 0


def test_four_games_of_six_are_all_read_and_close_together(site, board, crowd):
    games = crowd(4, 6)
    run(site, 240, step=20)
    for game in range(4):
        for player in range(6):
            give_order(board, game, player, in_thread=False)
    games[0].to_deadline(-20)
    run(site, 360, step=20)
    assert [each.table.read()["phase"]["id"] > 1 for each in games] == [True] * 4
    assert all(each.state()["errors"] == [] for each in games) and board.refusals == 0


@pytest.mark.parametrize("kind", ["discourse", "xenforo", "nodebb"])
def test_the_games_of_one_bot_read_its_inbox_once(site, board, crowd):
    games = crowd(3, 2)
    with site.db.write() as session:
        session.execute(delete(OutboxMessage))
    run(site, 61, step=61)
    place = str(board.open("G1p0"))
    board.whisper("G1p0", "ready, thanks")
    board.requests.clear()
    site.now.advance(seconds=61)
    read_forums(site)
    paths = Counter(each.path for each in board.requests)
    lists = ("/topics/private-messages/Warbot.json", "/api/conversations/", "/api/v3/chats")
    assert sum(paths[each] for each in lists) == 1
    assert {count for path, count in paths.items() if place in path} == {1}
    assert games[1].seat("G1p0").ready


def test_a_read_keeps_its_progress_after_a_429(bridge, board):
    """The owner has lowered the limit, so no read could finish within one minute."""
    for number in range(130):
        board.say("Zed", f"A busy thread, post {number}")
        if number == 10:
            board.say("Ana", f"Orders:\n{ATTACK}")
    for name in ("Bruno", "Carla"):
        board.whisper(name, "ready, thanks")
    board.requests_per_minute = 4
    for _ in range(4):
        bridge.table.site.now.advance(seconds=62)
        read_forums(bridge.table.site)
    assert board.refusals and bridge.state()["errors"] == []
    assert bridge.orders("Ana") == [ATTACKED] and bridge.seat("Carla").ready


def test_a_deletion_after_the_deadline_has_no_effect_on_an_interrupted_read(bridge, board):
    bridge.whisper("Ana", "buy trenches")
    bridge.to_deadline(-40)
    board.requests_per_minute = 2
    read_forums(bridge.table.site)
    bridge.to_deadline(5)
    board.delete(bridge.last)
    board.requests_per_minute = 60
    bridge.work()
    assert "trenches" in bridge.table.read(bridge.table.players[0])["me"]["cards"]


def test_a_429_for_one_game_pauses_the_others(site, board, crowd):
    crowd(3, 2)
    board.is_throttled = True
    board.requests.clear()
    run(site, 300, step=60)
    assert len(board.requests) == 1
    board.is_throttled = False
    run(site, 480, step=60)
    assert "Your objective" in plain(board.posted("G2p1"))
