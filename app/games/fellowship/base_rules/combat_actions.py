"""The orders of attacks, modifiers and standing choices."""

from typing import Annotated, Literal

from app.engine import Action, Slot
from app.games.fellowship.actions import CardId
from app.i18n import N_, msg

FighterId = Annotated[str, Slot(msg("Character"), "piece")]


class Watch(Action):
    verb: Literal["watch"] = "watch"
    title = msg("See the results, then play on")
    syntax = N_("watch")
    appeal = 0.3


class Recall(Action):
    verb: Literal["recall"] = "recall"
    card: CardId
    title = msg("Take back a waiting hazard")
    syntax = N_("recall {card}")
    appeal = 0.05


class Fight(Action):
    verb: Literal["fight"] = "fight"
    title = msg("Fight")
    syntax = N_("fight")
    appeal = 4
    ends = True
    defensive = True


class Face(Action):
    verb: Literal["face"] = "face"
    piece: FighterId
    untapped: Annotated[bool, Slot(msg("Stay untapped (−3)"))] = False
    supporters: Annotated[list[str], Slot(msg("Supporters"), "piece")] = []
    ring: Annotated[bool, Slot(msg("Cancel the strike with the Ring"))] = False
    title = msg("Face a strike")
    syntax = N_("face {piece} [untapped ?untapped] [with {supporters}] [invisible ?ring]")


class Spare(Action):
    verb: Literal["spare"] = "spare"
    pieces: Annotated[list[str], Slot(msg("Characters"), "piece")]
    title = msg("Keep out of the fight")
    syntax = N_("spare {pieces}")
    appeal = 0.2


class Replan(Action):
    verb: Literal["replan"] = "replan"
    title = msg("Go back to the default plan")
    syntax = N_("replan")
    appeal = 0.1


class Avert(Action):
    verb: Literal["avert"] = "avert"
    piece: FighterId
    title = msg("Tap to cancel the attack at home")
    syntax = N_("avert {piece}")


class Modify(Action):
    verb: Literal["modify"] = "modify"
    stat: Annotated[str, Slot(msg("What changes"), "stat")]
    amount: Annotated[int | None, Slot(msg("Amount"))] = None
    target: Annotated[str | None, Slot(msg("Target"), "piece", blank=msg("The attack"))] = None
    source: Annotated[
        str | None, Slot(msg("From the text of"), "source-card", blank=msg("The site or the plot"))
    ] = None
    lasts: Annotated[str | None, Slot(msg("Lasts"), "duration", blank=msg("As usual"))] = None
    most: Annotated[int | None, Slot(msg("Maximum"))] = None
    race: Annotated[str | None, Slot(msg("Only against"), "race")] = None
    everyone: Annotated[bool, Slot(msg("The whole company"))] = False
    title = msg("Add a modifier")
    syntax = N_(
        "modify {stat} [{amount}] [on {target}] [by {source}] [for {lasts}] [max {most}]"
        " [against {race}] [everyone ?everyone]"
    )
    appeal = 0.05


class Revoke(Action):
    verb: Literal["revoke"] = "revoke"
    stat: Annotated[str, Slot(msg("What changes"), "stat")]
    source: Annotated[str | None, Slot(msg("From the text of"), "source-card")] = None
    title = msg("End a modifier")
    syntax = N_("revoke {stat} [by {source}]")
    appeal = 0.02


class Prefer(Action):
    verb: Literal["prefer"] = "prefer"
    habit: Annotated[str, Slot(msg("Choice"), "habit")]
    title = msg("Set a standing choice")
    syntax = N_("prefer {habit}")
    appeal = 0.1


DEFENDING = (Fight, Face, Spare, Avert, Replan)
"""These come first among a game's orders, so that the main button says "Fight"."""
OTHERS = (Watch, Recall, Modify, Revoke)
