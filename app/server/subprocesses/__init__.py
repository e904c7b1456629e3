"""Slow work in child processes, which would otherwise hold the interpreter's lock."""

import os


def lower_priority(by: int = 5) -> None:
    """Let web requests on the same machine go before this process."""
    if hasattr(os, "nice"):
        os.nice(by)
