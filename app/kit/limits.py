"""Limits on what comes in new. Stored games, records and case files may exceed them."""

import json
from collections.abc import Sized
from typing import Any

from app.engine import Json, Refused
from app.i18n import Message, msg
from app.kit.own_board import LARGEST_BONUS, MOST_REGIONS, MOST_TERRITORIES

LARGEST_COUNT, MOST_ON_A_BOARD = 9999, 20_000
"""How far an edit or an imported table may raise any count, and all armies together."""
LARGEST_BOARD = 1_000_000
"""In characters of JSON, for a board and again for its drawing."""
MOST_NAMES = 20
LARGEST_NUMBER, LONGEST_TEXT, LONGEST_LIST = 10**9, 10_000, 20_000
"""For the parts of settings that have no lower limit of their own."""


def capped(position: Any, before: Any = None) -> Any:
    """Lower each count that is too high to just past the limit, where it is still refused.

    The rules read a position first, and would otherwise name their own, higher limit.
    """
    if isinstance(position, dict):
        then = before if isinstance(before, dict) else {}
        return {key: capped(value, then.get(key)) for key, value in position.items()}
    return min(position, _highest(before) + 1) if isinstance(position, int) else position


def require_small_counts(position: Json, before: Json | None = None) -> None:
    """The limit is far below a position's own, so that the game can go on from any count.

    Play can pass it, so a count that is no higher than `before` is let through.
    """
    _require_small_count(position, before, "")
    if (total := _armies(position)) > max(MOST_ON_A_BOARD, _armies(before or {})):
        raise Refused(
            msg("That makes {n} armies, and the limit is {most}.", n=total, most=MOST_ON_A_BOARD)
        )


def _require_small_count(value: Any, before: Any, where: str) -> None:
    if isinstance(value, dict):
        then = before if isinstance(before, dict) else {}
        for key, each in value.items():
            _require_small_count(each, then.get(key), f"{where}.{key}" if where else key)
    elif isinstance(value, int) and abs(value) > _highest(before):
        raise _fault(where, _out_of_range(value, LARGEST_COUNT))


def _highest(before: Any) -> int:
    return max(LARGEST_COUNT, abs(before)) if isinstance(before, int) else LARGEST_COUNT


def _armies(position: Json) -> int:
    """Of a position as the rules write it."""
    return sum(each.get("armies", 0) for each in position.get("territories", {}).values())


def require_small_settings(data: Any, where: str = "") -> None:
    """Check settings before they are validated, so that size is named before anything else."""
    if isinstance(data, dict | list):
        is_names = where.endswith((".names", ".aliases"))
        _require_few(data, MOST_NAMES if is_names else LONGEST_LIST, where)
        if isinstance(data, dict) and isinstance(data.get("territories"), list):
            _require_small_board(data, where)
        for name, value in data.items() if isinstance(data, dict) else enumerate(data):
            require_small_settings(value, f"{where}.{name}"[:200] if where else str(name)[:60])
    elif isinstance(data, str) and len(data) > LONGEST_TEXT:
        raise _fault(where, msg("The limit is {max_length} characters.", max_length=LONGEST_TEXT))
    elif isinstance(data, int | float) and "." in where and not abs(data) <= LARGEST_NUMBER:
        raise _fault(where, _out_of_range(data, LARGEST_NUMBER))


def _require_small_board(board: Json, where: str) -> None:
    regions = board["regions"] if isinstance(board.get("regions"), list) else []
    _require_few(board["territories"], MOST_TERRITORIES, f"{where}.territories")
    _require_few(regions, MOST_REGIONS, f"{where}.regions")
    for number, region in enumerate(regions):
        bonus = region.get("bonus") if isinstance(region, dict) else None
        if isinstance(bonus, int | float) and abs(bonus) > LARGEST_BONUS:
            raise _fault(f"{where}.regions.{number}.bonus", _out_of_range(bonus, LARGEST_BONUS))
    for part in ({**board, "drawing": None}, board.get("drawing")):
        if len(json.dumps(part, separators=(",", ":"), default=str)) > LARGEST_BOARD:
            fault = msg("The limit is {max_length} characters.", max_length=LARGEST_BOARD)
            raise _fault(where, fault)


def _require_few(entries: Sized, most: int, where: str) -> None:
    if len(entries) > most:
        raise _fault(where, msg("The limit is {max_length} entries.", max_length=most))


def _out_of_range(number: float, most: int) -> Message:
    if number < 0:
        return msg("This must be at least {ge}.", ge=-most)
    return msg("This must be at most {le}.", le=most)


def _fault(where: str, fault: Message) -> Refused:
    return Refused(msg("{where}: {fault}", where=where, fault=fault))
