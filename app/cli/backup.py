from pathlib import Path

import typer

from app.cli.console import failing_on_file
from app.cli.startup import opened_site


def backup(file: Path) -> None:
    """Back up the database to FILE. The server may be running."""
    from app.server.db.backups import BackupError, back_up

    with opened_site(migrated=False) as site, failing_on_file(file, BackupError):
        rows = back_up(site.db, file)
    typer.echo(f"Saved {rows} rows in {file}. It holds every secret.")
