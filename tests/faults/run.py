"""Kills two web processes and two workers again and again while players order.

With `troubles`, a second forum hangs meanwhile, the database is frozen or its disk is full, and the
clock is set back and forward.

python -m tests.faults.run postgresql|sqlite [KILLS] [SEED]
"""

import json
import random
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from functools import partial

from sqlalchemy import select

from app.referee.audit import verify
from app.server.db import Database
from app.server.outbound import host_of
from app.server.outbox import WAITING, OutboxMessage
from tests.faults.clients import Orderer
from tests.faults.rig import Cluster, Web, Worker, forum, set_clock
from tests.faults.troubles import full_disk, through_clock_change, through_outage
from tests.features.forum.standins.board import BOT, KEY
from tests.support.people import NAMES, Person
from tests.support.servers import wait_for

GAMES, PLAYERS, KILLS_A_CRASH = 3, 3, 20
FIRST_THREAD, GAMES_ON_SICK_FORUM = 500, 12


@dataclass
class Outcome:
    kills: int
    database_crashes: int
    orders_acknowledged: int
    phases_closed: int
    posts: int
    faults: list[str]


def run(database, kills, seed=0, *, troubles=False):
    rng, stop = random.Random(seed), threading.Event()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster()) if database == "postgresql" else None
        url = cluster.url if cluster else f"sqlite:///{folder}/warpost.sqlite3"
        board, address = stack.enter_context(forum())
        processes = [stack.enter_context(kind(url, folder)) for kind in (Worker, Worker, Web, Web)]
        client = stack.enter_context(processes[2].client())
        moderator, *people = (Person(client, name) for name in ("Mod", *NAMES[:PLAYERS]))
        threads = dict(_new_game(moderator, people, board, address, n) for n in range(GAMES))
        if troubles:
            sick, elsewhere = stack.enter_context(forum())
            for number in range(GAMES_ON_SICK_FORUM):
                _new_game(moderator, people, sick, elsewhere, number)
            sick.hangs = True
            stack.callback(setattr, sick, "hangs", False)
        urls = [web.url for web in processes[2:]]
        players = [
            Orderer(person, seat, list(threads), urls, random.Random(rng.random()), stop)
            for seat, person in enumerate(people)
        ]
        stack.callback(stop.set)
        for player in players:
            player.start()
        crashes = _kill_repeatedly(processes, cluster, kills, rng)
        faults = []
        if troubles:
            wait_for(lambda: client.get("/healthz").is_success)
            outage = cluster.frozen() if cluster else full_disk(processes)
            faults += through_outage(outage, moderator, people)
            faults += through_clock_change(partial(set_clock, folder), moderator, people)
        stop.set()
        for player in players:
            player.join()
        records = {path: _end(moderator, path) for path in threads}
        with closing(Database(url)) as db:
            wait_for(lambda: _outbox_is_empty(db, host_of(address)), 300)
    posts = {path: [post.text for post in board.places[at][1:]] for path, at in threads.items()}
    faults += [fault for player in players for fault in player.lost(records)]
    for path, record in records.items():
        verify(record, record["commitment"])
        faults += [f"{path}: {fault}" for fault in _repeats_and_gaps(record, posts[path])]
    phases = sum(len(record["windows"]) - 2 for record in records.values())
    saves = sum(player.saves for player in players)
    return Outcome(kills, crashes, saves, phases, sum(map(len, posts.values())), faults)


def _new_game(moderator, people, board, address, number):
    settings = {"seats": PLAYERS, "setup": "5s", "day": "6s", "night": "3s"}
    game = moderator.post("/games", game="forum-war", title="Faults", settings=settings).json()
    path, thread = f"/games/{game['id']}", FIRST_THREAD + number
    board.places[thread] = []
    board.say("Zed", "Welcome to the war.", thread)
    link = {"kind": "discourse", "address": f"{address}/t/war/{thread}", "key": KEY, "user": BOT}
    moderator.put(f"{path}/forum", **link)
    assert moderator.post(f"{path}/forum/test").json()["active"]
    for person in people:
        person.post(f"{path}/seats")
    return path, thread


def _kill_repeatedly(processes, cluster, kills, rng):
    crashes, victims = 0, []
    for kill in range(kills):
        time.sleep(rng.random())
        if cluster and kill % KILLS_A_CRASH == 1:
            cluster.crash()
            crashes += 1
        victims = victims or rng.sample(processes, len(processes))
        victim = victims.pop()
        assert victim.process.poll() is None, victim.output.read_text()[-3000:]
        victim.kill()
        victim.start()
    return crashes


def _end(moderator, path):
    # After a crash, each pooled connection may fail once.
    def is_over():
        call = f"/api/v1{path}"
        moderator.client.post(
            f"{call}/moderation", json={"action": "end"}, headers=moderator.headers
        )
        return moderator.client.get(call).json().get("status") == "finished"

    wait_for(is_over)
    return moderator.get(f"{path}/export", format="record").json()


def _outbox_is_empty(db, host):
    with db.read() as session:
        waiting = select(OutboxMessage.id).filter_by(status=WAITING, host=host)
        return session.scalar(waiting.limit(1)) is None


def _repeats_and_gaps(record, posts):
    for window in record["windows"][1:-1]:
        number = window["number"]
        endings = [s for s in window["steps"] if s["input"]["kind"] in ("close", "end")]
        if len(endings) != 1:
            yield f"phase {number} closed {len(endings)} times"
        if (count := sum(window["commitment"] in post for post in posts)) != 1:
            yield f"phase {number} was posted {count} times"
    if (count := sum(record["secret"] in post for post in posts)) != 1:
        yield f"the ending was posted {count} times"


if __name__ == "__main__":
    outcome = run(sys.argv[1], *map(int, sys.argv[2:] or ["100"]), troubles=True)
    print(json.dumps(asdict(outcome)))
    sys.exit(bool(outcome.faults))
