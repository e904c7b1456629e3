import json
from typing import Annotated

import typer

from app.cli.console import EXIT_MISMATCH, fail, printable, read_at_most

LARGEST_RECORD = 200_000_000


def verify(
    record: Annotated[str, typer.Argument(metavar="RECORD.json")],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="A commitment that was published during the game."),
    ] = None,
) -> None:
    """Replay a finished game's record, and check every commitment, die and result.

    Exits 0 if everything matches, 1 if anything differs, and 2 if the file is not a record.
    """
    from app.engine import Refused
    from app.orders import decode
    from app.referee import audit

    try:
        checked = audit.verify(json.loads(decode(read_at_most(record, LARGEST_RECORD))), commitment)
    except OSError as error:
        fail(f"{record}: {error.strerror}")
    except (Refused, ValueError, RecursionError) as error:
        fail(f"{record}: This is not a game's record. {error}")
    except audit.Discrepancy as error:
        fail(f"{record}: NOT VERIFIED. {error}", EXIT_MISMATCH)
    game = checked.record
    lines = [
        f"Verified: {game.title or game.game}",
        f"Windows replayed: {checked.replayed}. Dice checked: {checked.dice}.",
        f"Winners: {', '.join(game.players[seat] for seat in game.winners) or 'none'}",
        f"Commitment: {game.commitment}",
    ]
    if commitment is None:
        lines.append(
            "Compare it with the one published at the start, or pass that as --commitment."
        )
    print("\n".join(map(printable, lines + (checked.notes or ["No edits and no rollbacks."]))))
