"""The running tally with the Council's sums, and the plot's cards."""

from app.engine import Card
from app.engine.card_table import Area, Stack
from app.games.fellowship import plot, tally
from app.games.fellowship.names import SOURCE_NAMES
from app.games.fellowship.sides import SIDE_NAMES, SIDES
from app.games.fellowship.state import SOURCES, View
from app.i18n import Text, msg

Row = list[Text | int]


def _worked(row: tally.Row) -> str:
    doubled = f" ×2 = {row.doubled}" if row.doubled != row.points else ""
    cut = f" → {row.counted}" if row.counted != row.doubled else ""
    return f"{row.points}{doubled}{cut}"


def points(view: View) -> Area:
    counts = [tally.council(view, seat) for seat in SIDES]
    grid: list[Row] = [[msg("Source"), *SIDE_NAMES]]
    grid += [
        [SOURCE_NAMES[source], *(_worked(count.rows[source]) for count in counts)]
        for source in SOURCES
        if any(count.rows[source].points for count in counts)
    ]
    further: list[Row] = [
        [msg("Unique cards in a rival's hand"), *(count.uniques for count in counts)],
        [msg("Avatar eliminated"), *(count.avatar for count in counts)],
    ]
    grid += [row for row in further if any(row[1:])]
    is_sitting = view.step in ("council", "over")
    total = msg("The Council") if is_sitting else msg("If the Council sat now")
    grid.append([total, *(count.total for count in counts)])
    rows = [row for count in counts for row in count.rows.values()]
    lines: list[Text] = []
    if any(row.doubled != row.points for row in rows):
        lines.append(msg("×2: neither rival has points of that kind."))
    if any(row.counted != row.doubled for row in rows):
        lines.append(msg("→: no kind counts for more than all the others together."))
    for seat in SIDES:
        if stage := tally.points(view, seat).get("stage"):
            lines.append(msg("{side}: {n} in stage points.", side=SIDE_NAMES[seat], n=stage))
    return Area(msg("Points"), lines=lines, grid=grid)


def plots(view: View) -> Area:
    """Those in play, then the next to enter."""
    stacks = [Stack(_plot_card(view, each, False)) for each in view.plots]
    stacks += [Stack(_plot_card(view, each, True)) for each in plot.entering(view.plot_round + 1)]
    reminders = [
        msg("{moment}: {effect}", moment=plot.PLOTS[each].label, effect=plot.REMINDERS[each])
        for each in view.plots
        if view.base_rules and each in plot.REMINDERS
    ]
    return Area(msg("Plot"), stacks, reminders)


def _plot_card(view: View, plot_id: str, is_coming: bool) -> Card:
    entry, reminder = plot.PLOTS[plot_id], plot.REMINDERS.get(plot_id)
    when = msg("Round {n}", n=entry.round)
    return Card(
        entry.label,
        "scroll",
        "grey" if is_coming else "purple",
        effect=plot.EFFECTS[plot_id] if view.base_rules else None,
        moment=when,
        status=when if is_coming else None,
        notes=[reminder] if reminder and view.base_rules else [],
    )
