"""Input, output and exit codes that the commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import typer

EXIT_MISMATCH = 1
EXIT_BAD_INPUT = 2


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False))


def print_error(text: str) -> None:
    print(printable(text), file=sys.stderr)


def fail(text: str, code: int = EXIT_BAD_INPUT) -> NoReturn:
    print_error(text)
    raise typer.Exit(code)


@contextmanager
def failing_on_file(path: Path, also: type[Exception] = OSError) -> Iterator[None]:
    """Exit with the file's name and the cause, on an OSError or an error of type `also`."""
    try:
        yield
    except (OSError, also) as error:
        fail(f"{path}: {getattr(error, 'strerror', error)}")


def printable(text: str) -> str:
    """Escape control characters, so a file's text cannot control the terminal or add a line."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def read_at_most(path: str, limit: int) -> bytes:
    """Read a file, or standard input for "-". Raise OSError if it is over the limit."""
    with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise OSError(0, f"The file is larger than {limit // 1_000_000} MB.")
    return data
