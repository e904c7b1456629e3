"""Whole games, scored again by a ledger that shares no code with the rules.

From the game it takes only the players' decisions and what was dealt. It works out the markers,
rewards, abilities, outcomes and score for itself.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from app.bots.simulation import Simulation
from app.engine import PUBLIC
from app.games import bind, dogs_of_war

DATA = Path(dogs_of_war.__file__).parent / "data"
TILES, BONUSES = (json.loads((DATA / f"{name}.json").read_text()) for name in ("tiles", "bonuses"))
STRENGTH = {"footman": 1, "arquebusier": 3, "knight": 5, "war-machine": 7}
PRICE = {"footman": 1, "arquebusier": 2, "knight": 3, "war-machine": 4}


class Ledger:
    def __init__(self, seats):
        self.purses = [Counter(coins=5, tactics=2) for _ in range(seats)]
        self.piles = Counter({"footman": 18, "arquebusier": 14, "knight": 10, "war-machine": 8})
        self.track, self.dogs, self.tactic = {}, {}, None

    def start_year(self, battles, first):
        self.opener, self.rival, self.tile, self.bonus, self.order = first, {}, {}, {}, []
        for battle in battles:
            one, other = battle["houses"]
            self.order.append(one)
            self.rival |= {one: other, other: one}
            self.tile |= dict(zip(battle["houses"], battle["tiles"], strict=True))
            self.bonus |= dict.fromkeys(battle["houses"], BONUSES[battle["bonus"]])
        self.track = {house: self.track.get(house, -1) for house in self.rival}
        self.lead = Counter()
        self.captains = {house: [] for house in self.rival}
        self.army = {house: [] for house in self.rival}
        for purse in self.purses:
            purse["coins"] += 3

    def move(self, house, steps):
        self.lead[house] = min(15, self.lead[house] + steps)
        self.lead[self.rival[house]] = -self.lead[house]

    def give(self, seat, reward, house):
        purse = self.purses[seat]
        purse.update({key: reward.get(key, 0) for key in ("points", "coins", "tactics")})
        purse[house] += min(reward.get("shields", 0), 12 - sum(p[house] for p in self.purses))
        if self.piles[reward.get("soldier")]:
            self.piles[reward["soldier"]] -= 1
            purse["soldiers"] += 1

    def hear(self, kind, data):
        if kind == "chose":
            self.dogs[data["dog"]] = data["seat"]
        elif kind == "yielded":
            self.opener = data["other"]
        elif kind == "bought":
            self.piles.subtract(data["soldiers"])
            cost = sum(PRICE[soldier] for soldier in data["soldiers"])
            self.purses[data["seat"]].update(coins=-cost, soldiers=len(data["soldiers"]))
        elif kind == "tactic":
            self.tactic = data["card"], data.get("house")
        elif kind == "backed":
            self.back(data["seat"], data["house"], data["space"], data["soldiers"])
        elif kind == "pushed":
            self.move(data["house"], 2)

    def back(self, seat, house, space, soldiers):
        (card, target), self.tactic = self.tactic or (None, None), None
        rival, steps = self.rival[house], sum(STRENGTH[soldier] for soldier in soldiers)
        self.purses[seat].subtract(soldiers=len(soldiers), tactics=card is not None)
        self.captains[house].append(seat)
        self.army[house] += soldiers
        steps += {"charge": 3, "last-stand": 2 * len(self.captains[rival])}.get(card, 0)
        self.give(seat, {"envoy": {"shields": 1}, "war-chest": {"coins": 3}}.get(card, {}), target)
        if card == "ambush":
            self.army[rival].sort(key=STRENGTH.get)
            victim = self.army[rival].pop(0)
            self.piles[victim] += 1
            steps += STRENGTH[victim]
        elif card == "diversion":
            self.move(target, 3)
        elif card == "betrayal":
            self.captains[rival].remove(seat)
            self.captains[house].append(seat)
        self.move(house, steps)
        for _ in range(1 + (card == "plunder")):
            self.give(seat, TILES[self.tile[house]][space - 1], house)

    def end_year(self):
        for house in self.order:
            if self.lead[house]:
                self.win(house if self.lead[house] > 0 else self.rival[house])
            self.piles.update(self.army[house] + self.army[self.rival[house]])

    def win(self, house):
        self.track[house] = min(7, self.track[house] + (2 if self.lead[house] == 15 else 1))
        spoils = self.army[self.rival[house]]
        beaten = [s for s in self.captains[self.rival[house]] if s != self.dogs.get("stormcrow")]
        beaten += {self.dogs.get("macbeth")} & set(beaten)
        claims = {
            seat: count + (seat == self.dogs.get("macbeth"))
            for seat, count in Counter(self.captains[house]).items()
        }
        for seat in sorted(claims, key=lambda seat: (seat - self.opener) % len(self.purses)):
            self.purses[seat].update(points=len(beaten), coins=seat == self.dogs.get("omalley"))
            if claims[seat] == max(claims.values()):
                self.give(seat, self.bonus[house], house)
                if seat == self.dogs.get("blackmane") and spoils:
                    spoils.remove(max(spoils, key=STRENGTH.get))
                    self.purses[seat]["soldiers"] += 1

    def total(self, seat, support):
        purse = self.purses[seat]
        shields = sum(purse[house] * value for house, value in self.track.items())
        cards = purse["tactics"] + purse["soldiers"]
        return purse["points"] + shields + 2 * self.track[support] + cards + purse["coins"] // 2


@pytest.mark.parametrize("bot", ["smart", "random"])
@pytest.mark.parametrize("seats", [3, 4, 5])
@pytest.mark.parametrize("pace", ["day-night", "classic"])
def test_a_finished_game_scores_what_the_ledger_says(pace, seats, bot):
    game = bind("dogs-of-war", {"pace": pace})
    play, ledger = Simulation(game, [bot] * seats, seed=seats), Ledger(seats)

    def seen():
        return game.result(game.view(play.match.state, PUBLIC), play.players)

    def start_year():
        ledger.start_year(seen()["battles"], play.players.index(seen()["first"]))

    start_year()
    for given in play.inputs():
        for event in play.step(given).events:
            ledger.hear(event.kind, event.data)
            if event.kind == "prepared":
                ledger.end_year()
                start_year()
    ledger.end_year()

    end = seen()
    totals = [ledger.total(at, each["support"]) for at, each in enumerate(end["seats"].values())]
    assert (end["stage"], end["year"], play.refused) == ("over", 4, 0)
    assert end["houses"] == ledger.track
    assert [each["score"]["total"] for each in end["seats"].values()] == totals
    assert play.match.status.winners == tuple(s for s in range(seats) if totals[s] == max(totals))
