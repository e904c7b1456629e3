"""Reads and saves a second, against a bare route, and the weight of a page."""

from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.bench import CLIENTS, Bench
from benchmarks.first_load import linked_files, loaded_fonts
from benchmarks.load import Call, Load, under_load
from benchmarks.rows import Row
from benchmarks.seeding import SEATS, token_of

_ROUNDS = 3
_GAMES_READ, _GAMES_DRAWN = 100, 5
_SAVERS = 200


def reads(bench: Bench) -> Iterator[Row]:
    games = bench.small.games[:: len(bench.small.games) // _GAMES_READ or 1]
    drawn = bench.small.games[:_GAMES_DRAWN]
    own = [game.read(seat=seat) for seat in range(SEATS) for game in games]
    for work, calls, target in (
        ("reading a game with a token", own, 0.12),
        ("the public post", [game.read("/export", None) for game in games], 0.25),
        ("the public map, SVG", [game.read("/map.svg", None) for game in drawn], 0.25),
        ("the public map, PNG", [game.read("/map.png", None) for game in drawn], 0.25),
    ):
        with bench.small.web.client() as client:
            for call in calls:
                call.timed(client)
        yield _against_bare(bench, work, [calls] * _ROUNDS, CLIENTS, target)[0]
    # No URL is requested twice, so every response misses the cache, as after a change.
    unseen = [
        [call._replace(path=f"{call.path}?n={run}.{n}") for n in range(50) for call in own]
        for run in range(_ROUNDS)
    ]
    yield _against_bare(bench, "reading a game that has just changed", unseen, CLIENTS, 0.12)[0]


def pages(bench: Bench) -> Iterator[Row]:
    """The six players of each game open its page, with news. Pages are never cached."""
    calls = [game.page(seat) for game in bench.small.games for seat in range(SEATS)]
    with bench.small.web.client() as client:
        for call in calls[-SEATS:]:
            call.timed(client)
    # Each round has games of its own, which the process has not shown before.
    share = len(calls) // _ROUNDS
    rounds = [calls[run * share : (run + 1) * share] for run in range(_ROUNDS)]
    yield _against_bare(bench, "a player's game page", rounds, SEATS, 0.012)[0]
    again = [calls[-SEATS:]] * _ROUNDS
    yield _against_bare(bench, "the same page, opened again", again, SEATS, 0.012)[0]


def saves(bench: Bench) -> Iterator[Row]:
    """Each save differs from that seat's last, so each one writes."""
    games = bench.small.games[:: len(bench.small.games) // _SAVERS or 1]
    calls = [game.save(seat, draft) for draft in (0, 1) for seat in range(SEATS) for game in games]
    under_load(bench.small.web, calls, _SAVERS, 1)
    row, loads = _against_bare(
        bench, "saving orders, 200 clients", [calls] * _ROUNDS, _SAVERS, 0.07
    )
    yield row
    slowest = f"p99 {max(load.p99 for load in loads):.2f} s"
    yield Row("errors while saving", sum(load.errors for load in loads), slowest, at_most=0)


def _against_bare(
    bench: Bench, work: str, rounds: Sequence[Sequence[Call]], clients: int, target: float
) -> tuple[Row, list[Load]]:
    """Alternate with the bare route, so that a busy moment on the machine slows both."""
    web = bench.small.web
    pairs = [(bench.bare_load(), under_load(web, each, clients, bench.seconds)) for each in rounds]
    ratios = sorted(ours.rate / bare.rate for bare, ours in pairs)
    bares, loads = [bare for bare, _ in pairs], [ours for _, ours in pairs]
    detail = f"{ratios[0]:.3g} to {ratios[-1]:.3g}; {_rate(loads)} against {_rate(bares)}"
    if errors := sum(load.errors for load in loads):
        detail += f"; {errors} ERRORS"
    return Row(work, median(ratios), detail, at_least=target), loads


def _rate(loads: Sequence[Load]) -> str:
    rate, cpu = median(load.rate for load in loads), median(load.cpu for load in loads)
    return f"{rate:,.0f}/s ({cpu * 1000:.2f} ms of CPU)"


def weight(bench: Bench) -> Iterator[Row]:
    game = bench.small.games[0]
    with bench.small.web.client() as client:
        client.headers["Authorization"] = f"Bearer {token_of(game.id, 0)}"
        page = client.get(game.page().path).raise_for_status()
        linked, fonts = linked_files(page.text), loaded_fonts(client.get("/site.css").text)
        parts = [page, *(client.get(path).raise_for_status() for path in {*linked, *fonts})]
    size = sum(part.num_bytes_downloaded for part in parts) / 1000
    yield Row("the game page, first load, KB", size, f"{len(parts)} files", at_most=150)
