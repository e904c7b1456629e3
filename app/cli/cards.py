"""`warpost cards …`: the site's card database for the Fellowship scenario."""

from pathlib import Path

import typer

from app.cli.console import fail
from app.cli.startup import opened_site

cards = typer.Typer(help="Load or remove Fellowship's card database.", no_args_is_help=True)


@cards.command()
def load(file: Path) -> None:
    """Load the Council of Elrond's cards.json, for new games with the players' own decks."""
    from app.engine import Refused, Speaker
    from app.features.fellowship_decks import site_cards

    try:
        with file.open("rb") as opened, opened_site() as site:
            n = site_cards.load(site, opened)
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    except Refused as error:
        fail(Speaker().say(error.reason))
    typer.echo(f"Cards loaded: {n}. The Council of Elrond offers them for non-profit use,")
    typer.echo("with credit, and asks to be told of each project that uses them.")


@cards.command()
def remove() -> None:
    """Remove the site's card database. Existing games keep their copies."""
    from app.features.fellowship_decks import site_cards

    with opened_site() as site:
        site_cards.remove(site)
    typer.echo("The site has no card database.")
