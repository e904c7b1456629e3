"""What this game's orders and sentences can name."""

from app.engine import Lexicon, Name, Vocabulary
from app.games.forum_war.cards import EVENT
from app.games.forum_war.settings import WarSettings
from app.i18n import msg


def lexicon_of(rules: WarSettings) -> Lexicon:
    combat = [card.as_name() for card in rules.combat_cards]
    events = [card.as_name() for card in rules.event_cards]
    counters = [card.as_counter() for card in rules.event_cards]
    any_event = Name(EVENT, msg("Event card"), aliases=[msg("event")])
    return {
        **rules.board.lexicon,
        "card": Vocabulary(msg("card"), [*combat, *events, any_event]),
        # `play` does not know a card by its counter side, so that no shield is played as a bomb.
        "counter": Vocabulary(msg("event card"), counters),
    }
