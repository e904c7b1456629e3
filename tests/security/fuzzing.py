"""A site to throw junk at. WARPOST_TEST_FUZZ=20 makes the runs 20 times as long, on a new seed."""

import logging
import os
import secrets
import traceback

from app.games import catalogue
from tests.security import world
from tests.support.bot_games import finish, play_phases
from tests.support.people import Person, seat_table

EFFORT = int(os.environ.get("WARPOST_TEST_FUZZ", "1"))
SEED = 0 if EFFORT == 1 else secrets.randbelow(10**6)
JUNK = [
    *("", " ", "\0", "a\0b", "\ud800", "\u202e", "\r\n", "²", "٣", "😀" * 300, "a" * 30_000),
    *("0", "-1", "1", "2147483648", "9" * 30, "9" * 5000, "1e999", "nan", "1.5", "99999999d"),
    *("true", "null", "[]", "{}", "[" * 3000, '{"a": "\\ud800"}', '"\\u0000"', "{x}", "%s", "../x"),
    *("territories = 1", "seats = {Ana = 1}", "a = 2027-01-01", "http://[", "0001-01-01", "Ana"),
]


class Target(logging.Handler):
    """Its games, and every failure: an exception, a 500, or an error that was only logged."""

    def __init__(self, site, client, rng):
        super().__init__(logging.ERROR)
        self.site, self.client, self.rng = site, client, rng
        self.failures, self.statuses, self.asked, self._rounds = {}, [], "", 0

    def deal(self):
        """New people and games, since junk that is accepted wears the old ones out."""
        self._rounds += 1
        self.people = people = {}

        def person(name):
            suffix = f" {self._rounds}" if self._rounds > 1 else ""
            return people.get(name) or people.setdefault(name, Person(self.client, name + suffix))

        self.tables = []
        for key in ("forum-war", self.rng.choice(sorted(catalogue()))):
            count = max(catalogue()[key].min_players, min(3, catalogue()[key].max_players))
            running = seat_table(self.site, self.client, person, key, count)
            play_phases(running, 2, "random")
            running.moderator.put(f"{running.path}/forum", kind="phpbb")
            people["Ana"].post(f"{running.path}/forum/me", name="Ana")
            people["Ana"].post(f"{running.path}/talk/public", text=world.MESSAGE)
            self.tables += [running, seat_table(self.site, self.client, person, key, 1, False)]
        self.tables.append(seat_table(self.site, self.client, person))
        finish(self.tables[-1])
        self.ids = [table.id for table in self.tables]
        self.ids.append(people["Ana"].post(f"{self.tables[0].path}/sandboxes").json()["id"])

    def attempt(self, asked, call):
        self.asked = ascii(asked)[:400]
        try:
            answer = call()
        except Exception as error:
            return self._note(error)
        self.statuses.append(answer.status_code)
        if answer.status_code >= 500 and "/healthz" not in self.asked:
            self.failures[self.asked] = answer.text[:200]
        return answer

    def emit(self, record):
        self._note(record.exc_info[1] if record.exc_info else Exception(record.getMessage()))

    def _note(self, error):
        frames = traceback.extract_tb(error.__traceback__)
        ours = [f for f in frames if "site-packages" not in f.filename]
        where = " < ".join(f"{f.filename.rpartition('/app/')[2]}:{f.lineno}" for f in ours[:-4:-1])
        self.failures.setdefault(where, f"{ascii(error)[:200]} from {self.asked}")

    def verdict(self):
        accepted = sum(status < 400 for status in self.statuses)
        print(f"seed {SEED}: {len(self.statuses)} requests, {accepted} accepted")
        assert not self.failures, "\n".join(map(": ".join, self.failures.items()))
        assert accepted > len(self.statuses) / 10, "the junk never got past the door"
