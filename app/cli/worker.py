import signal
import threading

import typer

from app.cli.startup import monitored, opened_site
from app.server.subprocesses import lower_priority


def worker() -> None:
    """Run only the scheduler and outgoing deliveries, without the site."""
    from app.worker import working

    lower_priority()
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with opened_site() as site, monitored(site), working(site):
        typer.echo("The clock is running.")
        while not stop.wait(1):
            pass
