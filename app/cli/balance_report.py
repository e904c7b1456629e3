"""The progress bar and the balance tables of `warpost simulate`, on standard error."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from app.cli.console import printable
from app.engine import Speaker
from app.features.balance.figures import LOPSIDED, Balance
from app.features.balance.labels import length_title, notes, rate_text, span_text, widest_rate

_BAR = 20


def with_progress(seeds: range) -> Iterable[int]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Redirect standard output above the bar only if it is a terminal too, not a pipe.
    shares_screen = sys.stdout.isatty()
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=shares_screen) as bar:
        yield from bar.track(seeds, description="Playing")


def print_balance(balance: Balance, speaker: Speaker) -> None:
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=False)
    scale = widest_rate(balance)
    block = "#" if console.options.ascii_only else "█"
    console.print(" ".join(map(speaker.say, notes(balance))))
    for group in balance.groups:
        table = Table(group.title, "Wins", "Rate", "Share", "", box=None, pad_edge=False)
        for column in table.columns[1:]:
            column.no_wrap = True
        for share in group.shares:
            table.add_row(
                Text(printable(share.label)),
                f"{share.wins}/{share.played}",
                rate_text(share),
                f"{share.times:.2f}x",
                block * round(_BAR * share.rate / scale),
                style="red" if share.times > LOPSIDED else None,
            )
        console.print("", table)
    console.print(f"\n{speaker.say(length_title(balance, speaker.language))}")
    tallest = max(games for _, _, games in balance.length.bars)
    for first, last, games in balance.length.bars:
        bar = block * round(_BAR * games / tallest)
        console.print(f"{span_text(first, last):>9} {games:>5}  {bar}")
