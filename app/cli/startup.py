"""Opens the site for the commands that need a database."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from app.cli.console import fail, print_error

if TYPE_CHECKING:
    from app.server.site import Site

_OBJECTS_BETWEEN_COLLECTIONS = 20_000


@contextmanager
def opened_site(base_url: str | None = None, *, migrated: bool = True) -> Iterator["Site"]:
    """Open the site that the environment describes, or exit with a clear message."""
    # Importing httpx loads its own command line, with 8 MB of libraries, unless that is missing.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]

    from alembic.util import CommandError
    from pydantic import ValidationError
    from sqlalchemy.exc import ArgumentError, OperationalError

    from app.features.installed import FEATURES
    from app.server.db.migrations import migrate
    from app.server.site import Site
    from app.settings import Config, Environment, misspelt_variables

    for variable, near in misspelt_variables():
        print_error(f"{variable} is not a setting, and is ignored. The nearest is {near}.")
    try:
        config = Config()
        if base_url and not os.environ.get("WARPOST_BASE_URL"):
            config.base_url = base_url
        site = Site.open(config, FEATURES)
        for settings in Environment.__subclasses__():
            site.part(settings)  # A wrong value stops the start, and not some later job.
        site.db.engine.connect().close()
        if migrated:
            migrate(site.db)
    except CommandError:
        fail("The database was made by a later release of Warpost.")
    except ValidationError as error:
        first = error.errors()[0]
        fail(f"WARPOST_{str(first['loc'][0]).upper()}: {first['msg']}")
    except ArgumentError as error:
        fail(f"WARPOST_DATABASE_URL is not a database address: {error}")
    except (OperationalError, OSError) as error:
        fail(f"The database cannot be opened: {getattr(error, 'orig', error)}")
    try:
        yield site
    finally:
        site.db.close()


@contextmanager
def monitored(site: "Site") -> Iterator[None]:
    """Set up logging and metrics for a long-running process."""
    from app.server.logs import log_as_json
    from app.server.metrics import serving_metrics

    log_as_json(site.config.log_level)
    # Loaded modules are never freed, so spare the garbage collector from scanning them.
    gc.freeze()
    # By default it runs many times in one batch, and scans rows that are about to be freed.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with ExitStack() as stack:
        try:
            stack.enter_context(serving_metrics(site))
        except OSError as error:
            fail(f"WARPOST_METRICS_PORT: {error}")
        yield
