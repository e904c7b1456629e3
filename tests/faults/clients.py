"""Players who keep ordering, and remember what the server acknowledged."""

import re
import threading
from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

import httpx

from app.games import bind
from app.orders import action_from, write
from tests.support.offers import order_from
from tests.support.servers import PLAIN_HTTP, wait_for

_VERBS = ("pick", "deploy", "move", "attack", "buy")
"""Their fields' ids can be typed as they are."""
_TIME_TO_WRITE = timedelta(seconds=1)


class Orderer(threading.Thread):
    """Orders through the API."""

    pause = 0.02

    def __init__(self, person, seat, paths, urls, rng, stop):
        super().__init__(daemon=True)
        self.seat, self.paths, self.urls, self.rng, self.stop = seat, paths, urls, rng, stop
        self.client = httpx.Client(headers=person.headers, timeout=120, **PLAIN_HTTP)
        self.acknowledged = {}
        """The last orders that got a 200, by game and phase."""
        self.unanswered = defaultdict(list)
        """Later orders that got no answer, and so may or may not have been saved."""
        self.saves = 0

    def run(self):
        with self.client:
            while not self.stop.wait(self.pause):
                try:
                    self._order(self.rng.choice(self.paths))
                except (httpx.TransportError, httpx.HTTPStatusError):
                    self.stop.wait(0.05)

    def _order(self, path):
        address = f"{self.rng.choice(self.urls)}/api/v1{path}"
        phase = self.client.get(address).raise_for_status().json()["phase"]
        offers = self.client.get(f"{address}/offers?fresh=true").raise_for_status().json()
        offers = [offer for offer in offers if offer["mode"] == "sealed"]
        if phase is None:
            return
        orders = [order_from(self.rng.choice(offers), self.rng)] if offers else []
        key = (path, phase["id"])
        self.unanswered[key].append(orders)
        body = {"phase": phase["id"], "orders": orders, "ready": self.rng.random() < 0.05}
        answer = self.client.put(f"{address}/orders", json=body)
        if answer.is_success:
            self.acknowledged[key], self.unanswered[key] = answer.json()["orders"], []
            self.saves += 1
        elif answer.is_client_error:
            self.unanswered[key].pop()

    def lost(self, records):
        """Each acknowledged order that its phase did not close with."""
        for (path, phase), orders in self.acknowledged.items():
            given = records[path]["windows"][phase]["steps"][-1]["input"]
            if given["kind"] == "close":
                played = given["orders"].get(str(self.seat), [])
                if played not in [orders, *self.unanswered[path, phase]]:
                    yield f"{path} phase {phase} seat {self.seat}: {orders} became {played}"


class Written(NamedTuple):
    order: dict
    title: str
    """The phase's, which heads the bot's answer."""
    is_private: bool


class ForumMember(Orderer):
    """Writes one order in a phase, by turns in the thread and in a private message.

    He reads his offers through the API, and never saves there.
    """

    pause = 0.2

    def __init__(self, person, seat, path, urls, rng, stop, board):
        super().__init__(person, seat, [path], urls, rng, stop)
        self.person, self.board = person, board
        self.rules = bind("forum-war")
        self.written = {}
        """By phase. Each was on the forum before the deadline."""

    def _order(self, path):
        address = f"{self.rng.choice(self.urls)}/api/v1{path}"
        phase = self.client.get(address).raise_for_status().json()["phase"]
        if phase is None or phase["id"] in self.written or not phase["deadline"]:
            return
        offers = self.client.get(f"{address}/offers").raise_for_status().json()
        offers = [each for each in offers if each["mode"] == "sealed" and each["verb"] in _VERBS]
        if not offers:
            return
        action = action_from(self.rules, order_from(self.rng.choice(offers), self.rng))
        text, is_private = f"Orders:\n{write([action], {})}", len(self.written) % 2 == 1
        with self.board.lock:
            if self.board.now() + _TIME_TO_WRITE > datetime.fromisoformat(phase["deadline"]):
                return
            if is_private:
                self.board.whisper(self.person.name, text)
            else:
                self.board.say(self.person.name, text)
        title = f"Day {phase['turn']}" if phase["name"] == "day" else phase["name"].title()
        self.written[phase["id"]] = Written(action.to_data(), title, is_private)

    def finish(self):
        """Stop once he has ordered in both ways, and wait until his last phase is over."""
        wait_for(lambda: len(self.written) >= 2, 200)
        self.stop.set()
        self.join()
        wait_for(self._has_closed, 200)

    def _has_closed(self):
        answer = self.person.client.get(f"/api/v1{self.paths[0]}")
        if not answer.is_success:
            return False
        phase = answer.json()["phase"]
        return phase is None or phase["id"] > max(self.written)

    def lost(self, records):
        """Each order that the bot did not acknowledge, or that its phase did not close with."""
        [path], answers = self.paths, self.board.posted(self.person.name)
        for phase, (order, title, is_private) in self.written.items():
            where = f"{path} phase {phase}: {order} by {'message' if is_private else 'post'}"
            listed = re.compile(rf"· {title}\b.*Your orders\S*\s+\[list\]", re.S)
            if not any(listed.search(each.text) for each in answers):
                yield f"{where} was not acknowledged"
            given = records[path]["windows"][phase]["steps"][-1]["input"]
            if (played := given.get("orders", {}).get(str(self.seat))) != [order]:
                yield f"{where} became {played}"
