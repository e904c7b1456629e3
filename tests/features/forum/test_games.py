"""Other games by post: live actions, standing orders, and reports that are gathered."""

from random import Random

import pytest

from app.bots import decide
from app.engine import Mode, Viewer
from app.games import catalogue
from app.orders import write
from app.server.play.loaded_game import lock_game, read_game
from tests.features.forum.bridge import Bridge, plain


def linked(new_table, board, game, players=None, **settings):
    players = players or max(2, catalogue()[game].min_players)
    bridge = Bridge(new_table(game, players, start=False, **settings), board)
    with lock_game(bridge.table.site, bridge.table.id) as loaded:
        loaded.row.secret = "ab" * 32
        for seat in loaded.seats:
            seat.phrase = "the same deal every time"
    bridge.table.moderator.post(f"{bridge.table.path}/start")
    bridge.link()
    bridge.link_players()
    return bridge


def next_move(bridge, rng):
    """An awaited player, and what a bot would write in their place."""
    with read_game(bridge.table.site, bridge.table.id) as game:
        seat = next(seat for seat in game.seats if seat.awaited and not seat.ready)
        mode = Mode.LIVE if game.window.live else Mode.SEALED
        orders = decide("smart", game.rules, game.match.state, seat.number, mode, rng)
        text = write(orders[: 1 if game.window.live else None], game.lexicon(Viewer(seat.number)))
        return seat.name, text if text and game.window.live else f"{text}\nready"


def window(bridge):
    return bridge.table.read()["phase"]["id"]


@pytest.mark.parametrize("game", ["dogs-of-war", "fellowship", "war-got"])
def test_other_games_take_orders_by_private_message(new_table, board, game):
    bridge, rng = linked(new_table, board, game), Random(1)
    for _ in range(2):
        (name, text), number = next_move(bridge, rng), window(bridge)
        _, told = bridge.whisper(name, text)
        assert told and "Refused" not in told, text
        assert bridge.seat(name).acted or window(bridge) > number


@pytest.fixture
def classic(new_table, board, once):
    """The first turn of Skirmish: `names` in the order of play, and `lands` with one of each."""
    bridge = once("classic", lambda: first_turn(new_table, board))
    vars(board).update(vars(bridge.board))
    bridge.board = board
    return bridge


def first_turn(new_table, board):
    bridge = linked(new_table, board, "risk-got-skirmish", 3, pace="classic")
    while bridge.phase() != "turn":
        bridge.table.time_out()
        bridge.work(0)
    with read_game(bridge.table.site, bridge.table.id) as game:
        [active] = game.window.seats
        bridge.names = [game.players[(active + n) % 3] for n in range(3)]
        lands = game.rules.result(game.view(), game.players)["territories"]
        bridge.lands = [
            next(key for key, land in lands.items() if land["owner"] == name)
            for name in bridge.names
        ]
    bridge.work(0)
    return bridge


def test_live_actions_are_played_once_and_stop_at_a_bad_line(classic, board):
    name, land, number = classic.names[0], classic.lands[0], window(classic)
    public, told = classic.post(name, f"Orders:\ndeploy 1 {land}\ndeploy 1 Atlantis\nend")
    assert "Played" in told and "“end”: Play stopped" in told and window(classic) == number
    assert "Report" in told and public == ""
    _, told = classic.answers(name, lambda: board.edit(classic.last, f"Orders: deploy 2 {land}"))
    assert "can no longer be changed" in told and "Played" not in told
    _, told = classic.whisper(classic.names[1], f"deploy rest {classic.lands[1]}")
    assert "Standing orders" in told


def test_a_post_that_was_played_after_a_yes_is_not_played_again(classic, board):
    name, land = classic.names[0], classic.lands[0]
    assert "Played" not in classic.post(name, f"deploy 1 {land}")[1]
    post = classic.last
    assert "Played" in classic.whisper(name, "yes")[1]
    _, told = classic.answers(name, lambda: board.edit(post, f"deploy 2 {land}"))
    assert "can no longer be changed" in told


def test_a_slip_in_a_live_order_is_played_after_a_yes(classic):
    with read_game(classic.table.site, classic.table.id) as game:
        lands = game.rules.result(game.view(), game.players)["territories"]
        own = [key for key, land in lands.items() if land["owner"] == classic.names[0]]
    land = max((key for key in own if key.isalpha()), key=len)
    _, told = classic.whisper(classic.names[0], f"I deploy 1 army in {land[:3]}x{land[4:]}")
    assert "do you mean" in told and "Played" not in told
    assert "Played" in classic.whisper(classic.names[0], "yes")[1]


def test_picks_add_up_and_a_list_that_is_sent_again_amends(new_table, board):
    bridge = linked(new_table, board, "forum-war", 3)
    offers = bridge.table.players[0].get(f"{bridge.table.path}/offers").json()
    one, two, three, *_ = offers[0]["branches"][0]["territories"]["values"]
    for text in (f"pick {one}, {two}", f"I pick {two} and {one}", f"pick {three}"):
        assert "Refused" not in bridge.whisper("Ana", text)[1]
    assert [each["territories"] for each in bridge.seat("Ana").orders] == [[two, one], [three]]


def test_turns_posted_in_a_row_all_count_and_make_one_report(classic, board):
    number, reports = window(classic), plain(board.posted()).count("Standings")
    for name, land in zip(classic.names[:2], classic.lands, strict=False):
        board.say(name, f"Orders:\ndeploy rest {land}\nend")
        classic.table.site.now.advance(seconds=5)
    _, told = classic.answers(classic.names[2], lambda: None)
    assert window(classic) == number + 2
    assert all(name in told for name in classic.names[:2]) and "Deadline" in told
    assert plain(board.posted()).count("Standings") == reports
    digest, _ = classic.answers("Ana", lambda: classic.table.site.now.advance(hours=1))
    assert digest.count("Standings") == 1
    assert all(name in digest.partition("Standings")[0] for name in classic.names[:2])


def test_a_live_action_posted_in_time_is_played_after_the_deadline(classic, board):
    classic.to_deadline(-1)
    _, told = classic.whisper(classic.names[0], f"deploy 1 {classic.lands[0]}")
    assert "Played" in told
