from pydantic import BaseModel, Field

from app.features.history.dice import DiceOut, dice_of
from app.features.history.luck import tally_of
from app.features.history.timeline import chosen_phase
from app.server.web import PRACTICE, Context, allow, api_router

router = api_router("Dice")


class FortuneOut(BaseModel):
    seat: int
    name: str
    trials: int = Field(description="How many times the dice decided something for this player")
    expected: float
    actual: float


class LuckOut(BaseModel):
    unit: str | None = Field(description="What is counted; null for a game without dice")
    players: list[FortuneOut]
    faces: dict[int, list[int]] = Field(description="By number of sides, how often each value fell")
    complete: bool = Field(description="False while a long game is being counted: ask again")


@router.get("/games/{game_id}/phases/{phase}/dice", dependencies=[allow(PRACTICE)])
def read_dice(ctx: Context, game_id: int, phase: int) -> DiceOut:
    """All that is needed to recompute a phase's dice. Its key appears once it has closed."""
    with ctx.read_game(game_id) as game:
        return dice_of(game, chosen_phase(game, phase, first=0))


@router.get("/games/{game_id}/luck", dependencies=[allow(PRACTICE)])
def read_luck(ctx: Context, game_id: int) -> LuckOut:
    """Each player's expected and actual results."""
    with ctx.read_game(game_id) as game:
        tally, unit = tally_of(game), game.rules.presenter.luck_unit
        return LuckOut(
            unit=ctx.speaker().say(unit) if unit else None,
            players=[
                FortuneOut(
                    seat=seat.number,
                    name=seat.name,
                    trials=own.trials,
                    expected=own.expected,
                    actual=own.actual,
                )
                for seat, own in zip(game.seats, tally.seats, strict=True)
            ],
            faces=tally.faces_by_die(),
            complete=tally.through >= game.row.window,
        )
