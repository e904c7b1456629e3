"""Every rate limit. docs/security.md lists the same figures."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rate:
    name: str
    most: int
    minutes: int
    batch: int = 1
    """How many uses a process reserves in the database at once, to count them in memory."""


SIGNUPS = Rate("Sign-ups", 200, 60)
LOGINS = Rate("Logins", 300, 10)
GUESSES = Rate("Wrong passwords", 10, 10)
RESETS = Rate("Password resets", 30, 60)
GUESTS = Rate("New guests", 100, 60)
GAMES = Rate("New games", 200, 60)
CHANGES = Rate("Orders and other changes", 1200, 1, batch=30)
ODDS = Rate("Odds and trial orders", 600, 1, batch=30)
PICTURES = Rate("New pictures", 120, 5)
ANIMATIONS = Rate("Animations", 30, 5)
UPLOADS = Rate("Imports, deck lists and pasted posts", 120, 10)
BALANCE_TESTS = Rate("Balance tests", 30, 60)
FORUM_TESTS = Rate("Tests of a forum link", 30, 10)
SEAT_LINKS = Rate("New seat links and requests to join one", 10, 60)
REPORTS = Rate("Reports to the administrators", 20, 60)
MAIL_TESTS = Rate("Tests of the mail", 10, 10)
