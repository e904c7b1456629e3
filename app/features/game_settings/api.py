from app.engine import Refused
from app.features.game_settings.maps import read_map
from app.features.game_settings.presets import Preset, built_in, forget_rules, save_rules, saved_by
from app.features.game_settings.responses import summary_with_warnings
from app.features.game_settings.samples import preview_map
from app.features.game_settings.schemas import Changes, MapIn, MapPreview, PresetOut, Saving
from app.features.game_settings.service import change_settings
from app.games import catalogue
from app.i18n import msg
from app.kit.map_files import Choices
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.play.summary import GameOut
from app.server.web import PRACTICE, SANDBOX, Context, RequestContext, allow, api_router

router = api_router("Setting up")


def _preset_out(ctx: RequestContext, preset: Preset) -> PresetOut:
    say = ctx.speaker().say
    return PresetOut(
        key=preset.key,
        game=preset.game,
        name=say(preset.name),
        description=say(preset.description),
        settings=preset.settings,
    )


@router.patch(
    "/games/{game_id}", response_model_exclude_unset=True, dependencies=[allow(SANDBOX, PRACTICE)]
)
def change_game(ctx: Context, game_id: int, body: Changes) -> GameOut:
    """For the moderator, until the start: changes the title or any settings, and logs that."""
    change_settings(ctx, game_id, body.settings, body.title)
    with ctx.read_game(game_id) as game:
        return summary_with_warnings(ctx, game)


@router.get("/presets")
def list_presets(ctx: Context) -> list[PresetOut]:
    """Every game's presets, and the house rules that the caller has saved."""
    standard = [preset for game in catalogue() for preset in built_in(game)]
    return [_preset_out(ctx, preset) for preset in (*standard, *saved_by(ctx))]


@router.post("/presets", status_code=201)
def save_house_rules(ctx: Context, body: Saving) -> PresetOut:
    """Saves a game's settings, board and decks, to use again."""
    return _preset_out(ctx, save_rules(ctx, body.game_id, body.name))


@router.delete("/presets/{key}", status_code=204)
def forget_house_rules(ctx: Context, key: str) -> None:
    """Deletes saved house rules. Games made from them do not change."""
    forget_rules(ctx, key)


@router.post("/maps/preview", dependencies=[queued(FILE_PARSING)])
def check_map(ctx: Context, body: MapIn) -> MapPreview:
    """Checks and draws a board, or makes one from a map file's text. It saves nothing."""
    ctx.require_caller()
    if bool(body.board) == (body.text is not None):
        raise Refused(msg("Give either {one} or {other}.", one="board", other="text"))
    if body.text is None:
        return preview_map(body.board, ctx.language, body.game)
    choices = Choices("", body.name_property, body.region_property)
    result = read_map(ctx.site, body.text.encode(errors="replace"), choices)
    if result.fault:
        raise Refused(result.fault)
    return preview_map(result.board, ctx.language, body.game, result)
