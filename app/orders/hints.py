"""Legal orders to show as examples: for the present step, or like one that was refused."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from app.engine import (
    Action,
    AnyGame,
    Between,
    Lexicon,
    Mode,
    Offer,
    OneOf,
    SomeOf,
    Spread,
    validated,
)
from app.engine.actions import verb_of
from app.orders.budget import Budget
from app.orders.checking import offers_of
from app.orders.position import Position
from app.orders.prose.draft import Draft
from app.orders.prose.languages import data_of

_TRIES = 6


def example_for(draft: Draft, kinds: Sequence[type[Action]], named: set[Any]) -> Action | None:
    """Of a kind that the words point to, with as many of their names as can be kept."""

    for kind in kinds:
        offer = draft.offer(kind)
        if isinstance(offer, Offer):
            rng = Random(0)
            drafts = (_narrowed(offer, named).draw(rng) for _ in range(_TRIES))
            draft.budget.spend(300 * _TRIES)
            found = [each for each in drafts if each]
            if found and not named and kind in (_kinds_of_step(draft) or ()):
                return _shortest(offer)
            if found:
                return max(found, key=lambda each: _likeness(each, named))
    return None


def _kinds_of_step(draft: Draft) -> Sequence[type[Action]] | None:
    at = draft.position
    return draft.game.example_kinds(at.state, at.seat, at.mode)


def usual_kinds(draft: Draft) -> Sequence[type[Action]]:
    """With nothing to go by, an example is what the step asks for, or what players give most."""
    if (kinds := _kinds_of_step(draft)) is not None:
        return kinds
    return sorted((k for k in draft.game.actions if k.appeal >= 1), key=lambda kind: -kind.appeal)


def plainest(offer: Offer, rng: Random) -> Action | None:
    """A legal order without optional fields, which may name a secret card."""
    fields = offer.kind.model_fields
    # A later field may depend on one that is left empty.
    plain = {
        name: each if fields[name].is_required() else _absent
        for name, each in offer.fields.items()
        if fields[name].is_required() or fields[name].default is None
    }
    narrowed = Offer(offer.kind, **plain)
    drawn = (narrowed.draw(rng) for _ in range(2 * _TRIES))
    legal = [order for order in drawn if order and not offer.refusal(order)]
    return min(legal, key=_list_misfit, default=None)


def _absent() -> None:
    return None


def _list_misfit(order: Action) -> int:
    """A list of three names shows how a list is written, and is still short."""
    return sum(abs(len(each) - 3) for each in vars(order).values() if isinstance(each, list))


def examples_now(
    game: AnyGame,
    state: Any,
    seat: int,
    mode: Mode,
    orders: Sequence[Action],
    offered: Sequence[Offer] | None = None,
) -> list[Action]:
    """One legal order of each kind that fits the step, or else the fullest common one first.

    `offered` is the result of `offers_of`, if the caller has it already.
    """
    if (kinds := game.example_kinds(state, seat, mode)) is None:
        offered = offers_of(game, state, seat, mode, orders) if offered is None else offered
        drawn = (offer.draw(Random(0)) for offer in offered)
        return sorted(filter(None, drawn), key=lambda o: (o.appeal < 0.1, -len(o.to_data())))
    offers = (game.offer(state, seat, kind, mode, orders) for kind in kinds)
    return list(filter(None, (_shortest(each) for each in offers if isinstance(each, Offer))))


def _shortest(offer: Offer) -> Action | None:
    """With one name in a list, and optional fields only if it has no others."""
    offer = _narrowed(offer, set())
    has_required = any(each.is_required() for each in offer.kind.model_fields.values())
    return (plainest(offer, Random(0)) if has_required else None) or offer.draw(Random(0))


def opposite_of(draft: Draft, denied: Sequence[type[Action]], named: set[Any]) -> Action | None:
    """The game's own order for not doing this, such as holding back the card that is named."""
    verbs = [v for kind in denied for v in data_of("orders")["denials"].get(verb_of(kind), ())]
    found = example_for(draft, [k for k in draft.game.actions if verb_of(k) in verbs], named)
    values = [value for name, value in found.to_data().items() if name != "verb"] if found else []
    return found if all(value in named for value in values) else None


def standing_for(draft: Draft, kinds: Sequence[type[Action]], named: set[Any]) -> Action | None:
    """The standing order for a card that is named before the phase in which it is used."""
    ahead = data_of("orders")["ahead"]
    early = (verb_of(kind) for kind in kinds if verb_of(kind) in ahead and not draft.is_open(kind))
    verbs = {verb for each in early for verb in ahead[each]}
    position = replace(draft.position, mode=Mode.STANDING)
    standing = Draft(draft.game, draft.lexicon, position, draft.budget)
    for kind in (each for each in draft.game.actions if verb_of(each) in verbs):
        offer = standing.offer(kind)
        if isinstance(offer, Offer) and isinstance(cards := offer.choice("card", {}), OneOf):
            for card in named.intersection(cards.values):
                return validated(kind, {"card": card})
    return None


def example_like(
    refused: Action, game: AnyGame, lexicon: Lexicon, position: Position, accepted: Sequence[Action]
) -> Action | None:
    """For an order that was understood, but that the rules refuse."""
    draft = Draft(game, lexicon, position, Budget())
    for order in accepted:
        draft.add(order, is_legal=True)
    named = {value for value in refused.to_data().values() if isinstance(value, str)}
    example, offer = example_for(draft, [type(refused)], named), draft.offer(type(refused))
    return _with_amounts(example, refused, offer) if example and isinstance(offer, Offer) else None


def _with_amounts(example: Action, refused: Action, offer: Offer) -> Action:
    """The example with the numbers that were asked for, or as near to them as is legal."""
    for name in offer.fields:
        wanted, choice = getattr(refused, name), offer.choice(name, example.__dict__)
        if isinstance(choice, Between) and wanted is not None:
            wanted = max(choice.low, min(wanted, choice.high))
        elif isinstance(choice, Spread) and wanted:
            wanted = choice.cut_down(wanted)
        else:
            continue
        nearer = type(example)(**{**example.__dict__, name: wanted})
        example = example if not wanted or offer.refusal(nearer) else nearer
    return example


def _narrowed(offer: Offer, named: set[Any]) -> Offer:
    """The offer with its first choice cut down to what leads to a name that was given."""
    name = next(iter(offer.fields), None)
    first = offer.fields[name] if name else None
    # A subclass has counts of its own, which a shorter list could break.
    if name and type(first) is SomeOf:
        return Offer(offer.kind, **{**offer.fields, name: _fewest(first, named)})
    if name is None or not isinstance(first, OneOf):
        return offer
    values = [value for value in first.values if value in named]
    if not values and name == "source" and "target" in offer.fields:
        targets = ((value, offer.choice("target", {name: value})) for value in first.values)
        values = [v for v, to in targets if isinstance(to, OneOf) and named & set(to.values)]
    return Offer(offer.kind, **{**offer.fields, name: OneOf(values)}) if values else offer


def _fewest(choice: SomeOf, named: set[Any]) -> SomeOf:
    """An example may be played as it stands, so it must not give away a whole hand."""
    wanted = named.intersection(choice.values)
    count = min(choice.limit, max(choice.least, len(wanted), 1))
    values = list(choice.values)
    for value in sorted(wanted, key=values.index, reverse=True):
        values.remove(value)
        values.insert(0, value)
    return (
        replace(choice, values=values[:count], least=count)
        if wanted
        else replace(choice, least=count, most=count)
    )


def _likeness(action: Action, named: set[Any]) -> tuple[int, int]:
    values = action.to_data().values()
    return sum(isinstance(value, str) and value in named for value in values), -len(values)
