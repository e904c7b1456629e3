"""Fixtures for the whole suite. tests/README.md describes them."""

import gc

pytest_plugins = [
    "tests.support.sites",
    "tests.support.people",
    "tests.support.browsers",
    "tests.support.mailboxes",
    "tests.features.forum.misago.fixtures",
]


def pytest_collection_finish():
    """Scanning the imported modules for cycles would take a sixth of the suite's time."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
