"""Warnings about settings that a game accepts, but that do nothing or less than they say."""

from collections.abc import Iterator
from datetime import timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from app.engine import Json, Settings
from app.engine.settings import seconds_in
from app.features.game_settings.presets import built_in
from app.i18n import Message, msg
from app.server.play import LoadedGame
from app.server.play.timetable import DAY, days_in
from app.server.play.zones import city_of, is_fixed_offset


def warnings_of(game: LoadedGame) -> list[Message]:
    """Warnings that other settings would remove. The map's page shows `Settings.warnings`."""
    settings, options = game.rules.settings, game.options
    values = {**dict(settings), **game.row.lengths}
    ignored = settings.ignored(options.seats or len(game.seats))
    changed = [name for name in ignored if _is_chosen(game, settings, values, name)]
    lengths = [length for name, length in game.row.lengths.items() if name not in ignored]
    longest = timedelta(seconds=max(map(seconds_in, lengths), default=0))
    return [
        *(_no_effect(settings, name, ignored[name]) for name in changed),
        *_about_options(game, longest),
    ]


def _is_chosen(game: LoadedGame, settings: Settings, values: Json, name: str) -> bool:
    """A value is the moderator's unless it is a default, old or new, or came with a preset."""
    fields = type(settings).model_fields
    former = settings.former_defaults(values)
    if values[name] == fields[name].get_default(call_default_factory=True):
        return False
    if name in former and game.has_started and values[name] == former[name]:
        return False
    for preset in built_in(game.row.game):
        given = preset.settings or {}
        same = {key for key in fields.keys() & given if given[key] == values[key]}
        changed = {key for key in same if given[key] != fields[key].default}
        if changed > {name} or (name in same and same == fields.keys() & given):
            return False
    return True


def _no_effect(model: BaseModel, name: str, why: Message) -> Message:
    title = Message(type(model).model_fields[name].title or name)
    return msg("“{setting}” has no effect. {why}", setting=title, why=why)


def _about_options(game: LoadedGame, longest: timedelta) -> Iterator[Message]:
    options = game.options
    if options.hour and longest < DAY:
        yield _no_effect(options, "hour", msg("No phase lasts a day or more."))
    if options.extension != type(options).model_fields["extension"].default:
        if not options.extensions:
            yield _no_effect(options, "extension", msg("The players have no extensions."))
        elif timedelta(seconds=seconds_in(options.extension)) > longest:
            yield msg("No extension will last {length}: no phase does.", length=options.extension)
    today = game.now.astimezone(ZoneInfo(options.timezone or "UTC")).date()
    if options.holidays and not game.has_started and max(days_in(options.holidays)) < today:
        yield _no_effect(options, "holidays", msg("All those days are past."))
    if options.hour and is_fixed_offset(options.timezone):
        yield msg(
            "{zone} never changes to summer time. If your clocks do, choose a city.",
            zone=city_of(options.timezone, options.language),
        )
