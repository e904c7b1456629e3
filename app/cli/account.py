"""`warpost account …`: what the operator may do to an account."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.console import fail, printable
from app.cli.startup import opened_site

if TYPE_CHECKING:
    from app.server.auth.models import Account
    from app.server.site import Site

account = typer.Typer(
    help="Promote, reset, suspend, restore or delete an account.", no_args_is_help=True
)


@contextmanager
def _site_and_account(name: str) -> Iterator[tuple["Site", "Account"]]:
    from app.server.auth.accounts import find_account

    with opened_site() as site:
        with site.db.read() as session:
            found = find_account(session, name)
        if found is None:
            fail(f"There is no account named “{name}”.")
        yield site, found


def _set_status(name: str, status: str) -> None:
    from app.server.auth.models import DELETED, Account

    with _site_and_account(name) as (site, found), site.db.write() as session:
        if found.status == DELETED:
            fail("That account is half deleted. Run `warpost account delete` again.")
        session.get_one(Account, found.id).status = status
    typer.echo(printable(f"{found.name} is {status}."))


def _set_role(name: str, is_admin: bool) -> None:
    from app.i18n import msg
    from app.server.admin import log_action
    from app.server.auth.models import ACTIVE, Account

    with _site_and_account(name) as (site, found), site.db.write() as session:
        if is_admin and found.status != ACTIVE:
            fail(f"{found.name} is {found.status}.")
        if found.is_admin != is_admin:
            session.get_one(Account, found.id).is_admin = is_admin
            text = msg("Made an administrator") if is_admin else msg("No longer an administrator")
            log_action(site, session, None, text, account_id=found.id)
    typer.echo(printable(f"{found.name} is {'an' if is_admin else 'no'} administrator."))


@account.command()
def promote(name: str) -> None:
    """Make it an administrator, who looks after the site at /admin."""
    _set_role(name, True)


@account.command()
def demote(name: str) -> None:
    """Make it an ordinary account again."""
    _set_role(name, False)


@account.command()
def reset_link(name: str) -> None:
    """Print a link that sets a new password. It works once, within a day."""
    from app.features.accounts import passwords
    from app.server.auth.models import ACTIVE

    with _site_and_account(name) as (site, found), site.db.write() as session:
        if found.status != ACTIVE:
            fail(f"{found.name} is {found.status}.")
        link = passwords.reset_link(site, session, found, passwords.OPERATOR_LINK_LIFE)
    typer.echo(link)


@account.command()
def suspend(name: str) -> None:
    """Stop its password, sessions and tokens from working."""
    from app.server.auth.models import SUSPENDED

    _set_status(name, SUSPENDED)


@account.command()
def restore(name: str) -> None:
    """End a suspension."""
    from app.server.auth.models import ACTIVE

    _set_status(name, ACTIVE)


@account.command()
def delete(
    name: str, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False
) -> None:
    """Erase its name, address and credentials for good. Its games stay."""
    from app.features.accounts.deletion import delete_account

    with _site_and_account(name) as (site, found):
        if not yes:
            typer.confirm(printable(f"Delete {found.name} for good?"), abort=True)
        delete_account(site, found.id)
    typer.echo(printable(f"{found.name} is deleted."))
