from typing import Annotated

import typer

from app.cli.console import EXIT_BAD_INPUT, EXIT_MISMATCH, print_error, print_json, read_at_most


def adjudicate(cases: Annotated[list[str], typer.Argument(metavar="CASE.toml...")]) -> None:
    """Play case files, and print a line of JSON for each.

    Exits 1 if a result differs from its [expect], and 2 if a file cannot be read or played.
    """
    raise typer.Exit(max([_adjudicate(path) for path in cases]))


def _adjudicate(path: str) -> int:
    from app.engine import Refused
    from app.referee.case_file import LARGEST_FILE
    from app.referee.cases import differences, load_case, play_case

    try:
        case = load_case(read_at_most(path, LARGEST_FILE))
        result = {"case": path, **play_case(case)}
    except (OSError, Refused) as error:
        print_error(f"{path}: {error.strerror if isinstance(error, OSError) else error}")
        return EXIT_BAD_INPUT
    print_json(result)
    found = list(differences(case.expect, result))
    for difference in found:
        print_error(f"{path}: {difference}")
    return EXIT_MISMATCH if found else 0
