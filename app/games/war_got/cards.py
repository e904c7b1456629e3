"""The event deck, which is our own design."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.engine import Invalid, Name
from app.i18n import Message, Text, msg, nmsg
from app.kit.board import Key, Label

Reach = Literal["drawer", "everyone", "house"]
Instant = Literal["gain", "lose", "rally", "draw", "discard", "text"]
Lasting = Literal["income", "attack", "defence", "toll", "no-sea", "no-regions"]
LASTING = ("income", "attack", "defence", "toll", "no-sea", "no-regions")
REACHES: dict[Reach, Message] = {
    "drawer": msg("Whoever draws it"),
    "everyone": msg("Everyone"),
    "house": msg("A random House"),
}

_DECK: list[tuple[str, Message, Reach, Instant | Lasting, int]] = [
    ("sworn-swords", msg("Sworn Swords"), "drawer", "gain", 3),
    ("camp-fever", msg("Camp Fever"), "drawer", "lose", 2),
    ("a-raven-arrives", msg("A Raven Arrives"), "drawer", "draw", 1),
    ("seasoned-captain", msg("Seasoned Captain"), "drawer", "attack", 1),
    ("thick-walls", msg("Thick Walls"), "drawer", "defence", 1),
    ("debts-fall-due", msg("Debts Fall Due"), "drawer", "income", -2),
    ("call-the-banners", msg("Call the Banners"), "everyone", "rally", 1),
    ("wildling-raids", msg("Wildling Raids"), "everyone", "lose", 3),
    ("great-tourney", msg("Great Tourney"), "everyone", "gain", 2),
    ("long-summer", msg("Long Summer"), "everyone", "income", 2),
    ("autumn-gales", msg("Autumn Gales"), "everyone", "no-sea", 1),
    ("deep-winter", msg("Deep Winter"), "everyone", "no-regions", 1),
    ("weary-smallfolk", msg("Weary Smallfolk"), "everyone", "toll", 1),
    ("marriage-pact", msg("Marriage Pact"), "house", "gain", 4),
    ("poisoned-feast", msg("Poisoned Feast"), "house", "lose", 3),
    ("stolen-letters", msg("Stolen Letters"), "house", "discard", 1),
    ("rich-harvest", msg("Rich Harvest"), "house", "income", 3),
    ("traitor-at-the-gate", msg("Traitor at the Gate"), "house", "defence", -1),
]
_NAMES = {card: name for card, name, *_ in _DECK}


class EventCard(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Key
    name: Label | None = None
    reach: Reach = "drawer"
    effect: Instant | Lasting = "text"
    amount: Annotated[int, Field(ge=-20, le=20)] = 1
    text: Annotated[str, Field(max_length=500)] = ""
    """Shown to the table, for the moderator to apply."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.effect == "text" and not self.text:
            raise Invalid(msg("The card {id} needs an effect or a text.", id=self.id))
        if not self.lasts and self.amount < 1:
            raise Invalid(msg("The card {id} needs an amount of at least 1.", id=self.id))
        return self

    @property
    def lasts(self) -> bool:
        return self.effect in LASTING

    def as_name(self) -> Name:
        return Name(self.id, self.name or _NAMES.get(self.id, self.id))

    @property
    def wording(self) -> Text:
        n, change = self.amount, f"{self.amount:+}".replace("-", "−")
        wordings: dict[str, Text] = {
            "gain": msg("Armies in your strongest territory on a front: {change}.", change=change),
            "lose": msg("Your largest army loses {n}, but keeps one.", n=n),
            "rally": msg("Armies wherever you hold your own flag: {change}.", change=change),
            "draw": nmsg("Draw {n} territory card.", "Draw {n} territory cards.", n),
            "discard": msg("Territory cards to discard, oldest first: {n}.", n=n),
            "income": msg("Armies each turn: {change}.", change=change),
            "attack": msg("Your highest attacking die: {change}.", change=change),
            "defence": msg("Your highest defending die: {change}.", change=change),
            "toll": msg("The toll for each flag after a turn's first: {change}.", change=change),
            "no-sea": msg("You cannot attack by sea."),
            "no-regions": msg("Regions give you no armies."),
        }
        return self.text or wordings[self.effect]


def own_deck() -> list[EventCard]:
    return [
        EventCard(id=card, reach=reach, effect=effect, amount=amount)
        for card, _, reach, effect, amount in _DECK
    ]
