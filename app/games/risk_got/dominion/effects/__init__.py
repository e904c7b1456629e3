"""The typed list of effects that a character or maester card is made from."""

from typing import Annotated

from pydantic import Field

from app.games.risk_got.dominion.effects import blows, boons, invasions, rolls

AnyEffect = Annotated[
    invasions.Dice | invasions.Rally | invasions.BuyOff | invasions.Truce | invasions.Peace
    | invasions.Withdraw | invasions.Relief | invasions.Plunder | invasions.Hostage
    | invasions.Bleed | invasions.Ambush | invasions.Trap
    | rolls.TopFace | rolls.Boost | rolls.Reroll
    | boons.FreeUnit | boons.Garrison | boons.Muster | boons.Levy | boons.Raid | boons.Toll
    | boons.ExtraMove | boons.FreeMove | boons.ExtraCard | boons.Choose
    | blows.Desertion | blows.Plague | blows.Starve | blows.Winter | blows.Theft | blows.Disgrace
    | blows.Slay | blows.Pilfer | blows.DoublePrices | blows.Halve | blows.Cancel,
    Field(discriminator="kind"),
]  # fmt: skip
