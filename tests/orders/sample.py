"""Orders of every shape, for testing the readers apart from any real game."""

from types import SimpleNamespace
from typing import Annotated, Literal

from app.engine import PLAYER, Action, Name, Slot, Speaker, Vocabulary, with_players
from app.i18n import msg


class Attack(Action):
    verb: Literal["attack"] = "attack"
    armies: Annotated[int, Slot(msg("Armies"))]
    source: Annotated[str, Slot(msg("From"), "territory")]
    target: Annotated[str, Slot(msg("To"), "territory")]
    until: Annotated[int | None, Slot(msg("Stop at"))] = None
    alone: Annotated[bool, Slot(msg("Alone"))] = False
    escort: Annotated[dict[str, int], Slot(msg("Escort"), "unit")] = {}
    title = msg("Attack")
    syntax = (
        "attack|hit {armies} {source} > {target} [until {until}] [without leader ?alone]"
        " [with {escort}]"
    )
    also = ("invade {target} from {source} with {armies}",)


class Pick(Action):
    verb: Literal["pick"] = "pick"
    lands: Annotated[list[str], Slot(msg("Territories"), "territory")]
    title = msg("Pick")
    syntax = "pick {lands}"


class Play(Action):
    verb: Literal["play"] = "play"
    card: Annotated[str, Slot(msg("Card"), "card")]
    target: Annotated[str | int | None, Slot(msg("Target"), follows="card")] = None
    title = msg("Play")
    syntax = "play {card} [{target}]"


class Ally(Action):
    verb: Literal["ally"] = "ally"
    player: Annotated[int, Slot(msg("Player"), PLAYER)]
    title = msg("Ally")
    syntax = "ally {player}"


class Note(Action):
    verb: Literal["note"] = "note"
    text: Annotated[str, Slot(msg("Text"))]
    change: Annotated[int, Slot(msg("Change"))] = 0
    tone: Annotated[Literal["kind", "cross"] | None, Slot(msg("Tone"))] = None
    aloud: Annotated[bool, Slot(msg("Aloud"))] = True
    title = msg("Note")
    syntax = "note {text} [by {change}] [tone {tone}] [aloud {aloud}]"


GAME = SimpleNamespace(actions=(Attack, Pick, Play, Ally, Note))
PLAYERS = ["Madruga", "Cigano", "Dona Florinda", "1", "<b>; #🙂", "🙂"]
LANDS = [
    Name("brasil", "Brasil", {"it": "Brasile"}, ["Brazil"]),
    Name("colombia", "Colômbia"),
    Name("peru", "Peru"),
    Name("peru-alto", "Peru Alto"),
    Name("africa-do-sul", "África do Sul"),
    Name("africa-oriental", "África Oriental"),
    Name("road", "Road to Isengard"),
    Name("trinidad", "Trinidad and Tobago"),
    Name("kings-landing", "King's Landing"),
    Name("washington", "Washington, D.C."),
]
CARDS = [
    Name("atomic-bomb", "Atomic Bomb", takes="territory"),
    Name("spy", "Spy", takes=PLAYER),
    Name("truce", "Truce"),
]
LEXICON = with_players(
    {
        "territory": Vocabulary(msg("territory"), LANDS),
        "card": Vocabulary(msg("card"), CARDS),
        "unit": Vocabulary(msg("unit"), [Name("knight", "Knight"), Name("siege", "Siege engine")]),
    },
    PLAYERS,
)
SPEAKER = Speaker("en", LEXICON)
