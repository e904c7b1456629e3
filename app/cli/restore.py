from pathlib import Path

import typer

from app.cli.console import failing_on_file
from app.cli.startup import opened_site


def restore(file: Path) -> None:
    """Fill an empty database, of either kind, from FILE."""
    from app.server.db import backups

    with opened_site(migrated=False) as site, failing_on_file(file, backups.BackupError):
        rows = backups.restore(site.db, file)
    typer.echo(f"Restored {rows} rows.")
