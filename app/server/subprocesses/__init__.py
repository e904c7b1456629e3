"""Slow work in child processes, because it would hold the server's GIL."""

import os


def lower_priority(by: int = 5) -> None:
    """Lower this process's CPU priority, so that web requests on the same machine go first."""
    if hasattr(os, "nice"):
        os.nice(by)
