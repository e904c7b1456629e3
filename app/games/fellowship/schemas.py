"""Fellowship's seats and events, for /openapi.json."""

from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from app.engine.schemas import EventData, Schemas, SeatNumber, StoredMessage, about


class FellowshipInfluence(TypedDict):
    """General influence."""

    used: int
    limit: int


class FellowshipSeat(TypedDict):
    """A player's keys in `fellowship`."""

    side: Annotated[str, about("The id of the player's side")]
    hand_count: Annotated[int, about("How many cards the player holds")]
    hand_size: Annotated[int, about("How many cards the hand is adjusted to")]
    deck_count: Annotated[int, about("How many cards the deck has left")]
    stored: Annotated[list[str], about("The ids of the stored cards")]
    eliminated: Annotated[list[str], about("The ids of the eliminated cards")]
    tapped_sites: Annotated[list[str], about("The ids of the tapped sites")]
    points: Annotated[dict[str, int], about("Points by source")]
    council: Annotated[int, about("The total if the Council sat now")]
    swaps: Annotated[int, about("Swaps of a hazard with the sideboard that are left")]
    double_lands: Annotated[dict[str, int], about("The roll needed to leave each double land")]
    influence: NotRequired[Annotated[FellowshipInfluence, about("Under the base rules")]]
    cards: NotRequired[Annotated[list[str], about("Secret: the ids of the cards in hand")]]
    discard: NotRequired[Annotated[list[str], about("Secret: the ids of the discards")]]
    sideboard: NotRequired[Annotated[list[str], about("Secret: the ids of the sideboard's cards")]]
    passes: NotRequired[
        Annotated[dict[str, int], about("Secret: each step passed in advance, with its last round")]
    ]
    sites: NotRequired[
        Annotated[list[str], about("Secret: the site deck; empty allows every site")]
    ]
    habits: NotRequired[
        Annotated[list[str], about("Secret: standing choices, under the base rules")]
    ]
    queue: NotRequired[
        Annotated[list[str], about("Secret: the ids of the hazards that wait to be played")]
    ]


class FellowshipTerm(TypedDict):
    """One part of a sum, and the card that gives it, if any."""

    amount: Annotated[int | bool, about("In a body check, true stands for 1")]
    label: str
    card: str


_Card = Annotated[str, about("A card as the game stores it; `?` if it is face down")]
_Cards = Annotated[list[str], about("Cards as the game stores them; `?` for one face down")]
_Company = Annotated[str, about("A company's id")]
_Site = Annotated[str, about("A site's id")]
_Region = Annotated[str, about("A region's id")]
_Pile = Annotated[str, about("Such as `deck`, `discard` or `hazards`")]
_Plots = Annotated[list[str], about("Ids of plot cards")]
_Sum = Annotated[list[FellowshipTerm], about("The terms of a sum")]
_Dice = Annotated[list[int], about("The dice as they fell")]

_ATTACK = {
    "card": Annotated[str, about("The creature; empty for a site's automatic attack")],
    "site": _Site,
    "company": _Company,
    "key": Annotated[str, about("What it is keyed to")],
    "strikes": _Sum,
    "each": Annotated[
        str, about("If set, there is a strike for each `character` or `wounded` one")
    ],
    "prowess": _Sum,
    "body": _Sum | None,
    "is_detainment": bool,
}
_MODIFIER = {
    "card": Annotated[str, about("The card that it is on, or empty")],
    "on": Annotated[str, about("`piece`, `attack` or a company's id")],
    "stat": str,
    "amount": int,
    "by": Annotated[str, about("The card whose text it is, or empty")],
    "maximum": int | None,
    "against": Annotated[str, about("A race, or empty")],
    "duration": str,
}


def _by(description: str, /, **keys: Any) -> EventData:
    return EventData(description, who=SeatNumber, **keys)


_TURNS = {
    "handed-in": _by("A deck list is handed in.", to_confirm=StoredMessage | None),
    "placeholders": _by("A player uses the placeholder decks."),
    "turn": _by("A turn begins.", round=int),
    "passed": _by("A player has passed a step in advance.", step=str),
    "asked": _by("A player asks another to respond.", target=SeatNumber),
    "responded": _by("A player has finished responding."),
    "called": _by("A player calls the moderator.", text=str),
    "undone": _by("A player takes back an action."),
    "rolled": _by(
        "Dice are rolled by hand.", dice=_Dice, modifier=int, total=int, target=int | None
    ),
    "reason": _by("The reason for a roll.", text=str),
    "by-hand": _by("A player acts outside the base rules."),
    "by-hand-reason": _by("Private: why the base rules did not apply.", reason=StoredMessage),
    "plot": EventData("Plot cards enter play.", plots=_Plots, applied=NotRequired[bool]),
    "plot-rules": EventData("The effects of plot cards are told.", plots=_Plots),
    "plot-ended": EventData("Plot cards leave play.", plots=_Plots),
    "no-ring": _by("A player has no ring to lose."),
    "ring-by-hand": _by("A player must discard a ring by hand."),
    "ring-chosen": _by("Private: the ring that a player will lose.", card=_Card),
    "ring-lost": _by("A player discards a ring.", card=_Card),
    "one-master": _by("The plot takes a character.", card=_Card),
    "precious-slain": _by("A player eliminates My Precious."),
    "claimed": _by("A player claims a win by the Ring.", site=_Site),
    "scored": _by("A source's points are set by hand.", source=str, n=int),
    "council": EventData("The Council is called."),
    "counted": _by("A player's total at the Council.", n=int),
    "council-count": _by(
        "A player's total at the Council, with its parts.",
        n=int,
        rows=Annotated[dict[str, list[int]], about("By source: points, doubled, and counted")],
        cards=Annotated[list[str], about("Unique cards that a rival holds")],
        avatar=Annotated[int, about("0, or the penalty for an eliminated avatar")],
    ),
}
_PILES = {
    "drew": _by("A player draws `n` cards.", n=int, pile=_Pile),
    "received": _by("Private: the cards drawn.", cards=_Cards),
    "discarded": _by("A player discards `n` cards.", n=int),
    "lost": _by("Private: the cards discarded.", cards=_Cards),
    "revealed": _by("A player shows cards.", cards=_Cards),
    "put": _by("A card goes from `source` to `pile`.", source=_Pile, pile=_Pile),
    "identified": _by("The card that was moved; private unless it lay open.", card=_Card),
    "searched": _by("A pile is searched.", pile=_Pile),
    "shuffled": _by("A pile is shuffled.", pile=_Pile),
    "reshuffled": _by("The discards become a new deck.", pile=_Pile),
    "swapped": _by("A hazard is swapped with the sideboard."),
    "hand-size": _by("A hand size is set.", n=int),
    "row": EventData("Cards are laid face up.", cards=_Cards),
    "row-discarded": EventData("The face-up row is discarded.", cards=_Cards),
    "wanted": _by("Private: face-up cards that a player will take.", cards=_Cards),
    "took": _by("A player takes face-up cards.", cards=_Cards),
}
_IN_PLAY = {
    "played": _by("A card is played.", card=_Card),
    "joined": _by("A character joins a company.", card=_Card, company=_Company),
    "attached": EventData("A card goes on another.", card=_Card, host=_Card),
    "detached": EventData("A card is set on the table.", card=_Card),
    "left": _by("A card leaves play for a pile.", card=_Card, pile=_Pile),
    "follows": _by("A character becomes a follower.", card=_Card, host=_Card),
    "freed": _by("A character stops being a follower.", card=_Card),
    "over-influence": _by("A player uses too much general influence.", used=int, limit=int),
    "tap": _by("Cards are tapped by hand.", cards=_Cards),
    "untap": _by("Cards are untapped by hand.", cards=_Cards),
    "wound": _by("Characters are wounded by hand.", cards=_Cards),
    "heal": _by("Characters are healed by hand.", cards=_Cards),
    "healed": _by("Characters heal at a haven.", cards=_Cards),
    "marked": _by("A card gains a tag.", card=_Card, tag=str),
    "unmarked": _by("A card loses a tag.", card=_Card, tag=str),
    "corrupted": _by("A card's corruption points are set.", card=_Card, n=int),
    "corruption-check": _by(
        "A corruption check.", card=_Card, dice=_Dice, added=_Sum, points=_Sum, outcome=str
    ),
    "equipped": _by("An item is played.", card=_Card, host=_Card, site=_Site, extra=bool),
    "influence-check": _by(
        "`host` tries to win over `card`.",
        card=_Card,
        host=_Card,
        site=_Site,
        dice=_Dice,
        added=_Sum,
        needs=int,
        won=bool,
    ),
    "site-tapped": _by("A site is tapped.", site=_Site),
    "site-untapped": _by("A site is untapped.", site=_Site),
    "sites-untapped": _by("All of a player's sites untap."),
    "agent-placed": _by("An agent is placed face down."),
    "agent-moved": _by("An agent moves.", card=_Card),
    "agent-at": _by("Where an agent is; private while it is hidden.", card=_Card, site=_Site),
    "tamed": _by("A card is played from My Precious.", card=_Card),
}
_TRAVEL = {
    "move-planned": _by("Private: a move, or null to stay.", company=_Company, site=_Site | None),
    "plan-dropped": _by("Private: a planned move is no longer open.", company=_Company),
    "reach": _by("A company may move `n` regions.", company=_Company, n=int),
    "moved": _by("A company moves through `path`.", company=_Company, site=_Site, path=list[str]),
    "starter-path": _by("A site path, as a letter for each kind of region.", codes=str),
    "stayed": _by("A company stays.", company=_Company, site=_Site),
    "snowed": _by("Snow turns a company back.", company=_Company, site=_Site),
    "trial": _by(
        "A company rolls to leave a double land.",
        company=_Company,
        site=_Site,
        dice=_Dice,
        modifiers=dict[str, int],
        needs=int,
        total=int,
    ),
    "no-draw": _by("A company draws no cards for moving.", company=_Company),
    "entered": _by("A company enters its site.", company=_Company, site=_Site),
    "shown": _by("The regions that the Ring may go to are shown.", regions=list[str]),
    "staked": _by("Private: the card set aside for a region.", card=_Card, region=_Region),
    "placed": _by("`n` hazards go under a region.", n=int, region=_Region),
    "turned-up": EventData("A region's hazards are turned up.", cards=_Cards, region=_Region),
    "stake-returned": _by("A card that was set aside returns.", region=_Region),
    "stake-lost": _by("A card that was set aside is discarded.", region=_Region),
    "stranded": _by("The Ring company reaches no shown region."),
}
_COMBAT = {
    "hazards": _by("A player may play `n` hazards.", n=int),
    "limit": _by("The hazard limit is set.", n=int),
    "hazard": _by("A hazard is played.", card=_Card, target=SeatNumber),
    "queued": _by("Private: a hazard waits for the attack before it.", card=_Card),
    "recalled": _by("Private: a waiting hazard is taken back.", card=_Card),
    "lapsed": _by("Private: a waiting hazard can no longer be played.", card=_Card),
    "watching": _by("A player will see the results before passing."),
    "modifier": _by("A modifier is declared.", **_MODIFIER),
    "modifier-queued": _by("Private: a modifier waits with a hazard.", card=_Card),
    "revoked": _by("A modifier is ended.", **_MODIFIER),
    "opponent-attacks": _by("A player may add an automatic attack.", site=_Site),
    "attack": _by("An attack is announced.", target=SeatNumber, **_ATTACK),
    "planned": _by("Private: a character gets a line in the plan.", card=_Card),
    "spared": _by("Private: characters to keep out of the fight.", cards=_Cards),
    "replanned": _by("Private: a player returns to the default plan."),
    "averted": _by("A character at home cancels an attack.", card=_Card),
    "attack-cancelled": _by("An attack is cancelled."),
    "fight": _by("An attack is fought, with its final numbers.", **_ATTACK),
    "strike": _by(
        "A character faces a strike.",
        card=_Card,
        dice=_Dice,
        terms=_Sum,
        total=int,
        needs=int,
        outcome=str,
        supporters=_Cards,
    ),
    "strike-cancelled": _by("A strike is cancelled.", card=_Card),
    "vanished": _by("The Ring cancels a strike on its bearer.", card=_Card),
    "body-check": _by(
        "A character's body check.",
        card=_Card,
        dice=_Dice,
        terms=_Sum,
        total=int,
        body=_Sum,
        outcome=str,
    ),
    "attack-body": _by("A strike's body check.", dice=_Dice, total=int, needs=int),
    "killed": _by("A creature is defeated, for `n` points.", card=_Card, n=int),
}

_EVENTS = _TURNS | _PILES | _IN_PLAY | _TRAVEL | _COMBAT

SCHEMAS = Schemas(FellowshipSeat, events=(("Fellowship", _EVENTS),))
