from pathlib import Path

import typer

from app.cli.console import failing_on_file
from app.cli.startup import opened_site


def restore(file: Path) -> None:
    """Restore the backup FILE into an empty SQLite or PostgreSQL database."""
    from app.server.db import backups
    from app.server.outbound.encryption import adopt_key

    with opened_site(migrated=False) as site, failing_on_file(file, backups.BackupError):
        rows, key = backups.restore(site.db, file)
        typer.echo(f"Restored {rows} rows.")
        if key and not adopt_key(site, key):
            aside = site.config.data_dir / "restored.key"
            aside.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            aside.touch(0o600)
            aside.write_text(key)
            typer.echo(
                f"This site has another secret key than the backup's, which is now in {aside}. "
                "To keep forum logins and push working, rename that file to secret.key, "
                "and unset WARPOST_SECRET_KEY."
            )
