"""Counts the work on orders that is done while SQLite's write lock is held."""

from dataclasses import dataclass

import pytest

from app.orders import budget, checking


@dataclass
class Work:
    locked: int = 0
    free: int = 0


@pytest.fixture
def work(site, monkeypatch):
    """In the units of `orders.budget`, of which checking one order is taken as 100."""
    work, spend, refusal = Work(), budget.Budget.spend, checking._refusal

    def count(units):
        if site.db._write_lock.locked():
            work.locked += units
        else:
            work.free += units

    monkeypatch.setattr(budget.Budget, "spend", lambda b, units: (spend(b, units), count(units)))
    monkeypatch.setattr(checking, "_refusal", lambda *args: count(100) or refusal(*args))
    return work
