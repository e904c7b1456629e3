"""`warpost serve` and `warpost worker`."""

import gc
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.console import fail
from app.server.subprocesses import lower_priority

if TYPE_CHECKING:
    from app.server.site import Site


@contextmanager
def opened_site(base_url: str | None = None, *, migrated: bool = True) -> Iterator["Site"]:
    """The site that the environment describes. Its faults end the command clearly."""
    from alembic.util import CommandError
    from pydantic import ValidationError
    from sqlalchemy.exc import ArgumentError, OperationalError

    from app.features.installed import FEATURES
    from app.server.db.migrations import migrate
    from app.server.site import Site
    from app.settings import Config

    try:
        config = Config()
        if base_url and not os.environ.get("WARPOST_BASE_URL"):
            config.base_url = base_url
        site = Site.open(config, FEATURES)
        site.db.engine.connect().close()
        if migrated:
            migrate(site.db)
    except CommandError:
        fail("The database was made by a later release of Warpost.")
    except ValidationError as error:
        fault = error.errors()[0]
        fail(f"WARPOST_{str(fault['loc'][0]).upper()}: {fault['msg']}")
    except ArgumentError as error:
        fail(f"WARPOST_DATABASE_URL is not a database address: {error}")
    except (OperationalError, OSError) as error:
        fail(f"The database cannot be opened: {getattr(error, 'orig', error)}")
    try:
        yield site
    finally:
        site.db.close()


@contextmanager
def _operating(site: "Site") -> Iterator[None]:
    """What every lasting process has: the log and the metrics."""
    from app.server.logs import log_as_json
    from app.server.metrics import serving_metrics

    log_as_json(site.config.log_level)
    # The modules stay for good, so the collector need not pause to look through them.
    gc.freeze()
    with ExitStack() as stack:
        try:
            stack.enter_context(serving_metrics(site))
        except OSError as error:
            fail(f"WARPOST_METRICS_PORT: {error}")
        yield


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    demo: Annotated[bool, typer.Option("--demo", help="Add a game against bots.")] = False,
    clock: Annotated[bool, typer.Option(help="Off if `warpost worker` runs the clock.")] = True,
) -> None:
    """Migrate, then run the site, the API and the clock."""
    import uvicorn

    from app.main import create_app
    from app.worker import working

    reachable = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    with opened_site(f"http://{reachable}:{port}") as site:
        app = create_app(site)
        if demo:
            from app.features.practice.demo import open_demo

            typer.echo(open_demo(site))
        typer.echo(f"Warpost is at {site.config.base_url}")
        with _operating(site), working(site) if clock else nullcontext():
            # Access logs would hold invitations and other secret addresses.
            uvicorn.run(
                app,
                host=host,
                port=port,
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,
            )


def worker() -> None:
    """Run the clock and the deliveries alone."""
    from app.worker import working

    lower_priority()
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with opened_site() as site, _operating(site), working(site):
        typer.echo("The clock is running.")
        while not stop.wait(1):
            pass
