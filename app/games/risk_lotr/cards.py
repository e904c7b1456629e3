"""Events and powers: what a card may say, and how it is worded."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.engine import Invalid
from app.games.risk_lotr.board import Mission, Part, Side
from app.i18n import Message, Text, msg
from app.kit.board import Key, Label
from app.kit.risk.arming import Timing
from app.kit.risk.state import Stage

EventEffect = Literal[
    "leader", "favour", "muster", "halve", "quest", "news", "freeze", "sea-toll", "halt", "valour"
]  # fmt: skip
Duration = Literal["turn", "round", "next-event"]
PowerEffect = Literal[
    "turncoats", "close-bridge", "breach", "mountains", "attackers", "defenders", "moves",
    "withdraw", "relocate", "sea-bonus", "wreck", "text",
    "ring-hold", "ring-roll", "ring-change", "ring-either", "ring-gift",
]  # fmt: skip

_OWN_TURN, _INVADING = Timing(Stage.END), Timing(Stage.ATTACK, attacks=True)
_INVADED, _ANY_TURN = Timing(defends=True), Timing(Stage.END, watches=True)
TIMINGS: dict[str, Timing] = {
    **dict.fromkeys(("turncoats", "breach", "mountains", "attackers", "sea-bonus"), _INVADING),
    **dict.fromkeys(("close-bridge", "defenders", "wreck"), _INVADED),
    **dict.fromkeys(("relocate", "text", "ring-gift"), _OWN_TURN),
    **dict.fromkeys(("ring-hold", "ring-roll", "ring-change", "ring-either"), _ANY_TURN),
    "withdraw": Timing(defends=True, retreats=True),
    "moves": Timing(Stage.MOVE, adds_move=True),
}
STRUCK = 3
"""How many territories a `muster`, `halve` or `freeze` picks."""
DISFAVOUR = 2
LASTING = ("freeze", "sea-toll", "halt", "valour")


class Card(Part):
    id: Key
    name: Label | None = None
    effect: EventEffect | PowerEffect
    amount: Annotated[int, Field(ge=-20, le=20)] = 0
    place: Key | None = None
    """A favour's territory, or the only one in which a card changes the Ring's step."""
    side: Side | None = None
    copies: Annotated[int, Field(ge=1, le=10)] = 1
    points: Annotated[int, Field(ge=0, le=20)] = 1
    """Events score none."""
    text: Annotated[str, Field(max_length=500)] = ""
    """For a `news` event or a `text` power: shown to the table, for the moderator to apply."""
    lasts: Duration | None = None
    """For a lasting event, which otherwise lasts a round, or for `news`."""
    leader: bool = False
    """Whether an event also brings back leaders."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.effect in ("news", "text") and not self.text:
            raise Invalid(msg("The card {id} needs an effect or a text.", id=self.id))
        if self.effect == "favour" and not (self.place and self.side):
            raise Invalid(msg("The card {id} needs a place and a side.", id=self.id))
        if self.amount < 0 and self.effect != "ring-change":
            raise Invalid(msg("The card {id} needs an amount of at least 1.", id=self.id))
        # No event need ever follow, and the game ends only if the Ring moves.
        is_endless = self.effect == "halt" and self.lasts == "next-event"
        if is_endless or (self.lasts and self.effect not in (*LASTING, "news")):
            raise Invalid(msg("The card {id} cannot have that duration.", id=self.id))
        if self.leader and not self.is_event:
            raise Invalid(msg("The card {id} must be an event to bring back leaders.", id=self.id))
        return self

    @property
    def duration(self) -> Duration | None:
        return self.lasts or ("round" if self.effect in LASTING else None)

    @property
    def is_event(self) -> bool:
        return self.effect not in TIMINGS

    @property
    def wording(self) -> Text:
        effect = self._effect()
        if self.leader and self.effect != "leader":
            return msg("{first} {second}", first=_WORDINGS["leader"], second=effect)
        return effect

    def _effect(self) -> Text:
        if self.text:
            return self.text
        change = f"{self.amount:+}".replace("-", "−")
        values = {"n": self.amount, "change": change, "place": self.place, "side": self.side}
        if self.duration == "round" and self.effect in _FOR_A_ROUND:
            return Message(_FOR_A_ROUND[self.effect].template, values)
        effect = Message(_WORDINGS[self.effect].template, values)
        if self.duration:
            return Message(_DURATIONS[self.duration].template, {"effect": effect})
        if self.place and not self.is_event:
            return msg("Only in {place:territory}: {effect}", place=self.place, effect=effect)
        return effect


_DURATIONS = {
    "turn": msg("For the rest of this turn, {effect}"),
    "round": msg("For a round, {effect}"),
    "next-event": msg("Until the next event, {effect}"),
}
# Records hold these sentences whole.
_FOR_A_ROUND = {
    "freeze": msg("For a round, no attack or move enters or leaves three random territories."),
    "sea-toll": msg("For a round, the armies lost in starting an invasion by sea: {n}."),
}
_WORDINGS = {
    "leader": msg("Everyone who lacks a leader gets one back at once."),
    "favour": msg(
        "Armies in {place:territory}: {change} if {side:house} holds it, −2 if the other side does."
    ),
    "muster": msg("Armies in three random territories: {change} each."),
    "halve": msg("Three random territories lose half their armies."),
    "quest": msg("Armies in a territory that only you know, once you take it: {change}."),
    "freeze": msg("no attack or move enters or leaves three random territories."),
    "sea-toll": msg("the armies lost in starting an invasion by sea: {n}."),
    "halt": msg("the Ring stays where it is."),
    "valour": msg("a leader in battle adds {n} more to the highest die."),
    "turncoats": msg("As you invade, up to {n} of the defenders join you."),
    "close-bridge": msg("A bridge over which you are invaded closes for that turn."),
    "breach": msg("A stronghold that you invade gives no bonus this turn."),
    "mountains": msg("Attack across one range of mountains. That attack plays this card."),
    "attackers": msg("Armies in the territory from which you invade: {change}."),
    "defenders": msg("Armies in your invaded territory: {change}."),
    "moves": msg("Moves this turn: {change}."),
    "withdraw": msg("Your invaded armies and leader retreat to a neighbouring territory of yours."),
    "relocate": msg("Move a leader to any territory of yours. Name where from, then where to."),
    "sea-bonus": msg("Your highest die in this turn's attacks by sea: {change}."),
    "wreck": msg("The armies about to roll against you by sea are destroyed."),
    "ring-hold": msg("The Ring stays where it is this turn."),
    "ring-roll": msg("The Ring needs a roll to leave a territory that has no die."),
    "ring-change": msg("The Ring's roll: {change}."),
    "ring-either": msg("Hurry or delay the Ring by changing its roll by {n}."),
    "ring-gift": msg(
        "If you hold the Ring's territory, armies there: {change}. If not, it moves on."
    ),
}
_REWARDS = {
    "here": msg("Armies there: {n}."),
    "region": msg("Armies in its region: {n}."),
    "anywhere": msg("Armies anywhere: {n}."),
    "port": msg("Armies in one port of yours: {n}."),
    "reserve": msg("Armies held back for a later attack: {n}."),
    "card": msg("A territory card, unless you hold five."),
}


def reward(mission: Mission, side: str | None) -> Message:
    return Message(_REWARDS[mission.reward].template, {"n": mission.armies.of(side)})
