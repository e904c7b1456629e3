"""Changes a game's settings before it starts."""

from dataclasses import dataclass, replace
from functools import cache

from pydantic import BaseModel

from app.engine import AnyGame, Effects, Json, Refused
from app.i18n import Message, Text, msg
from app.problems import Conflict
from app.server.play import OPEN, LoadedGame
from app.server.play.frozen_settings import store_settings
from app.server.play.options import Options
from app.server.play.seats import LONGEST_TITLE, is_full, read_settings, start, with_site_data
from app.server.web import RequestContext
from app.server.web.schema_forms import Control, controls_of
from app.typed_text import clean_line

DRAWINGS = "drawings"
"""The setting that holds the generated drawings of uploaded boards."""


@dataclass(frozen=True, slots=True)
class Draft:
    """A snapshot of a game's settings, so that changes are checked and drawn without a lock."""

    rules: AnyGame
    edition: str
    options: Json
    """With the phase lengths."""
    table: Options

    @property
    def settings(self) -> Json:
        return {**self.rules.settings.model_dump(mode="json", by_alias=True), **self.options}


@cache
def data_titles(model: type[BaseModel]) -> dict[str, Message]:
    """The titles of the settings that hold a deck, a table of numbers or a board."""
    plain = {control.name for control in controls_of(model)} | {DRAWINGS}
    fields = {info.alias or name: info for name, info in model.model_fields.items()}
    return {name: Message(info.title or name) for name, info in fields.items() if name not in plain}


def is_board(value: object) -> bool:
    return isinstance(value, dict) and "territories" in value


def merged(model: type[BaseModel], settings: Json, changes: Json) -> Json:
    """Apply `changes` to `settings`. A deck or board set to None goes back to the standard one."""
    result, data = {**settings, **changes}, data_titles(model)
    for name in data.keys() & changes.keys():
        if is_board(settings.get(name)) and changes[name] != settings[name]:
            result.pop(DRAWINGS, None)
        if changes[name] is None:
            del result[name]
    if "board" in data and "board" in changes and "objectives" not in changes:
        old, new = settings.get("board"), changes["board"]
        if _places(old) != _places(new) or (is_board(new) and "objectives" in new):
            result.pop("objectives", None)
    return result


def replaces_objectives(draft: Draft, board: object) -> bool:
    model, before = draft.rules.settings_type, draft.settings
    return "objectives" in before.keys() - merged(model, before, {"board": board}).keys()


def _places(board: object) -> object:
    """The region ids and the number of territories, on which a deck of objectives depends."""
    match board:
        case {"regions": [*regions], "territories": [*territories]}:
            return [each.get("id") for each in regions if isinstance(each, dict)], len(territories)
    return object()


def require_changeable(ctx: RequestContext, game: LoadedGame) -> None:
    ctx.require_moderator(game)
    if game.row.status != OPEN:
        raise Conflict(msg("This can be done only before the game starts."))


def draft_of(ctx: RequestContext, game_id: int) -> Draft:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        require_changeable(ctx, game)
        return Draft(
            game.rules, game.row.edition, game.row.options | game.row.lengths, game.options
        )


def change_settings(
    ctx: RequestContext,
    game_id: int,
    changes: Json,
    title: str | None = None,
    *,
    may_start: bool = True,
) -> bool:
    """Return whether anything changed.

    Lowering the seats to those taken starts the game, unless a board or deck changes too.
    """
    draft = draft_of(ctx, game_id)
    settings = merged(draft.rules.settings_type, draft.settings, changes)
    rules, options = read_settings(draft.rules.key, settings, draft.table)
    rules = with_site_data(ctx.site, rules)
    differences = _differences(draft, rules, options)
    with ctx.change_game(game_id) as game:
        require_changeable(ctx, game)
        row = game.row
        if (row.edition, row.options | row.lengths) != (draft.edition, draft.options):
            raise Conflict(msg("Someone else has just changed the settings. Try again."))
        _require_fit(game, rules, options)
        title = row.title if title is None else clean_line(title, msg("Title"), LONGEST_TITLE)
        if title != row.title:
            row.title = title
            differences.append(msg("Title"))
        if not differences:
            return False
        row.edition, row.lengths = store_settings(game.session, rules), rules.settings.lengths()
        row.options, row.public = options.model_dump(mode="json"), options.public
        game.rules, game.options = rules, options
        text = msg("The settings were changed: {changes}.", changes=differences)
        game.log("settings", text, by=game.moderator_name(ctx.require_caller().name))
        changes_data = changes.keys() & data_titles(rules.settings_type)
        has_new_seats = options.seats != draft.table.seats
        if may_start and is_full(game) and has_new_seats and not (changes_data or row.opening):
            start(game)
    return True


def _require_fit(game: LoadedGame, rules: AnyGame, options: Options) -> None:
    seated, opening = len(game.seats), game.row.opening
    if (options.seats or 0) < seated or (opening and options.seats != seated):
        raise Conflict(msg("The number of players does not fit the seats that are taken."))
    if seated and options.anonymous != game.options.anonymous:
        raise Conflict(msg("Anonymous seats can be switched only while nobody is seated."))
    if opening:
        try:
            rules.from_position(opening, game.players, Effects.for_window(b"", "", 0))
        except Refused:
            # The cause might name a secret card or objective.
            raise Conflict(msg("The imported position does not fit these settings.")) from None


def _differences(draft: Draft, rules: AnyGame, options: Options) -> list[Text]:
    before = draft.settings
    after = replace(draft, rules=rules, options=options.model_dump(mode="json")).settings
    plain = [*controls_of(rules.settings_type), *controls_of(Options)]
    changed = [c for c in plain if after[c.name] != before.get(c.name, c.default)]
    titles = data_titles(rules.settings_type)
    return [
        *(_describe(control, after[control.name]) for control in changed),
        *(title for name, title in titles.items() if after[name] != before[name]),
    ]


def _describe(control: Control, value: object) -> Message:
    if control.kind == "checkbox":
        value = msg("Yes") if value else msg("No")
    else:
        value = "–" if value is None else control.options.get(value, value)
    return Message("{name} ({value})", {"name": control.title, "value": value})
