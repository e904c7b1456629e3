"""The `warpost` command. Each command imports what it needs when it runs, to start fast."""

import io
import sys

import typer

from app.cli.account import account
from app.cli.adjudicate import adjudicate
from app.cli.backup import backup
from app.cli.cards import cards
from app.cli.restore import restore
from app.cli.serve import serve
from app.cli.simulate import simulate
from app.cli.verify import verify
from app.cli.worker import worker

cli = typer.Typer(
    help="Runs play-by-forum war games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (serve, worker, adjudicate, simulate, verify, backup, restore):
    cli.command()(command)
cli.add_typer(account, name="account")
cli.add_typer(cards, name="cards")


def main() -> None:
    # On Windows, a pipe's default encoding cannot hold every name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    cli(prog_name="warpost")
