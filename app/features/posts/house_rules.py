"""A game's house rules and its clock, in words."""

from collections.abc import Iterator
from typing import Any

from app.engine import Speaker
from app.features.posts.document import Block, Heading, Items
from app.i18n import Message, Text, msg
from app.server.play import LoadedGame
from app.server.play.options import Options
from app.server.play.zones import city_of
from app.server.web.schema_forms import Control, controls_of

_CLOCK = (
    "hour", "timezone", "skip_weekends", "holidays", "grace", "early", "extensions", "extension",
    "missed_turns", "stand_in",
)  # fmt: skip
_SHOWN_ELSEWHERE = ("seats", "public", "language")


def house_rule_blocks(game: LoadedGame, speaker: Speaker) -> Iterator[Block]:
    """List each rule that differs from the usual one, and every setting of the clock."""
    model, say = game.rules.settings_type, speaker.say
    values = {
        info.alias or name: getattr(game.rules.settings, name)
        for name, info in model.model_fields.items()
    }
    values |= game.options.model_dump() | game.row.lengths
    rules, clock = [], []
    for control in (*controls_of(model), *controls_of(Options)):
        value = values[control.name]
        line = f"{say(control.title)}: {say(_shown(control, value, speaker.language))}"
        if control.is_length or control.name in _CLOCK:
            is_unused = control.name == "extension" and not game.options.extensions
            clock += [] if is_unused or (value is None and control.name != "timezone") else [line]
        elif value != control.default and control.name not in _SHOWN_ELSEWHERE:
            rules.append(line)
    rules += map(say, _own_components(game))
    yield Heading(say(msg("House rules")))
    yield Items(rules or [say(msg("None: the usual rules apply."))])
    yield Heading(say(msg("The clock")))
    yield Items(clock)


def _shown(control: Control, value: Any, language: str) -> Text:
    if control.name == "timezone":
        return city_of(value, language)
    if isinstance(value, bool):
        return msg("Yes") if value else msg("No")
    return control.options.get(value, "–" if value is None else str(value))


def _own_components(game: LoadedGame) -> Iterator[Message]:
    """Name the boards, decks and tables that were changed. The rules page shows them."""
    model = game.rules.settings_type
    simple, usual = {control.name for control in controls_of(model)}, model()
    for name, info in model.model_fields.items():
        is_changed = getattr(game.rules.settings, name) != getattr(usual, name)
        if is_changed and info.title and (info.alias or name) not in simple:
            yield msg("{part}: changed for this game. See the rules.", part=Message(info.title))
