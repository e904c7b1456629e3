"""Each game's page and close in mid-play, against Forum War's, in CPU time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import mean
from time import process_time

from sqlalchemy import update

from app.bots import decide
from app.engine import Mode
from app.games import catalogue
from app.orders import check, entries_of, refusal
from app.server.play.clock import advance, close_window
from app.server.play.loaded_game import LoadedGame, lock_game
from app.server.play.models import GameRow
from app.server.play.player_orders import play_live, save_orders
from app.server.site import Site
from benchmarks.bench import Bench
from benchmarks.load import Call
from benchmarks.rows import Row
from benchmarks.seeding import SEATS, started, token_of
from benchmarks.servers import serving

_BASE = "forum-war"
_PHASES_SKIPPED, _PHASES_MEASURED = 4, 20
_MOST_ACTIONS = 25


def against_forum_war(bench: Bench) -> Iterator[Row]:
    """Take one phase of each game in turn: every player opens the page once, and it closes."""
    site, settings = bench.empty_site("games")
    web = bench.stack.enter_context(serving(["app", "serve", "--no-clock"], settings))
    phases = {key: mid_play(site, key) for key in catalogue()}
    times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    with web.client() as client:
        for number in range(1 + _PHASES_MEASURED):
            for key, each in phases.items():
                game_id, seats = next(each)
                start = web.cpu_seconds()
                for seat in range(seats):
                    Call("GET", f"/games/{game_id}", token_of(game_id, seat)).timed(client)
                page, close = (web.cpu_seconds() - start) / seats, _timed_close(site, game_id)
                # The first phase loads the templates and the board.
                if number:
                    times[key, "page"].append(page)
                    times[key, "close"].append(close)
    for work in ("page", "close"):
        base = mean(times[_BASE, work]) * 1000
        for key in (key for key in phases if key != _BASE):
            cost = mean(times[key, work]) * 1000
            detail = f"{cost:.1f} ms of CPU against {base:.1f} ms"
            yield Row(f"{key} against Forum War: {work}", cost / base, detail, at_most=3)


def mid_play(site: Site, key: str) -> Iterator[tuple[int, int]]:
    """Yield a game's id and seat count whenever bots have ordered. The caller closes the phase."""
    seats = min(SEATS, catalogue()[key].max_players)
    for seed in count():
        rng = Random(seed)
        game_id = started(site, key, seats, rng)
        for number in count():
            with lock_game(site, game_id) as game:
                _give_orders(game, rng)
                if game.window is None:
                    break
                if number < _PHASES_SKIPPED:
                    close_window(game)
                    continue
            yield game_id, seats


def _give_orders(game: LoadedGame, rng: Random) -> None:
    """Save sealed orders or plans. In a live phase without plans, play all but the last action."""
    rules = game.rules
    for _ in range(_MOST_ACTIONS):
        if game.window is None or not game.window.live or game.window.plans:
            break
        for seat in (seat for seat in game.seats if seat.awaited):
            for order in decide("smart", rules, game.match.state, seat.number, Mode.LIVE, rng):
                if not (
                    order.ends or refusal(rules, game.match.state, seat.number, Mode.LIVE, order)
                ):
                    play_live(game, seat, order)
    for seat in (seat for seat in game.seats if seat.awaited and game.window):
        orders = decide("smart", rules, game.match.state, seat.number, Mode.SEALED, rng)
        legal = check(rules, game.match.state, seat.number, Mode.SEALED, entries_of(orders))
        save_orders(game, seat, entries_of(legal.accepted), phase=None)


def _timed_close(site: Site, game_id: int) -> float:
    now = site.now()
    with site.db.write() as session:
        session.execute(update(GameRow).filter_by(id=game_id).values(deadline=now, due_at=now))
    start = process_time()
    advance(site, game_id, on_the_clock=True)
    seconds = process_time() - start
    with lock_game(site, game_id) as game:
        if game.row.fault or game.row.deadline == now:
            raise RuntimeError(f"{game.rules.key} did not close")
    return seconds
