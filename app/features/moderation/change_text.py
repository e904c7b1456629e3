"""Words for the changes that an edit makes to a position."""

from collections.abc import Iterable, Sequence
from typing import Any

from app.engine import Lexicon
from app.features.moderation.position_edits import Change
from app.i18n import Message, Text, msg
from app.server.play import LoadedGame

_LABELS = {
    "active": msg("Whose turn"),
    "adventure": msg("Adventure cards"),
    "allies": msg("Allies"),
    "armies": msg("Armies"),
    "attacks": msg("Attacks"),
    "awaited": msg("Whose turn"),
    "battles": msg("Battles"),
    "bonus": msg("Bonus"),
    "capital": msg("Capital"),
    "captains": msg("Captains"),
    "card": msg("Card"),
    "cards": msg("Cards"),
    "characters": msg("Characters"),
    "coins": msg("Coins"),
    "companies": msg("Company"),
    "company": msg("Company"),
    "day": msg("Day"),
    "deck": msg("Deck"),
    "decks": msg("Decks"),
    "discard": msg("Discards"),
    "discards": msg("Discards"),
    "event": msg("Event"),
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
    "placement": msg("Placement"),
    "player": msg("Player"),
    "players": msg("Players"),
    "points": msg("Points"),
    "region": msg("Region"),
    "reserves": msg("Reserves"),
    "ring": msg("The Ring"),
    "round": msg("Round"),
    "seats": msg("Players"),
    "sets": msg("Sets traded"),
    "setup": msg("Setup"),
    "shields": msg("Shields"),
    "site": msg("Site"),
    "soldiers": msg("Soldiers"),
    "source": msg("From"),
    "stage": msg("Step"),
    "step": msg("Step"),
    "tactics": msg("Tactics"),
    "target": msg("To"),
    "territories": msg("Territories"),
    "territory": msg("Territory"),
    "track": msg("Track"),
    "turn": msg("Turn"),
    "units": msg("Units"),
    "war_points": msg("War Points"),
    "winners": msg("Winners"),
    "year": msg("Year"),
}
_NAMED_BY_NEXT_KEY = ("territories", "seats", "pieces")


def in_words(game: LoadedGame, changes: Iterable[Change], *, exact: bool = False) -> list[Message]:
    """Word each change like "Brazil, Armies: 1 → 4".

    A change with a key or a value that has no words is only named. With `exact`, which is for
    whoever must confirm it, that key or value is quoted as the position has it.
    """
    words = _Words(game.lexicon(), game.players, exact)
    worded: list[Message] = []
    for change in changes:
        if (text := words.change(*change)) not in worded[-1:]:
            worded.append(text)
    return worded


class _NoWords(Exception):
    pass


class _Words:
    def __init__(self, lexicon: Lexicon, players: list[str], exact: bool) -> None:
        self.lexicon, self.players, self.exact = lexicon, players, exact

    def change(self, path: tuple[str, ...], before: Any, after: Any) -> Message:
        absent: Text = msg("Neutral") if path[-1] == "owner" else "–"
        if isinstance(before, bool) or isinstance(after, bool):
            absent = msg("No")
        where: list[Text] = []
        try:
            if path[0] in _NAMED_BY_NEXT_KEY and len(path) > 1:
                where.append(self.name(path[1], is_player=path[0] == "seats"))
                path = path[2:]
            for key in path:
                where.append(self.key(key))
            old, new = (absent if v in (None, []) else self.value(v) for v in (before, after))
        except _NoWords:
            return msg("{where}: details changed", where=joined(where or [msg("The position")]))
        return Message("{where}: {old} → {new}", {"where": joined(where), "old": old, "new": new})

    def key(self, key: str) -> Text:
        return _LABELS.get(key) or self.name(key, is_player=key in self.players)

    def value(self, value: Any) -> Text:
        if isinstance(value, bool):
            return msg("Yes") if value else msg("No")
        if isinstance(value, dict):
            pairs = ({"key": self.key(k), "value": self.value(v)} for k, v in value.items())
            return joined([Message("{key} {value}", pair) for pair in pairs])
        if isinstance(value, list):
            return joined([self.value(each) for each in value])
        if isinstance(value, str):
            return self.name(value, is_player=value in self.players)
        return "–" if value is None else str(value)

    def name(self, text: str, *, is_player: bool) -> Text:
        if is_player:
            return text
        for kind, vocabulary in self.lexicon.items():
            if text in vocabulary.names:
                return Message(f"{{id:{kind}}}", {"id": text})
        if not (self.exact or text in _LABELS):
            raise _NoWords
        return _LABELS.get(text) or f"“{text}”"


def joined(parts: Sequence[Text], separator: str = ", ") -> Message:
    named = {f"p{place}": part for place, part in enumerate(parts)}
    return Message(separator.join(f"{{{name}}}" for name in named) or "–", named)
