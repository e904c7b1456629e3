"""Faults that last a while. Each strikes a small game of its own, across its deadline."""

import resource
import time
from contextlib import contextmanager

from tests.support.servers import wait_for

PHASE = "10s"
SECONDS = 15


@contextmanager
def full_disk(processes):
    """No file of these processes can be written, which SQLite takes as an I/O error."""

    def limit(size):
        for each in processes:
            limits = (size, resource.RLIM_INFINITY)
            resource.prlimit(each.process.pid, resource.RLIMIT_FSIZE, limits)

    limit(0)
    try:
        yield
    finally:
        limit(resource.RLIM_INFINITY)


def new_game(moderator, people):
    settings = {"seats": len(people), "setup": PHASE}
    game = moderator.post("/games", game="forum-war", title="Trouble", settings=settings).json()
    for person in people:
        person.post(f"/games/{game['id']}/seats")
    return f"/api/v1/games/{game['id']}"


def _order(path, person):
    body = {"phase": 1, "orders": []}
    return person.client.put(f"{path}/orders", json=body, headers=person.headers)


def _closes(path, client):
    wait_for(lambda: client.get(path).json().get("phase", {}).get("id", 1) > 1)


def through_outage(outage, moderator, people, seconds=SECONDS):
    """Yield what went wrong for a player who orders in the outage, and again after it."""
    path, client = new_game(moderator, people), moderator.client
    with outage:
        end = time.monotonic() + seconds
        if (answer := _order(path, people[0])).status_code != 503:
            yield f"an order in an outage got {answer.status_code}"
        if (status := client.get("/healthz").status_code) != 503:
            yield f"health in an outage was {status}"
        time.sleep(max(0, end - time.monotonic()))
    wait_for(lambda: client.get("/healthz").is_success)
    if not (answer := _order(path, people[0])).is_success:
        yield f"an order that was sent again after an outage got {answer.status_code}"
    _closes(path, client)


def through_clock_change(set_clock, moderator, people):
    """Set the clock back an hour and then right again. A phase must last through each, and end."""
    client = moderator.client
    for offset in (-3600, 0):
        path = new_game(moderator, people)
        set_clock(offset)
        wait_for(lambda: client.get("/healthz").is_success)
        if not (answer := _order(path, people[0])).is_success:
            yield f"an order after the clock was set to {offset} s got {answer.status_code}"
        _closes(path, client)
