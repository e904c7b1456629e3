"""Kills two web processes and two workers again and again while players order.

Three games post to a Discourse. A fourth is on a phpBB, which the bot drives through its web forms,
and there one player orders by post and by private message.

With `troubles`, a third forum hangs meanwhile, the database is frozen or its disk is full, and the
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
from app.server.outbox import SENT, WAITING, OutboxMessage
from tests.faults.clients import ForumMember, Orderer
from tests.faults.rig import Cluster, Web, Worker, forum, set_clock
from tests.faults.troubles import full_disk, through_clock_change, through_outage
from tests.features.forum.standins.board import BOT, KEY, THREAD
from tests.features.forum.standins.discourse import Discourse
from tests.features.forum.standins.phpbb import PhpBB
from tests.support.people import NAMES, Person
from tests.support.servers import wait_for

GAMES, PLAYERS, KILLS_A_CRASH = 3, 3, 20
FIRST_THREAD, GAMES_ON_SICK_FORUM = 500, 12
_ADDRESSES = {"discourse": "{}/t/war/{}", "phpbb": "{}/viewtopic.php?t={}"}


@dataclass
class Outcome:
    kills: int
    database_crashes: int
    orders_acknowledged: int
    forum_orders: int
    phases_closed: int
    posts: int
    """With the private messages."""
    faults: list[str]


def run(database, kills, seed=0, *, troubles=False):
    rng, stop, stop_writing = random.Random(seed), threading.Event(), threading.Event()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster()) if database == "postgresql" else None
        url = cluster.url if cluster else f"sqlite:///{folder}/warpost.sqlite3"
        discourse, phpbb = boards = [stack.enter_context(forum(k)) for k in (Discourse, PhpBB)]
        # The bot empties a mailbox every ten minutes, and a long run would fill it sooner.
        phpbb.mailbox_size = 10_000
        processes = [stack.enter_context(kind(url, folder)) for kind in (Worker, Worker, Web, Web)]
        client, urls = stack.enter_context(processes[2].client()), [w.url for w in processes[2:]]
        moderator, *people, davi = (Person(client, name) for name in ("Mod", *NAMES[: PLAYERS + 1]))
        if troubles:
            sick = stack.enter_context(forum(Discourse))
            for number in range(GAMES_ON_SICK_FORUM):
                _new_game(moderator, people, sick, FIRST_THREAD + number)
            sick.hangs = True
            stack.callback(setattr, sick, "hangs", False)
        by_forms = _new_game(moderator, people, phpbb, THREAD, member=davi)
        threads = {by_forms: phpbb.places[THREAD]}
        for thread in range(FIRST_THREAD, FIRST_THREAD + GAMES):
            path = _new_game(moderator, people, discourse, thread)
            threads[path] = discourse.places[thread]
        players = [
            Orderer(person, seat, list(threads), urls, random.Random(rng.random()), stop)
            for seat, person in enumerate(people)
        ]
        member = ForumMember(
            davi, PLAYERS, by_forms, urls, random.Random(seed), stop_writing, phpbb
        )
        stack.callback(stop.set)
        stack.callback(stop_writing.set)
        for player in (*players, member):
            player.start()
        crashes = _kill_repeatedly(processes, cluster, kills, rng)
        faults = []
        if troubles:
            wait_for(lambda: client.get("/healthz").is_success)
            outage = cluster.frozen() if cluster else full_disk(processes)
            faults += through_outage(outage, moderator, people)
        member.finish()
        if troubles:
            faults += through_clock_change(partial(set_clock, folder), moderator, people)
        stop.set()
        for player in players:
            player.join()
        records = {path: _end(moderator, path) for path in threads}
        with closing(Database(url)) as db:
            sent = [(board, _delivered(db, board)) for board in boards]
    faults += [fault for player in (*players, member) for fault in player.lost(records)]
    for path, record in records.items():
        verify(record, record["commitment"])
        posts = [post.text for post in threads[path] if post.author == BOT]
        faults += [f"{path}: {fault}" for fault in _repeats_and_gaps(record, posts)]
    for board, messages in sent:
        faults += [*_not_sent_once(messages, _texts_of_bot(board)), *board.crashes]
    return Outcome(
        kills=kills,
        database_crashes=crashes,
        orders_acknowledged=sum(player.saves for player in players),
        forum_orders=len(member.written),
        phases_closed=sum(len(record["windows"]) - 2 for record in records.values()),
        posts=sum(len(_texts_of_bot(board)) for board in boards),
        faults=faults,
    )


def _new_game(moderator, people, board, thread, member=None):
    people = [*people, member] if member else people
    settings = {"seats": len(people), "setup": "5s", "day": "5s", "night": "3s"}
    # On a busy machine players miss turns, and a stand-in would then order for them.
    settings["missed_turns"] = 100
    game = moderator.post("/games", game="forum-war", title="Faults", settings=settings).json()
    path, address = f"/games/{game['id']}", _ADDRESSES[board.kind].format(board.origin, thread)
    with board.lock:
        board.places[thread] = []
        board.say("Zed", "Welcome to the war.", thread)
    moderator.put(f"{path}/forum", kind=board.kind, address=address, key=KEY, user=BOT)
    assert moderator.post(f"{path}/forum/test").json()["active"]
    for person in people:
        person.post(f"{path}/seats")
    if member:
        [own] = member.post(f"{path}/forum/me").json()["members"]
        with board.lock:
            board.say(member.name, own["code"], thread)
    return path


def _kill_repeatedly(processes, cluster, kills, rng):
    crashes, victims = 0, []
    for kill in range(kills):
        time.sleep(rng.random())
        if cluster and kill % KILLS_A_CRASH == 1:
            cluster.crash()
            crashes += 1
        victims = victims or rng.sample(processes, len(processes))
        victim = victims.pop()
        victim.require_alive()
        victim.kill()
        time.sleep(rng.random())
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


def _delivered(db, board):
    """Wait until nothing is queued for the forum, and return each message's status and payload."""
    query = select(OutboxMessage.status, OutboxMessage.payload)
    query = query.filter_by(host=host_of(board.origin))
    wait_for(lambda: not db.rows(query.filter_by(status=WAITING).limit(1)), 300)
    return db.rows(query)


def _texts_of_bot(board):
    return [post.text for posts in board.places.values() for post in posts if post.author == BOT]


def _not_sent_once(messages, texts):
    for status, payload in messages:
        if status != SENT:
            yield f"{payload['reference']} has {status}"
        for part in range(len(payload.get("parts", ()))):
            reference = f"{payload['reference']}P{part + 1}"
            if (count := sum(reference in text for text in texts)) != 1:
                yield f"{reference} was posted {count} times"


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
