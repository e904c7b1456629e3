"""`warpost`, but it waits seconds rather than minutes for a dead sender, and draws no maps.

Its time is off by the seconds in the data folder's file `clock`, if there is one.
"""

import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from app.cli import main
from app.features.forum.adapters import API_FORUMS
from app.features.forum.incoming import poll
from app.features.forum.outgoing import first_post, sender
from app.server import outbox
from app.server.site import Site


def _now():
    file = Path(os.environ["WARPOST_DATA_DIR"], "clock")
    return datetime.now(UTC) + timedelta(seconds=int(file.read_text()) if file.exists() else 0)


def _open(config, features, open_site=Site.open):
    site = open_site(config, features)
    site.now = _now
    return site


def run(arguments, environment, log):
    """The body of a new process."""
    with log.open("a") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    os.environ.update(environment)
    sys.argv[1:] = arguments
    outbox.LEASE = poll._LEASE = timedelta(seconds=8)
    outbox._FIRST_WAIT, outbox._LONGEST_WAIT = 1, 4
    # Phases last seconds here, so the real budget of requests would hold their posts back.
    for adapter in API_FORUMS.values():
        adapter.requests_per_minute = 60_000
    sender.SETTLE_TIME = timedelta(seconds=8)
    sender.map_png = first_post.map_png = lambda site, game, number: b"\x89PNG"
    # At a lower priority, a worker may not even start on a busy machine.
    os.nice = lambda by: 0
    Site.open = _open
    main()
