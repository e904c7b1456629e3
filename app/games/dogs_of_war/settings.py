"""The settings of a game of Dogs of War."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, field_validator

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
from app.i18n import N_, Message, fold_accents, msg

BOX_BATTLES = 2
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
    model_config = ConfigDict(serialize_by_alias=True)

    pace: Literal["day-night", "classic"] = setting(
        "day-night",
        N_("Pace"),
        N_("Everyone submits a ranked list each Day, or players act one at a time."),
        labels={"day-night": N_("Day and Night"), "classic": N_("Classic")},
    )
    laps: int = setting(2, N_("Laps"), N_("How many actions a player gets each Day."), ge=1, le=10)
    muster: Duration = setting("24h", N_("Muster"), N_("The time to buy soldiers."))
    day: Duration = setting("24h", N_("Day"), N_("The time to submit a ranked list."))
    night: Duration = setting("12h", N_("Night"), N_("The time for choices before the outcome."))
    turn: Duration = setting("24h", N_("Turn"), N_("The time for one turn at the classic pace."))
    macbeth: Literal["always", "bonus"] = setting(
        "always",
        N_("Lady Macbeth's extra captain"),
        N_("It counts toward the victory bonus, and may also score for those who beat her."),
        labels={"always": N_("Counts in defeat too"), "bonus": N_("Counts only toward the bonus")},
    )
    three_player_battles: int = setting(
        BOX_BATTLES,
        N_("Battlefields for three players"),
        N_("The board game has two, with four Houses. With three, all six Houses play."),
        ge=BOX_BATTLES,
        le=MOST_BATTLES,
        alias="battlefields",
    )
    numbers: Numbers = Field(
        default_factory=Numbers,
        title=N_("Numbers"),
        description=N_("Coins, captains, tracks, abilities and scoring."),
    )
    soldiers: dict[str, Soldier] = _data("soldiers", N_("Soldiers"), 1)
    tiles: dict[Key, Tile] = _data("tiles", N_("Tiles"), 2 * MOST_BATTLES)
    bonuses: dict[Key, Bonus] = _data("bonuses", N_("Victory bonuses"), MOST_BATTLES)
    tactics: dict[Key, Tactic] = _data("tactics", N_("Tactics"), 0)

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        # The file has only the tiles and bonuses that have changed.
        pieces = {name: shipped(name) | changed for name, changed in shipped("former").items()}
        return super().former_defaults(given) | pieces | {"macbeth": "bonus"}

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
        if seats == 3 and self.three_player_battles != BOX_BATTLES:
            return self.three_player_battles
        return self.numbers.battlefields[seats - 3]

    @property
    def macbeth_beaten(self) -> int:
        """The further captains that she counts as on a losing side."""
        return self.numbers.macbeth_captains if self.macbeth == "always" else 0

    def strength(self, soldier: str) -> int:
        return self.soldiers[soldier].strength

    def deck(self) -> list[str]:
        return [card for card in sorted(self.tactics) for _ in range(self.tactics[card].copies)]

    def ignored(self, seats: int) -> dict[str, Message]:
        only_three = {"three_player_battles": msg("It applies only to three players.")}
        return {
            **({} if seats == 3 else only_three),
            **self.only_with("pace", "classic", "turn"),
            **self.only_with("pace", "day-night", "laps", "muster", "day", "night"),
        }


NUMBER_TITLES = {
    "income": msg("Coins at each muster"),
    "battlefields": msg("Battlefields for three, four and five players"),
    "track": msg("Values of the House track"),
    "reach": msg("How far a marker can move"),
    "victory_steps": msg("Steps for a victory"),
    "glory_steps": msg("Steps for a victory at full reach"),
    "captain_points": msg("Points for each losing captain"),
    "support_shields": msg("Shields for the support card"),
    "unused_points": msg("Points for each unused card"),
    "coins_per_point": msg("Coins for a point"),
    "macbeth_captains": msg("Macbeth's captains"),
    "omalley_coins": msg("O'Malley's coins"),
    "conqueror_push": msg("The Conqueror's push"),
}
