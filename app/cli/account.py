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
    help="Invite, promote, reset, suspend, restore or delete an account.", no_args_is_help=True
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


def _set_suspended(name: str, is_suspended: bool) -> None:
    from app.features.admin import suspension
    from app.server.auth.models import ACTIVE, DELETED, SUSPENDED

    with _site_and_account(name) as (site, found):
        if found.status == DELETED:
            fail("That account is half deleted. Run `warpost account delete` again.")
        if found.status not in (ACTIVE, SUSPENDED):
            fail(f"{found.name} is a {found.status}.")
        (suspension.suspend if is_suspended else suspension.restore)(site, None, found.id)
    typer.echo(printable(f"{found.name} is {SUSPENDED if is_suspended else ACTIVE}."))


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
def invite(
    uses: Annotated[
        int, typer.Option(min=1, max=1000, help="How many people can use the link.")
    ] = 1,
) -> None:
    """Print a sign-up link for a site with WARPOST_SIGNUPS=invite. It lasts 14 days."""
    from app.features.hosting import invitations

    with opened_site() as site:
        typer.echo(invitations.invite(site, None, uses).url)


@account.command()
def promote(name: str) -> None:
    """Make the account an administrator, with access to /admin."""
    _set_role(name, True)


@account.command()
def demote(name: str) -> None:
    """Remove the account's administrator role."""
    _set_role(name, False)


@account.command()
def reset_link(name: str) -> None:
    """Print a password reset link. It works once and expires after a day."""
    from app.features.accounts import passwords
    from app.i18n import msg
    from app.server.admin import log_action
    from app.server.auth.models import ACTIVE

    with _site_and_account(name) as (site, found), site.db.write() as session:
        if found.status != ACTIVE:
            fail(f"{found.name} is {found.status}.")
        link = passwords.reset_link(site, session, found, passwords.OPERATOR_LINK_LIFE)
        log_action(site, session, None, msg("Made a reset link"), account_id=found.id)
    typer.echo(link)


@account.command()
def suspend(name: str) -> None:
    """Disable the account's password, sessions and tokens, and offer its seats to others."""
    _set_suspended(name, True)


@account.command()
def restore(name: str) -> None:
    """End the account's suspension."""
    _set_suspended(name, False)


@account.command()
def delete(
    name: str, yes: Annotated[bool, typer.Option("--yes", help="Skip the confirmation.")] = False
) -> None:
    """Permanently erase the account's name, address and credentials. Its games are kept."""
    from app.features.accounts.deletion import delete_account
    from app.i18n import msg
    from app.server.admin import log_action

    with _site_and_account(name) as (site, found):
        if not yes:
            typer.confirm(printable(f"Delete {found.name} for good?"), abort=True)
        delete_account(site, found.id)
        with site.db.write() as session:
            log_action(site, session, None, msg("Deleted an account"), account_id=found.id)
    typer.echo(printable(f"{found.name} is deleted."))
