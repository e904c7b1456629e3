"""Character and maester cards: a moment, a price and effects."""

from dataclasses import replace
from functools import cached_property, reduce
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.engine import Invalid, Name
from app.games.risk_got.board import Realm
from app.games.risk_got.dominion.effects import AnyEffect
from app.games.risk_got.dominion.effects.base import EARLY, Gold, Moment
from app.games.risk_got.dominion.effects.invasions import Withdraw
from app.i18n import Message, Text, msg
from app.kit.board import Key, Label
from app.kit.risk.arming import Timing
from app.kit.risk.state import Stage

_ATTACKS = Timing(Stage.ATTACK, attacks=True)
_DEFENDS = Timing(defends=True)
_EITHER = Timing(Stage.ATTACK, attacks=True, defends=True)
_WATCHES = Timing(watches=True)
MOMENTS: dict[Moment, tuple[Timing, Message]] = {
    Moment.ANY_TIME: (Timing(Stage.END, defends=True), msg("At any time")),
    Moment.TURN_START: (Timing(Stage.START), msg("As your turn starts")),
    Moment.REINFORCING: (Timing(Stage.REINFORCE), msg("As you reinforce")),
    Moment.BEFORE_INVASIONS: (Timing(Stage.PREPARE), msg("Before your attacks")),
    Moment.INVADING: (_ATTACKS, msg("As you invade")),
    Moment.INVADED: (_DEFENDS, msg("As you are invaded")),
    Moment.ANY_INVASION: (_EITHER, msg("As you invade or are invaded")),
    Moment.COMMITTED: (_DEFENDS, msg("Before a roll against you")),
    Moment.ATTACK_ROLL: (_ATTACKS, msg("After your attack roll")),
    Moment.DEFENCE_ROLL: (_DEFENDS, msg("After your defence roll")),
    Moment.ANY_ROLL: (_EITHER, msg("After a roll in your battle")),
    Moment.MOVING: (Timing(Stage.MOVE), msg("As you move")),
    Moment.DRAWING: (Timing(Stage.MOVE), msg("As you draw a territory card")),
    Moment.BUYING: (Timing(Stage.END), msg("As you buy a maester card")),
    Moment.RIVAL_TURN: (_WATCHES, msg("As an opponent's turn starts")),
    Moment.RIVAL_CARD: (_WATCHES, msg("As an opponent plays a maester card")),
    Moment.OTHERS_FIGHT: (_WATCHES, msg("As one opponent invades another")),
}
_CONDITIONS = {
    "castle": msg("Only if the territory has a castle."),
    "port": msg("Only if the territory has a port."),
    "castle-or-port": msg("Only if the territory has a castle or port."),
    "one-army": msg("Only if the territory has a single army."),
}
_NAMES = {
    "buy-off": msg("Buy Off"),
    "attack-best-die": msg("Vanguard"),
    "castle-best-die": msg("High Walls"),
    "port-best-die": msg("Harbour Chain"),
    "free-knight": msg("Free Knight"),
    "free-siege": msg("Free Siege Engine"),
    "free-fortification": msg("Free Fortification"),
    "top-face": msg("Fortune"),
    "coastal-raid": msg("Coastal Raid"),
    "plunder": msg("Plunder"),
    "withdraw": msg("Withdraw"),
    "three-garrisons": msg("Three Garrisons"),
    "high-ground": msg("High Ground"),
    "ambush": msg("Ambush"),
    "truce": msg("Truce"),
    "desertion": msg("Desertion"),
    "theft": msg("Theft"),
    "cancel": msg("Cancel"),
    "lose-a-point": msg("Disgrace"),
    "hostage": msg("Hostage"),
    "curse": msg("Curse"),
    "steal-card": msg("Stolen Letter"),
    "all-discard": msg("Burnt Letters"),
    "half-income": msg("Poor Harvest"),
    "trap": msg("Trap"),
    "bleed-both": msg("Bleed Both"),
    "winter": msg("Winter"),
    "hidden-levy": msg("Hidden Levy"),
    "relief": msg("Relief"),
    "starve": msg("Starve"),
    "plague": msg("Plague"),
    "muster": msg("Muster"),
    "double-prices": msg("Double Prices"),
    "turncoats": msg("Turncoats"),
    "peace": msg("Peace"),
    "assassin": msg("Assassin"),
}


class Card(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Key
    name: Label | None = None
    price: Gold
    when: Moment
    only: Literal["castle", "port", "castle-or-port", "one-army"] | None = None
    """What the invaded territory must have."""
    effects: Annotated[list[AnyEffect], Field(max_length=5)] = []
    text: Annotated[str, Field(max_length=500)] = ""
    """Shown when it is played, for the moderator to apply."""

    @model_validator(mode="after")
    def _works(self) -> Self:
        if not (self.effects or self.text):
            raise Invalid(msg("The card {id} needs an effect or a text.", id=self.id))
        if any(self.when not in effect.moments for effect in self.effects):
            raise Invalid(msg("An effect of {id} cannot work at its moment.", id=self.id))
        if sum(effect.takes is not None for effect in self.effects) > 1:
            raise Invalid(msg("Only one effect of {id} may take a target.", id=self.id))
        return self

    @cached_property
    def timing(self) -> Timing:
        adds_move = self.when is Moment.MOVING and not self.text
        return replace(MOMENTS[self.when][0], retreats=self.has(Withdraw), adds_move=adds_move)

    @cached_property
    def serves_steps(self) -> bool:
        """Whether it comes before the attacks, and does nothing but help later steps."""
        helps = (effect.helps_steps for effect in self.effects)
        return self.when in EARLY and not self.text and all(helps)

    def has(self, effect: type) -> bool:
        return any(isinstance(each, effect) for each in self.effects)

    def as_name(self) -> Name:
        takes = next((effect.takes for effect in self.effects if effect.takes), None)
        return Name(self.id, self.name or _NAMES.get(self.id, self.id), takes=takes)

    def suits(self, realm: Realm, armies: int) -> bool:
        return {
            None: True,
            "castle": realm.castle,
            "port": bool(realm.port),
            "castle-or-port": realm.castle or bool(realm.port),
            "one-army": armies == 1,
        }[self.only]

    @cached_property
    def wording(self) -> Text:
        parts: list[Text] = [effect.text() for effect in self.effects]
        parts += [_CONDITIONS[self.only]] if self.only else []
        parts += [self.text] if self.text else []
        return reduce(lambda first, then: Message("{a} {b}", {"a": first, "b": then}), parts)


class Maester(Card):
    copies: Annotated[int, Field(ge=1, le=10)] = 1


class Character(Card):
    house: Key
