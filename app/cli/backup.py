"""`warpost backup` and `warpost restore`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from app.cli.console import fail
from app.cli.server import opened_site

if TYPE_CHECKING:
    from app.server.db import Database


def backup(file: Path) -> None:
    """Copy everything into FILE. The server may be running."""
    from app.server.db.backups import back_up

    typer.echo(f"Saved {_rows(back_up, file)} rows in {file}. It holds every secret.")


def restore(file: Path) -> None:
    """Fill an empty database, of either kind, from FILE."""
    from app.server.db.backups import restore as restore_from

    typer.echo(f"Restored {_rows(restore_from, file)} rows.")


def _rows(copy: Callable[["Database", Path], int], file: Path) -> int:
    from app.server.db.backups import BackupError

    with opened_site(migrated=False) as site:
        try:
            return copy(site.db, file)
        except BackupError as error:
            fail(f"{file}: {error}")
        except OSError as error:
            fail(f"{file}: {error.strerror}")
