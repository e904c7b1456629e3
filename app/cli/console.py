"""One module a command, and what they share."""

import json
import sys
from pathlib import Path
from typing import Any, NoReturn

import typer

DISAGREES = 1
UNREADABLE = 2


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False))


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)


def fail(text: str, code: int = UNREADABLE) -> NoReturn:
    complain(text)
    raise typer.Exit(code)


def printable(text: str) -> str:
    """One line, in which a file's text can neither steer the terminal nor forge another line."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def read_at_most(path: str, limit: int) -> bytes:
    """A file, or standard input for "-". Raises OSError."""
    with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise OSError(0, f"The file is larger than {limit // 1_000_000} MB.")
    return data
