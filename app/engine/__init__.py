"""The game protocol: windows, offers, events and dice. It knows no map and no card."""

from app.engine.actions import Action, Mode, Slot
from app.engine.cards import Card, CardOrder, Fight
from app.engine.choices import Between, Choice, OneOf, SomeOf, Spread, Words
from app.engine.cues import Cue, Holding, Holdings, Played
from app.engine.effects import Effects
from app.engine.errors import Refused
from app.engine.events import PUBLIC, REFEREE, Event, Viewer
from app.engine.game import AnyGame, Desk, Game, Json, Offers, Orders, Preset, Status, Window
from app.engine.names import PLAYER, Lexicon, Name, Vocabulary, with_players
from app.engine.offers import Offer
from app.engine.overview import Goal, KeyEntry
from app.engine.presenter import Column, Funds, Line, Luck, Odds, Panel, Presenter, Roll, Table
from app.engine.settings import Duration, Invalid, Settings, setting
from app.engine.speaker import Speaker
from app.engine.validation import validated

__all__ = [
    "PLAYER", "PUBLIC", "REFEREE", "Action", "AnyGame", "Between", "Card", "CardOrder", "Choice",
    "Column", "Cue", "Desk", "Duration", "Effects", "Event", "Fight", "Funds", "Game", "Goal",
    "Holding", "Holdings", "Invalid", "Json", "KeyEntry", "Lexicon", "Line", "Luck", "Mode", "Name",
    "Odds", "Offer", "Offers", "OneOf", "Orders", "Panel", "Played", "Presenter", "Preset",
    "Refused", "Roll", "Settings", "Slot", "SomeOf", "Speaker", "Spread", "Status", "Table",
    "Viewer", "Vocabulary", "Window", "Words", "setting", "validated", "with_players",
]  # fmt: skip
