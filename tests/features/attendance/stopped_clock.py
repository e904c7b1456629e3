"""`warpost`, but the time is whatever the file named by CLOCK_FILE says."""

import os
from datetime import datetime, timedelta
from pathlib import Path

from app.cli import cli
from app.server.play import outages
from app.server.site import Site

if __name__ == "__main__":
    # The test moves the time in jumps, which are not outages.
    outages.SHORTEST_OUTAGE = timedelta.max
    open_site = Site.open

    def open_with_clock(config, features):
        site = open_site(config, features)
        site.now = lambda: datetime.fromisoformat(Path(os.environ["CLOCK_FILE"]).read_text())
        return site

    Site.open = open_with_clock
    cli()
