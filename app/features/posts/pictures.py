"""The public map of a phase."""

from app.engine import PUBLIC, Speaker, with_players
from app.features.posts.phases import latest_revision, public_phase
from app.kit.drawing.lettering import drawable_names
from app.server.play import LoadedGame
from app.server.play.history import events_of
from app.server.play.loaded_game import read_game
from app.server.site import Site
from app.server.subprocesses.launcher import run_cached


def map_svg(game: LoadedGame, number: int | None, revision: int = 0) -> str:
    """Draw that revision of that window's map or, without a number, the map as it is now."""
    phase = public_phase(game, game.match.window if number is None else number, revision)
    view, events, speaker, players = phase.view, phase.events, phase.speaker, phase.players
    if number is None:
        view, speaker, players = game.view(), game.speaker(speaker.language), game.players
        events = events_of(game, PUBLIC, game.row.window) or events
    speaker = Speaker(speaker.language, with_players(speaker.lexicon, drawable_names(players)))
    return game.rules.presenter.draw(view, speaker, events=events, poster=phase.title)


def png_of(site: Site, svg: str) -> bytes:
    return run_cached(site, "app.server.subprocesses.png", svg.encode())


def map_png(site: Site, game_id: int, number: int | None) -> bytes:
    """Draw the picture that the window's post links. Call it outside any session."""
    with read_game(site, game_id) as game:
        svg = map_svg(game, number, latest_revision(game, number) if number else 0)
    return png_of(site, svg)
