"""Settings to start from: ours, and the house rules that an account has saved."""

from dataclasses import dataclass
from functools import cache

from sqlalchemy import delete, select

from app import engine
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
    key: str
    game: str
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

    usual = (
        engine.Preset(
            "standard", msg("Standard"), msg("The rules as written, at a forum's pace."), {}
        ),
        engine.Preset(
            "daily",
            msg("Daily"),
            msg("Phases of a day at most, and no clock at weekends."),
            {**lengths("24h", "12h"), "skip_weekends": True},
        ),
        engine.Preset(
            "live", msg("Live"), msg("Phases of minutes, for one sitting."), lengths("5m", "2m")
        ),
    )
    return [Preset(p.key, game, p.title, p.blurb, p.settings) for p in (*usual, *kind.presets)]


def saved_by(ctx: RequestContext) -> list[Preset]:
    mine = select(HouseRules).filter_by(account_id=ctx.account_id).order_by(HouseRules.name)
    with ctx.site.db.read() as session:
        return [Preset(f"{_SAVED}{row.id}", row.game, row.name) for row in session.scalars(mine)]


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
    """From any game that the caller may see. The same name replaces the earlier rules."""
    caller, name = ctx.require_caller(), clean_line(name, msg("Name"), 60)
    with ctx.change_game(game_id) as loaded:
        game = loaded.row.game
        mine = loaded.session.scalars(select(HouseRules).filter_by(account_id=caller.id)).all()
        row = next((each for each in mine if (each.game, each.name) == (game, name)), None)
        if row is None and len(mine) >= MOST_SAVED:
            raise Conflict(msg("The limit is {max_length} entries.", max_length=MOST_SAVED))
        row = row or HouseRules(account_id=caller.id, game=game, name=name)
        row.edition, row.options = loaded.row.edition, {**loaded.row.options, **loaded.row.lengths}
        loaded.session.add(row)
        loaded.session.flush()
        return Preset(f"{_SAVED}{row.id}", game, name)


def forget_rules(ctx: RequestContext, key: str) -> None:
    ctx.require_caller()
    if not any(each.key == key for each in saved_by(ctx)):
        raise no_such_page()
    with ctx.site.db.write() as session:
        session.execute(delete(HouseRules).filter_by(id=int(key.removeprefix(_SAVED))))
