"""Fixtures for the whole suite. tests/README.md describes them."""

import gc
import os

import pytest

pytest_plugins = [
    "tests.support.sites",
    "tests.support.people",
    "tests.support.browsers",
    "tests.support.mailboxes",
    "tests.features.forum.misago.fixtures",
]


def pytest_configure(config):
    config.addinivalue_line("markers", "real_processes: installs the package or kills a server")


def pytest_runtest_setup(item):
    is_wanted = os.environ.get("CI") or os.environ.get("WARPOST_TEST_PROCESSES")
    if item.get_closest_marker("real_processes") and not is_wanted:
        pytest.skip("installs the package or kills a server: set WARPOST_TEST_PROCESSES=1")


def pytest_collection_finish():
    """Scanning the imported modules for cycles would take a sixth of the suite's time."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
