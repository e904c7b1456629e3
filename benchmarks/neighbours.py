"""An ordinary game beside the worst legal game, the worst legal input and a hanging forum."""

import json
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta
from itertools import cycle
from math import inf
from random import Random
from statistics import median, quantiles
from time import monotonic, sleep

import httpx
from sqlalchemy import select, update

from app.bots import decide
from app.engine import REFEREE, Mode
from app.features.forum.models import Link
from app.kit.limits import MOST_ON_A_BOARD
from app.orders import check, entries_of, offers_of
from app.orders.text import LONGEST_LINE, MOST_CHARACTERS, MOST_ORDERS
from app.referee.inputs import Edit
from app.server.play.clock import close_window
from app.server.play.loaded_game import LoadedGame, lock_game
from app.server.play.models import GameRow
from app.server.play.player_orders import save_orders
from app.server.play.seats import create_game, read_settings, take_seat
from app.server.play.steps import play
from app.server.site import Site
from benchmarks.bench import Bench
from benchmarks.load import Call
from benchmarks.rows import Row
from benchmarks.seeding import SEATS, Game, account_of, copies_of, played, token_of
from benchmarks.servers import Process, serving

_SECONDS = 12
"""Of saving alone, and again of saving beside the neighbours."""
_PAUSE = 0.03
_HEAVY_CLOSES, _HANGING_GAMES = 4, 12
_SETTINGS = {"WARPOST_ALLOWED_NETWORKS": "127.0.0.1", "WARPOST_FORUM_POLL_SECONDS": "1"}


def bad_neighbour(bench: Bench) -> Iterator[Row]:
    site, settings = bench.empty_site("neighbours")
    ordinary = played(site, 2, "random", 0)
    closing = copies_of(site, ordinary, _HEAVY_CLOSES)
    hanging = copies_of(site, ordinary, _HANGING_GAMES)
    heavy = [
        *copies_of(site, _worst_game(site, "forum-war", combat="pairs"), _HEAVY_CLOSES // 2),
        *copies_of(site, _worst_game(site, "risk-got-skirmish"), _HEAVY_CLOSES // 2),
    ]
    junk = _worst_game(site, "risk-lotr")
    with ExitStack() as stack:
        # One process serves the pages and runs the clock, so that they share all that they can.
        web = stack.enter_context(serving(["app", "serve"], settings | _SETTINGS))
        client = stack.enter_context(web.client())
        _saves(client, ordinary, 1)
        alone = _saves(client, ordinary, _SECONDS)
        forum, calls = stack.enter_context(_hanging_forum())
        _link(site, hanging, forum)
        refusals = stack.enter_context(_sending_the_worst_text(web, junk))
        lateness = stack.enter_context(_closing(site, heavy, closing))
        beside = _saves(client, ordinary, _SECONDS)
    if not calls or not refusals:
        raise RuntimeError(f"{len(calls)} forum calls and {len(refusals)} texts were made")
    detail = f"{_p95(beside) * 1000:.1f} ms against {_p95(alone) * 1000:.1f} ms"
    yield Row("p95 of saves, against alone", _p95(beside) / _p95(alone), detail, at_most=3)
    yield Row("slowest save, seconds", max(beside), f"of {len(beside)}; alone {max(alone):.3f}")
    latest = max(lateness.get(each.id, inf) for each in closing)
    yield Row("latest close of an ordinary game, seconds", latest, at_most=2)
    yield Row("latest close of a heavy game, seconds", max(lateness.get(g.id, inf) for g in heavy))
    detail = f"{len(refusals)} sent, beside {len(calls)} hanging forum calls"
    yield Row("refusing the worst text, seconds", median(refusals), detail)


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _saves(client: httpx.Client, game: Game, seconds: float) -> list[float]:
    calls = cycle([game.save(seat, draft) for draft in (0, 1) for seat in range(SEATS)])
    times, stop = [], monotonic() + seconds
    while monotonic() < stop:
        sleep(_PAUSE)
        times.append(next(calls).timed(client))
    return times


def _worst_game(site: Site, key: str, **settings: str) -> Game:
    """With all the armies that an edit allows, and as many attacks as a seat may save."""
    rng, (rules, options) = Random(0), read_settings(key, settings)
    seats = min(SEATS, options.seats or SEATS)
    with site.db.write() as session:
        game = create_game(site, session, 1, key, *read_settings(key, {**settings, "seats": seats}))
        game.row.secret = rng.randbytes(32).hex()
        for seat in range(seats):
            take_seat(game, f"Player {'ABCDEF'[seat]}", account_of(game.id, seat), "phrase")
    with lock_game(site, game.id) as game:
        while game.row.phase != "day":
            for each in game.seats:
                orders = decide("random", rules, game.match.state, each.number, Mode.SEALED, rng)
                save_orders(game, each, entries_of(orders), phase=None)
            close_window(game)
        position = rules.to_position(game.view(REFEREE), game.players)
        for land in position["territories"].values():
            land["armies"] = MOST_ON_A_BOARD // len(position["territories"])
        play(game, Edit(position, game.players))
        _save_attacks(game, rng)
        if key == "forum-war":
            close_window(game)  # Its dice are rolled as the Night closes.
        return Game(game.id, game.row.window, [])


def _save_attacks(game: LoadedGame, rng: Random) -> None:
    rules, state = game.rules, game.match.state
    for seat in game.seats:
        offers = offers_of(rules, state, seat.number, Mode.SEALED)
        attacks = [offer for offer in offers if offer.kind.__name__.endswith("Attack")]
        drawn = [offer.draw(rng) for offer in attacks[:1] for _ in range(MOST_ORDERS)]
        entries = entries_of(filter(None, drawn))
        legal = check(rules, state, seat.number, Mode.SEALED, entries).accepted
        save_orders(game, seat, entries_of(legal), phase=None)


@contextmanager
def _hanging_forum() -> Iterator[tuple[str, list[socket.socket]]]:
    """Yield its address, and the calls that it has taken and will never answer."""
    calls: list[socket.socket] = []
    with socket.create_server(("127.0.0.1", 0)) as server:

        def take_calls() -> None:
            with suppress(OSError):
                while True:
                    calls.append(server.accept()[0])

        threading.Thread(target=take_calls, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.getsockname()[1]}", calls
        finally:
            for call in calls:
                call.close()


def _link(site: Site, games: list[Game], forum: str) -> None:
    """As if the forum had passed its test, and then hung."""
    now = site.now()
    times = {"active_since": now, "opened_at": now, "read_due": now}
    login = {"user": "Warbot", "key": "", "password": "", "token": "1", "bot_id": "1"}
    with site.db.write() as session:
        for game in games:
            thread = {"kind": "discourse", "base": forum, "thread": str(game.id), "address": forum}
            fields = {**times, **login, **thread}
            session.add(Link(game_id=game.id, wait_minutes=30, joining=False, **fields))
            session.execute(update(GameRow).filter_by(id=game.id).values(on_forum=True))


@contextmanager
def _sending_the_worst_text(web: Process, game: Game) -> Iterator[list[float]]:
    """Send it again as soon as it is refused. Yield how long each refusal took."""
    line = ("move" + " a" * LONGEST_LINE)[: LONGEST_LINE - 5]
    text = "\n".join([line] * (MOST_CHARACTERS // LONGEST_LINE))
    body = json.dumps({"phase": game.phase, "text": text})
    call = Call("PUT", f"/api/v1/games/{game.id}/orders", token_of(game.id, 0), body)
    stop, times = threading.Event(), list[float]()

    def send() -> None:
        with web.client() as client:
            while not stop.is_set():
                times.append(call.timed(client, expected=422))

    sender = threading.Thread(target=send)
    sender.start()
    try:
        yield times
    finally:
        stop.set()
        sender.join()


@contextmanager
def _closing(site: Site, heavy: list[Game], ordinary: list[Game]) -> Iterator[dict[int, float]]:
    """Make each ordinary game due just after a heavy one. Yield how late each close is seen."""
    deadlines: dict[int, datetime] = {}
    start, step = site.now() + timedelta(seconds=1), timedelta(seconds=_SECONDS / len(heavy))
    for number, (first, second) in enumerate(zip(heavy, ordinary, strict=True)):
        deadlines[first.id] = start + number * step
        deadlines[second.id] = deadlines[first.id] + timedelta(milliseconds=1)
    with site.db.write() as session:
        for game_id, at in deadlines.items():
            session.execute(update(GameRow).filter_by(id=game_id).values(deadline=at, due_at=at))
    phases, lateness = {each.id: each.phase for each in [*heavy, *ordinary]}, dict[int, float]()

    def watch() -> None:
        stop = monotonic() + 2 * _SECONDS
        while len(lateness) < len(deadlines) and monotonic() < stop:
            sleep(0.1)
            for game_id, window in site.db.rows(select(GameRow.id, GameRow.window)):
                if window > phases.get(game_id, window):
                    lateness.setdefault(game_id, (site.now() - deadlines[game_id]).total_seconds())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield lateness
    finally:
        watcher.join()
