"""A game's example orders, from `templates/games/KEY/examples.toml`, in any language.

The file's `[orders]` table holds named lists of orders in their short form. A game whose names
depend on what is in play also gives a `[position]`.
"""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from app.engine import REFEREE, Action, AnyGame, Effects, Lexicon, Refused, Speaker, with_players
from app.games import bind
from app.orders import read_text, sentence, usage
from app.referee.match import Match
from app.resources import TEMPLATES

_PLAYERS = ("Ana", "Bruno", "Cigano")


@dataclass(frozen=True, slots=True)
class Examples:
    groups: dict[str, list[Action]]
    view: Any
    players: tuple[str, ...]

    def lexicon(self, rules: AnyGame) -> Lexicon:
        return with_players(rules.lexicon(lambda: self.view), self.players)


@cache
def load_examples(key: str) -> Examples | None:
    path = TEMPLATES / "games" / key / "examples.toml"
    if not path.exists():
        return None
    data, rules = tomllib.loads(path.read_text(encoding="utf-8")), bind(key)
    more = (f"P{number}" for number in range(len(_PLAYERS), rules.min_players))
    players = (*_PLAYERS, *more)[: rules.max_players]
    if "position" in data:
        fx = Effects.for_window(bytes(32), "", 0)
        state = rules.from_position(data["position"], players, fx)
    else:
        state = Match.deal(rules, len(players), b"", "")[0].state
    examples = Examples({}, rules.view(state, REFEREE), players)
    for group, lines in data["orders"].items():
        entries = read_text(rules, "\n".join(lines), examples.lexicon(rules))
        if reason := next((entry.reason for entry in entries if entry.reason), None):
            raise Refused(reason)
        examples.groups[group] = [entry.action for entry in entries if entry.action]
    return examples


@lru_cache(maxsize=64)
def examples_of(rules: AnyGame, language: str) -> dict[str, list[str]]:
    """Sentences by group. An order's form replaces one that a house map or deck cannot read."""
    examples = load_examples(rules.key)
    if examples is None:
        return {}
    speaker = Speaker(language, examples.lexicon(rules))

    def shown(action: Action) -> str:
        text = sentence(action, speaker, rules)
        is_read = [entry.action for entry in read_text(rules, text, speaker.lexicon)] == [action]
        return text if is_read else usage(type(action), language)

    return {
        group: list(dict.fromkeys(map(shown, actions)))
        for group, actions in examples.groups.items()
    }


def all_examples(rules: AnyGame, language: str) -> list[str]:
    """Every example in one list, or the orders' forms for a game that has none."""
    found = [text for group in examples_of(rules, language).values() for text in group]
    return found or list(dict.fromkeys(usage(kind, language) for kind in rules.actions))
