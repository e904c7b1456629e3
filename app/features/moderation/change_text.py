"""Words for the changes that an edit makes to a position."""

from collections.abc import Iterable
from typing import Any

from app.engine import Lexicon
from app.features.moderation.position_edits import Change
from app.i18n import Message, Text, msg
from app.server.play import LoadedGame

_LABELS = {
    "active": msg("Whose turn"),
    "allies": msg("Allies"),
    "armies": msg("Armies"),
    "awaited": msg("Whose turn"),
    "battles": msg("Battles"),
    "capital": msg("Capital"),
    "captains": msg("Captains"),
    "cards": msg("Cards"),
    "characters": msg("Characters"),
    "coins": msg("Coins"),
    "companies": msg("Company"),
    "company": msg("Company"),
    "day": msg("Day"),
    "decks": msg("Decks"),
    "discards": msg("Discards"),
    "events": msg("Events"),
    "first": msg("First player"),
    "first_capital": msg("First capital"),
    "gold": msg("Gold"),
    "hand": msg("Hand"),
    "house": msg("House"),
    "houses": msg("Houses"),
    "leader": msg("Leader"),
    "night": msg("Night"),
    "objective": msg("Objective"),
    "objectives": msg("Objectives"),
    "order": msg("Turn order"),
    "out": msg("Eliminated"),
    "owner": msg("Owner"),
    "phase": msg("Phase"),
    "points": msg("Points"),
    "ring": msg("The Ring"),
    "round": msg("Round"),
    "setup": msg("Setup"),
    "shields": msg("Shields"),
    "site": msg("Site"),
    "soldiers": msg("Soldiers"),
    "stage": msg("Step"),
    "step": msg("Step"),
    "tactics": msg("Tactics"),
    "track": msg("Track"),
    "turn": msg("Turn"),
    "units": msg("Units"),
    "war_points": msg("War Points"),
    "year": msg("Year"),
}
_NAMED_BY_NEXT_KEY = ("territories", "seats", "pieces")


def in_words(game: LoadedGame, changes: Iterable[Change]) -> list[Message]:
    """Word each change like "Brazil, Armies: 1 → 4"."""
    words = _Words(game.lexicon(), game.players)
    return [words.change(*change) for change in changes]


class _Words:
    def __init__(self, lexicon: Lexicon, players: list[str]) -> None:
        self.lexicon, self.players = lexicon, players

    def change(self, path: tuple[str, ...], before: Any, after: Any) -> Message:
        if path[0] in _NAMED_BY_NEXT_KEY and len(path) > 1:
            where = [self.name(path[1], is_player=path[0] == "seats"), *map(self.key, path[2:])]
        else:
            where = [self.key(key) for key in path]
        absent: Text = msg("Neutral") if path[-1] == "owner" else "–"
        if isinstance(before, bool) or isinstance(after, bool):
            absent = msg("No")
        old, new = (absent if each in (None, []) else self.value(each) for each in (before, after))
        return Message("{where}: {old} → {new}", {"where": _joined(where), "old": old, "new": new})

    def key(self, key: str) -> Text:
        return _LABELS.get(key) or self.name(key, is_player=key in self.players)

    def value(self, value: Any) -> Text:
        if isinstance(value, bool):
            return msg("Yes") if value else msg("No")
        if isinstance(value, dict):
            pairs = ({"key": self.key(k), "value": self.value(v)} for k, v in value.items())
            return _joined([Message("{key} {value}", pair) for pair in pairs])
        if isinstance(value, list):
            return _joined([self.value(each) for each in value])
        if isinstance(value, str):
            return self.name(value, is_player=value in self.players)
        return "–" if value is None else str(value)

    def name(self, text: str, *, is_player: bool) -> Text:
        if is_player:
            return text
        for kind, vocabulary in self.lexicon.items():
            if text in vocabulary.names:
                return Message(f"{{id:{kind}}}", {"id": text})
        return _LABELS.get(text) or text.replace("_", " ")


def _joined(parts: list[Text]) -> Message:
    named = {f"p{place}": part for place, part in enumerate(parts)}
    return Message(", ".join(f"{{{name}}}" for name in named) or "–", named)
