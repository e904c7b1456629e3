"""Words for the changes that an edit makes to a position."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from app.engine import Action, Invalid, Json
from app.engine.actions import fields_of, verb_of
from app.features.moderation.position_edits import Change
from app.i18n import Message, Text, msg
from app.kit.objectives import objective_text, read_objective
from app.server.play import LoadedGame
from app.server.play.position_labels import POSITION_LABELS

_NAMED_BY_NEXT_KEY = ("territories", "seats", "pieces")


def in_words(game: LoadedGame, changes: Iterable[Change], *, exact: bool = False) -> list[Message]:
    """Word each change like "Brazil, Armies: 1 → 4".

    A change with a key or a value that has no words is only named. With `exact`, which is for
    whoever must confirm it, that key or value is quoted as the position has it.
    """
    words = _Words(game, exact)
    worded: list[Message] = []
    for change in changes:
        if (text := words.change(*change)) not in worded[-1:]:
            worded.append(text)
    return worded


class _NoWords(Exception):
    pass


class _Words:
    def __init__(self, game: LoadedGame, exact: bool) -> None:
        self.lexicon, self.players, self.exact = game.lexicon(), game.players, exact
        self.kinds = {verb_of(kind): kind for kind in game.rules.actions}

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
        return POSITION_LABELS.get(key) or self.name(key, is_player=key in self.players)

    def value(self, value: Any) -> Text:
        if isinstance(value, bool):
            return msg("Yes") if value else msg("No")
        if isinstance(value, dict) and (kind := self.kinds.get(str(value.get("verb")))):
            return self.order(kind, value)
        if isinstance(value, dict):
            pairs = ({"key": self.key(k), "value": self.value(v)} for k, v in value.items())
            return joined([Message("{key} {value}", pair) for pair in pairs])
        if isinstance(value, list):
            return joined([self.value(each) for each in value])
        if isinstance(value, str):
            return self.name(value, is_player=value in self.players)
        return "–" if value is None else str(value)

    def order(self, kind: type[Action], data: Json) -> Text:
        specs = fields_of(kind)
        pairs = (
            {"key": specs[k].slot.label if k in specs else self.key(k), "value": self.value(v)}
            for k, v in data.items()
            if k != "verb"
        )
        return joined([kind.title, *(Message("{key} {value}", pair) for pair in pairs)], " · ")

    def objective(self, text: str) -> Text | None:
        with suppress(Invalid, ValueError):
            goal = read_objective(text, player=self.players.index)
            regions = self.lexicon["region"].names if "region" in self.lexicon else {}
            return (
                objective_text(goal) if all(each in regions for each in goal.continents) else None
            )
        return None

    def name(self, text: str, *, is_player: bool) -> Text:
        if is_player:
            return text
        for kind, vocabulary in self.lexicon.items():
            if text in vocabulary.names:
                return Message(f"{{id:{kind}}}", {"id": text})
        if goal := self.objective(text):
            return goal
        if not (self.exact or text in POSITION_LABELS):
            raise _NoWords
        return POSITION_LABELS.get(text) or f"“{text}”"


def joined(parts: Sequence[Text], separator: str = ", ") -> Message:
    named = {f"p{place}": part for place, part in enumerate(parts)}
    return Message(separator.join(f"{{{name}}}" for name in named) or "–", named)
