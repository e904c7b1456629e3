"""This edition's events as sentences."""

from app.i18n import msg
from app.kit.risk.report import SENTENCES, Sentences

LOTR_SENTENCES: Sentences = {
    **SENTENCES,
    "first-cards": lambda e: msg(
        "You are dealt the territory card {cards:territory-card}, and {hand:card}.", **e
    ),
    "evened": lambda e: msg("Extra armies for {seat:player}, to even out the start: {n}.", **e),
    "strongholds": lambda e: msg("One army joins each stronghold: {places:territory}.", **e),
    "leader-placed": lambda e: msg("{seat:player} places a leader in {territory:territory}.", **e),
    "leader-moved": lambda e: msg("A leader of {seat:player} enters {territory:territory}.", **e),
    "leader-fell": lambda e: msg("{seat:player} loses the leader in {territory:territory}.", **e),
    "leader-declined": lambda e: msg("{seat:player} leaves a lost leader off the board.", **e),
    "unescorted": lambda e: msg("The armies of {seat:player} move without a leader. {reason}", **e),
    "unled": lambda e: msg("{seat:player} defends {territory:territory} without the leader.", **e),
    "mission": lambda e: msg(
        "{seat:player} fulfils the mission {card:card}. Points: {points}.", **e
    ),
    "missions-missed": lambda e: [
        *(
            msg("No leader of yours is in {card:card}, so its mission waits.", card=card)
            for card in e["cards"]
        ),
        *(msg("You keep the mission {card:card} unrevealed.", card=c) for c in e.get("kept", ())),
    ],
    "adventure": lambda e: msg("{seat:player} draws an adventure card.", **e),
    "adventure-card": lambda e: msg("You draw {card:card}.", **e),
    "discarded": lambda e: msg("You discard {card:card}.", **e),
    "event": lambda e: msg("{seat:player} draws the event {card:card}. {effect}", **e),
    "event-over": lambda e: msg("{card:card} is over.", **e),
    "frozen": lambda e: msg("Closed for a round: {places:territory}.", **e),
    "closed": lambda e: msg("Closed while it lasts: {places:territory}.", **e),
    "quest": lambda e: msg("Armies that wait for you in {territory:territory}: {n}.", **e),
    "quest-done": lambda e: msg("{seat:player} finds friends in {territory:territory}.", **e),
    "played": lambda e: msg("{seat:player} plays {effect}", **e),
    "ring-roll": lambda e: msg("The Ring needs 4 or more."),
    "ring-stays": lambda e: msg("The Ring stays in {territory:territory}.", **e),
    "ring-moved": lambda e: msg("The Ring reaches {territory:territory}.", **e),
    "ring-destroyed": lambda e: msg("The Ring is destroyed in {territory:territory}.", **e),
}
