"""Pictures for a game that has not started, taken from a sample deal."""

from collections.abc import Sequence
from typing import Any

from app.engine import PUBLIC, AnyGame, Refused, Speaker, with_players
from app.features.game_settings.schemas import MapPreview
from app.games import MAIN_GAME, bind, game_type
from app.i18n import msg
from app.kit.map_files import Conversion
from app.referee.inputs import Close
from app.referee.match import Match
from app.referee.sample_deal import most_seats, sample_view

WRONG_PLACE = msg("Such a map plays in Forum War, and in Skirmish as its “Own map”.")


def speaker_for(rules: AnyGame, view: Any, players: Sequence[str], language: str) -> Speaker:
    return Speaker(language, with_players(rules.lexicon(lambda: view), players))


def sample_picture(rules: AnyGame, language: str) -> str:
    """The table after the set-up, as its defaults leave it."""
    seats = most_seats(rules)
    match, _ = Match.deal(rules, seats, b"", "")
    if match.status.window and match.status.window.name == "setup":
        match.step(Close({}))
    view = rules.view(match.state, PUBLIC)
    players = [str(seat + 1) for seat in range(seats)]
    return rules.presenter.draw(view, speaker_for(rules, view, players, language))


def preview_map(
    board: Any, language: str, game: str = MAIN_GAME, source: Conversion | None = None
) -> MapPreview:
    """Checks a board, and draws it with a sample deal."""
    setting, source = game_type(game).settings_type.map_setting, source or Conversion()
    if setting is None:
        raise Refused(WRONG_PLACE)
    if not isinstance(board, dict):
        raise Refused(msg("This must be a table of keys and values."))
    rules = bind(game, {setting: board})
    if fault := rules.seats_fault(rules.min_players):
        raise Refused(fault)
    most = most_seats(rules)
    view = sample_view(rules, most)
    speaker = speaker_for(rules, view, [str(seat + 1) for seat in range(most)], language)
    checked = getattr(rules.settings, setting)
    return MapPreview(
        territories=len(checked.territories),
        regions=len(checked.regions),
        most_players=most,
        svg=rules.presenter.draw(view, speaker),
        warnings=[speaker.say(each) for each in rules.settings.warnings()],
        title=speaker.say(checked.title),
        board=board,
        repairs=[speaker.say(each) for each in source.repairs],
        properties=list(source.properties),
        name_property=source.name_property,
        region_property=source.region_property,
    )
