from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.games import catalogue
from app.play.summary import GameOut, summary_of
from app.web import Visit, Visiting, api_router
from app.workshop.changing import change_settings
from app.workshop.presets import Preset, built_in, forget_rules, save_rules, saved_by
from app.workshop.samples import MapPreview, preview_map

router = api_router("Setting up")


class Changes(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str | None = None
    settings: Json = Field({}, description="A null deck or board is the standard one again")


class PresetOut(BaseModel):
    key: str = Field(description="Give it as `preset` when creating a game")
    game: str
    name: str
    description: str
    settings: Json | None = Field(description="Null for saved house rules")


class Saving(BaseModel):
    name: str
    game_id: int


class MapIn(BaseModel):
    board: Json


def _out(visit: Visit, preset: Preset) -> PresetOut:
    say = visit.speaker().say
    return PresetOut(
        key=preset.key,
        game=preset.game,
        name=say(preset.name),
        description=say(preset.description),
        settings=preset.settings,
    )


@router.patch("/games/{game_id}", response_model_exclude_unset=True)
def change_game(visit: Visiting, game_id: int, body: Changes) -> GameOut:
    """For the moderator, until the start: changes the title or any settings, and logs that."""
    change_settings(visit, game_id, body.settings, body.title)
    with visit.reading(game_id) as room:
        return summary_of(room, visit.account_id)


@router.get("/presets")
def list_presets(visit: Visiting) -> list[PresetOut]:
    """Every game's presets, and the house rules that the caller has saved."""
    ours = [preset for game in catalogue() for preset in built_in(game)]
    return [_out(visit, preset) for preset in (*ours, *saved_by(visit))]


@router.post("/presets", status_code=201)
def save_house_rules(visit: Visiting, body: Saving) -> PresetOut:
    """Saves a game's settings, board and decks, to use again."""
    return _out(visit, save_rules(visit, body.game_id, body.name))


@router.delete("/presets/{key}", status_code=204)
def forget_house_rules(visit: Visiting, key: str) -> None:
    """Forgets saved house rules. Games made from them do not change."""
    forget_rules(visit, key)


@router.post("/maps/preview")
def check_map(visit: Visiting, body: MapIn) -> MapPreview:
    """Checks and draws a Forum War board, and saves nothing."""
    visit.require_caller()
    return preview_map(body.board, visit.language)
