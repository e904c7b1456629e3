"""How long declared modifiers last."""

from collections.abc import Callable, Collection

from app.engine import Effects, Json
from app.games.fellowship.state import ATTACK, Modifier, Piece, Table


def declare(table: Table, modifier: Modifier, fx: Effects) -> None:
    table.modifiers.append(modifier)
    fx.emit("modifier", **described(table, modifier))


def described(table: Table, modifier: Modifier) -> Json:
    """For an event, which must be readable after the target has left play."""
    piece = next((each for each in table.pieces if each.id == modifier.target), None)
    return {
        "who": modifier.seat,
        "card": piece.card if piece else "",
        "on": "piece" if piece else modifier.target,
        "stat": modifier.stat,
        "amount": modifier.amount,
        "by": modifier.source,
        "maximum": modifier.maximum,
        "against": modifier.against,
        "duration": modifier.duration,
    }


def on_attack(table: Table, stat: str, races: Collection[str]) -> list[Modifier]:
    return [
        each
        for each in table.modifiers
        if (each.target, each.stat) == (ATTACK, stat)
        and (not each.against or each.against in races)
    ]


def lifts(table: Table, seat: int, *subjects: str | None) -> bool:
    """Whether the seat has declared a permission for one of these pieces, companies or cards."""
    return any(_permits(each, seat, subjects) for each in table.modifiers)


def use_permission(table: Table, seat: int, *subjects: str | None) -> None:
    _drop(table, lambda each: each.duration == "roll" and _permits(each, seat, subjects))


def _permits(modifier: Modifier, seat: int, subjects: Collection[str | None]) -> bool:
    subject = modifier.target or modifier.source
    return (modifier.seat, modifier.stat) == (seat, "allow") and subject in subjects


def spend(table: Table, piece: Piece | None, *stats: str) -> None:
    """Ends the modifiers that were for this roll. Without a piece, those of the attack."""
    targets = (piece.id, piece.company) if piece else (ATTACK,)
    _drop(table, lambda m: m.duration == "roll" and m.target in targets and m.stat in stats)


def end_attack(table: Table) -> None:
    """A modifier for a roll that the attack never came to ends with it."""
    unused = ("prowess", "body", "body-check", "cancel")
    _drop(
        table,
        lambda each: (
            each.duration == "attack"
            or (each.duration == "roll" and (each.target == ATTACK or each.stat in unused))
        ),
    )


def end_turn(table: Table) -> None:
    _drop(table, lambda each: each.duration != "in-play")


def forget(table: Table) -> None:
    """Drops those whose target or lasting source has left play, since ids are used again."""
    if not table.modifiers:
        return
    targets = {"", ATTACK, *(p.id for p in table.pieces), *(c.id for c in table.companies)}
    sources = {"", *(piece.card for piece in table.pieces)}
    _drop(
        table,
        lambda m: m.target not in targets or (m.duration == "in-play" and m.source not in sources),
    )


def _drop(table: Table, is_over: Callable[[Modifier], bool]) -> None:
    table.modifiers = [each for each in table.modifiers if not is_over(each)]
