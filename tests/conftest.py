"""Fixtures for the whole suite. tests/README.md describes them."""

pytest_plugins = [
    "tests.support.sites",
    "tests.support.people",
    "tests.support.browsers",
    "tests.support.mailboxes",
    "tests.features.forum.misago.fixtures",
]
