"""Players who order without pause, and remember what the server acknowledged."""

import threading
from collections import defaultdict

import httpx

from tests.support.offers import order_from


class Orderer(threading.Thread):
    def __init__(self, person, seat, paths, urls, rng, stop):
        super().__init__(daemon=True)
        self.seat, self.paths, self.urls, self.rng, self.stop = seat, paths, urls, rng, stop
        self.client = httpx.Client(headers=person.headers, trust_env=False, timeout=120)
        self.acknowledged = {}
        """The last orders that got a 200, by game and phase."""
        self.unanswered = defaultdict(list)
        """Later orders that got no answer, and so may or may not have been saved."""
        self.saves = 0

    def run(self):
        with self.client:
            while not self.stop.is_set():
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
