"""Offers as plain data, for the API and the order form."""

from collections.abc import Sequence
from typing import Any

from app.engine import Action, AnyGame, Choice, Json, Mode, Offer, OneOf, Speaker
from app.engine.actions import fields_of, kind_of, verb_of
from app.i18n import msg
from app.orders.checking import offers_of
from app.orders.syntax import usage


def describe_offers(
    game: AnyGame, state: Any, seat: int, mode: Mode, draft: Sequence[Action], speaker: Speaker
) -> list[Json]:
    """An order is legal if it fits any one branch. A field that its branch lacks is left out."""
    return [
        describe_offer(offer, mode, speaker) for offer in offers_of(game, state, seat, mode, draft)
    ]


def describe_offer(offer: Offer, mode: Mode, speaker: Speaker) -> Json:
    specs, labels = fields_of(offer.kind), _Labels(speaker)
    branches = []
    for choices in offer.branches():
        leaders = {name: each.values[0] for name, each in choices.items() if type(each) is OneOf}
        branch = {}
        for name, choice in choices.items():
            kind = kind_of(offer.kind, name, leaders, speaker.lexicon)
            branch[name] = {**choice.describe(), "kind": kind}
            labels.add(name, kind, choice, branch[name].get("values", ()))
        branches.append(branch)
    for name in reversed(offer.fields):
        branches = _merged(branches, name)
    return {
        "verb": verb_of(offer.kind),
        "title": speaker.say(offer.kind.title),
        "mode": mode.value,
        "by_hand": offer.kind.by_hand,
        "ends": offer.kind.ends and mode is Mode.LIVE,
        "syntax": usage(offer.kind, speaker.language),
        "fields": [
            {
                "name": name,
                "label": speaker.say(specs[name].slot.label),
                "shape": specs[name].shape.value,
                "kind": specs[name].slot.kind,
                **({"blank": speaker.say(blank)} if (blank := specs[name].slot.blank) else {}),
            }
            for name in offer.fields
        ],
        "branches": branches,
        "labels": {name: labels.by_field.get(name, {}) for name in offer.fields},
    }


class _Labels:
    def __init__(self, speaker: Speaker) -> None:
        self.speaker = speaker
        self.by_field: dict[str, dict[str, str]] = {}
        self._seen: set[tuple[str, str | None, Any]] = set()

    def add(self, field: str, kind: str | None, choice: Choice, values: Sequence[Any]) -> None:
        own = getattr(choice, "labels", None) or {}
        labels = self.by_field.setdefault(field, {})
        for value in values:
            if value not in own:
                if (field, kind, value) in self._seen:
                    continue
                self._seen.add((field, kind, value))
            label = self.speaker.say(own[value]) if value in own else self._plain(kind, value)
            # A label that is true of one branch only would mislead in the others.
            if labels.setdefault(str(value), label) != label:
                labels[str(value)] = self._plain(kind, value)

    def _plain(self, kind: str | None, value: Any) -> str:
        if isinstance(value, bool):
            return self.speaker.say(msg("Yes") if value else msg("No"))
        return self.speaker.name(kind, value) if kind else str(value)


def _merged(branches: list[Json], field: str) -> list[Json]:
    """Joins the branches that differ only in the values of this field."""
    kept: list[Json] = []
    # Branches are compared only with those whose other fields begin alike.
    alike: dict[object, list[tuple[Json, Json]]] = {}
    for branch in branches:
        choice = branch.get(field)
        if choice is None or choice["type"] != "one_of":
            kept.append(branch)
            continue
        starts = [(*each.get("values", ())[:2],) for each in branch.values() if each is not choice]
        rest, earlier = {**branch, field: choice["kind"]}, alike.setdefault(tuple(starts), [])
        twin = next((each for others, each in earlier if others == rest), choice)
        if twin is choice:
            earlier.append((rest, choice))
            kept.append(branch)
        twin["values"] = list(dict.fromkeys(twin["values"] + choice["values"]))
        twin["optional"] |= choice["optional"]
    return kept
