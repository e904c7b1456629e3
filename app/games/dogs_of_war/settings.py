"""The settings of a game of Dogs of War."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from app.engine import Duration, Invalid, Settings, setting
from app.games.dogs_of_war.pieces import (
    MOST_BATTLES,
    SOLDIERS,
    SPACES,
    Bonus,
    Key,
    Numbers,
    Soldier,
    Space,
    Tactic,
    shipped,
)
from app.i18n import N_, fold_accents, msg

Tile = Annotated[tuple[Space, ...], Field(min_length=1, max_length=SPACES)]


def _data(name: str, title: str, least: int) -> Any:
    return Field(
        default_factory=lambda: shipped(name),
        validate_default=True,
        title=title,
        description=N_("Replace these with your own copy's, if you wish."),
        min_length=least,
        max_length=40,
    )


class DogsSettings(Settings):
    pace: Literal["day-night", "classic"] = setting(
        "day-night",
        N_("Pace"),
        N_("Everyone files a ranked list each Day, or players act one at a time."),
        labels={"day-night": N_("Day and Night"), "classic": N_("Classic")},
    )
    laps: int = setting(2, N_("Laps"), N_("How many actions a player gets each Day."), ge=1, le=10)
    muster: Duration = setting("24h", N_("Muster"), N_("The time to buy soldiers."))
    day: Duration = setting("24h", N_("Day"), N_("The time to file a ranked list."))
    night: Duration = setting("12h", N_("Night"), N_("The time for choices before the outcome."))
    turn: Duration = setting("24h", N_("Turn"), N_("The time for one turn at the classic pace."))
    numbers: Numbers = Field(
        default_factory=Numbers,
        title=N_("Numbers"),
        description=N_("Coins, captains, tracks, abilities and scoring."),
    )
    soldiers: dict[str, Soldier] = _data("soldiers", N_("Soldiers"), 1)
    tiles: dict[Key, Tile] = _data("tiles", N_("Tiles"), 2 * MOST_BATTLES)
    bonuses: dict[Key, Bonus] = _data("bonuses", N_("Victory bonuses"), MOST_BATTLES)
    tactics: dict[Key, Tactic] = _data("tactics", N_("Tactics"), 0)

    @field_validator("soldiers")
    @classmethod
    def _four_kinds(cls, soldiers: dict[str, Soldier]) -> dict[str, Soldier]:
        if set(soldiers) != set(SOLDIERS):
            raise Invalid(msg("The keys must be {keys}.", keys=SOLDIERS))
        return soldiers

    @field_validator("tactics")
    @classmethod
    def _told_apart(cls, tactics: dict[str, Tactic]) -> dict[str, Tactic]:
        typed = [fold_accents(card) for card in tactics]
        for card in tactics:
            if typed.count(fold_accents(card)) > 1:
                raise Invalid(msg("“{text}” is given too often.", text=card))
        return tactics

    @property
    def classic(self) -> bool:
        return self.pace == "classic"

    @property
    def years(self) -> int:
        return len(self.numbers.captains)

    def battlefields(self, seats: int) -> int:
        return self.numbers.battlefields[seats - 3]

    def strength(self, soldier: str) -> int:
        return self.soldiers[soldier].strength

    def deck(self) -> list[str]:
        return [card for card in sorted(self.tactics) for _ in range(self.tactics[card].copies)]
