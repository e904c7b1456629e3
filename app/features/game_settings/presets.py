"""Settings to start from: the built-in presets, and an account's saved house rules."""

from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import delete, select

from app.engine import Json, Refused
from app.features.game_settings.models import HouseRules
from app.features.game_settings.service import merged
from app.games import game_type
from app.i18n import Text, msg
from app.problems import Conflict, no_such_page
from app.server.play.models import FrozenSettings
from app.server.web import RequestContext
from app.server.web.schema_forms import controls_of
from app.typed_text import clean_line

MOST_SAVED = 50
_SAVED = "saved-"


@dataclass(frozen=True, slots=True)
class Preset:
    game: str
    key: str
    name: Text
    description: Text = ""
    settings: Json | None = None
    """None for saved rules, which are read only when used."""


@cache
def built_in(game: str) -> list[Preset]:
    kind = game_type(game)
    names = [control.name for control in controls_of(kind.settings_type) if control.is_length]

    def lengths(usual: str, short: str) -> Json:
        return {name: short if name in kind.short_lengths else usual for name in names}

    daily, live = {**lengths("24h", "12h"), "skip_weekends": True}, lengths("5m", "2m")
    preset = partial(Preset, game)
    return [
        preset("standard", msg("Standard"), msg("The rules as written, at a forum's pace."), {}),
        preset(
            "daily", msg("Daily"), msg("Phases of a day at most, and no clock at weekends."), daily
        ),
        preset("live", msg("Live"), msg("Phases of minutes, for one sitting."), live),
        *(preset(each.key, each.title, each.blurb, each.settings) for each in kind.presets),
    ]


def saved_by(ctx: RequestContext) -> list[Preset]:
    mine = select(HouseRules).filter_by(account_id=ctx.account_id).order_by(HouseRules.name)
    with ctx.site.db.read() as session:
        return [Preset(row.game, f"{_SAVED}{row.id}", row.name) for row in session.scalars(mine)]


def presets_for(ctx: RequestContext, game: str) -> list[Preset]:
    return [*built_in(game), *(each for each in saved_by(ctx) if each.game == game)]


def preset_settings(ctx: RequestContext, game: str, key: str | None) -> Json:
    if not key:
        return {}
    preset = next((each for each in presets_for(ctx, game) if each.key == key), None)
    if preset and preset.settings is not None:
        return dict(preset.settings)
    with ctx.site.db.read() as session:
        if preset and (row := session.get(HouseRules, int(key.removeprefix(_SAVED)))):
            return {**session.get_one(FrozenSettings, row.edition).settings, **row.options}
    raise Refused(msg("“{text}” is not a known {noun}.", text=key[:60], noun=msg("preset")))


def with_preset(ctx: RequestContext, game: str, key: str | None, changes: Json) -> Json:
    return merged(game_type(game).settings_type, preset_settings(ctx, game, key), changes)


def save_rules(ctx: RequestContext, game_id: int, name: str) -> Preset:
    """Save the settings of any game that the caller may see, replacing any of the same name."""
    caller, name = ctx.require_caller(), clean_line(name, msg("Name"), 60)
    with ctx.change_game(game_id) as game:
        key = game.row.game
        mine = game.session.scalars(select(HouseRules).filter_by(account_id=caller.id)).all()
        row = next((each for each in mine if (each.game, each.name) == (key, name)), None)
        if row is None and len(mine) >= MOST_SAVED:
            raise Conflict(msg("The limit is {max_length} entries.", max_length=MOST_SAVED))
        row = row or HouseRules(account_id=caller.id, game=key, name=name)
        row.edition, row.options = game.row.edition, {**game.row.options, **game.row.lengths}
        game.session.add(row)
        game.session.flush()
        return Preset(key, f"{_SAVED}{row.id}", name)


def forget_rules(ctx: RequestContext, key: str) -> None:
    ctx.require_caller()
    if not any(each.key == key for each in saved_by(ctx)):
        raise no_such_page()
    with ctx.site.db.write() as session:
        session.execute(delete(HouseRules).filter_by(id=int(key.removeprefix(_SAVED))))
