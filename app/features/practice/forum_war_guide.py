"""The Forum War tutorial. It teaches one kind of order at a time, from those not yet given."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from app.engine import Action, Mode, Offer, Viewer
from app.engine.choices import Between, OneOf
from app.features.practice.models import Guide
from app.games.forum_war.actions import Attack, Buy, Move, Pick, Play, Use
from app.games.forum_war.cards import EVENT
from app.games.forum_war.state import View
from app.i18n import LANGUAGES, Message, msg
from app.orders import refusal, sentence
from app.problems import no_such_page
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import disclosed

_TAUGHT: dict[str, type[Action]] = {
    "pick": Pick,
    "attack": Attack,
    "buy": Buy,
    "move": Move,
    "use": Use,
    "play": Play,
}


@dataclass(frozen=True, slots=True)
class Lesson:
    learned: int
    """How many kinds of order the player has given, out of `of`."""
    of: int
    lines: list[Message]
    ends_with_example: bool
    """Whether the last line is the same order as typed text."""


def record_progress(game: LoadedGame, timed_out: bool) -> None:
    guide = game.session.get(Guide, game.id)
    if guide is None:
        return
    orders = [order for seat in game.seats if not seat.bot for order in game.orders_of(seat)]
    guide.verbs = sorted({*guide.verbs, *_verbs(orders)})
    if game.row.phase == "day":
        guide.target = next((each.target for each in orders if isinstance(each, Attack)), None)


def close_guide(game: LoadedGame) -> None:
    if not game.is_practice:
        raise no_such_page()
    if guide := game.session.get(Guide, game.id):
        game.session.delete(guide)


def lesson_for(game: LoadedGame, seat: Seat) -> Lesson | None:
    guide = game.session.get(Guide, game.id) if game.is_practice else None
    if guide is None or game.window is None or seat.ready or not seat.awaited:
        return None
    view, draft = game.view(Viewer(seat.number)), game.orders_of(seat)
    known = {*guide.verbs, *_verbs(draft)}
    if view.phase != "setup":
        known.add("pick")
    left = [kind for verb, kind in _TAUGHT.items() if verb not in known]
    lines = []
    if guide.target and view.phase == "day" and not draft:
        lines.append(_outcome(view, guide.target))
    teaching = _next_order(game, view, seat, draft, left)
    lines += teaching or [_general_advice(view, draft, left)]
    if view.turn == 1 and draft and disclosed(game, Viewer(seat.number)):
        lines.insert(0, msg("Allies earn more, and cannot fight each other."))
    return Lesson(len(_TAUGHT) - len(left), len(_TAUGHT), lines, bool(teaching))


def _verbs(orders: Sequence[Action]) -> set[str]:
    return {order.to_data()["verb"] for order in orders}


def _outcome(view: View, target: str) -> Message:
    if view.owner[target] == view.seat:
        return msg("You took {place:territory}! The Report shows the dice.", place=target)
    return msg("You do not hold {place:territory}. The Report shows why.", place=target)


def _next_order(
    game: LoadedGame, view: View, seat: Seat, draft: list[Action], left: list[type[Action]]
) -> list[Message]:
    for kind in left:
        offer = game.rules.offer(game.match.state, seat.number, kind, Mode.SEALED, draft)
        if isinstance(offer, Offer) and not offer.is_empty() and (lines := _teach(view, offer)):
            return [*lines, _typed(game, seat, _suggestion(view, offer))]
    return _teach_buying_an_event(game, seat, draft) if Play in left else []


def _teach_buying_an_event(game: LoadedGame, seat: Seat, draft: list[Action]) -> list[Message]:
    order = Buy(card=EVENT)
    if order in draft or refusal(
        game.rules, game.match.state, seat.number, Mode.SEALED, order, draft
    ):
        return []
    return [
        msg(
            "Event cards, such as the Atomic Bomb, strike without a battle. You draw one at random."
        ),
        msg("Open Cards, and tap “{card:card}”. You can play it tomorrow.", card=EVENT),
        _typed(game, seat, order),
    ]


def _typed(game: LoadedGame, seat: Seat, order: Action) -> Message:
    speakers = (game.speaker(code, Viewer(seat.number)) for code in LANGUAGES)
    said = {each.language: sentence(order, each, game.rules) for each in speakers}
    return msg("Or open “Type orders”, and write: “{example:by_language}”.", example=said)


def _suggestion(view: View, offer: Offer) -> Action:
    order = _best_attack(view, offer) if offer.kind is Attack else offer.draw(Random(0))
    assert order is not None
    return order


def _teach(view: View, offer: Offer) -> list[Message]:
    if offer.kind is Attack:
        return _teach_attack(view, offer)
    if offer.kind is Pick:
        why = msg(
            "You win by meeting your secret objective, shown under Cards. First you need land."
        )
        how = msg("Tap two territories beside your capital, and press Add.")
    elif offer.kind is Buy:
        why = msg("Each Night earns a War Point. Combat cards, such as Trenches, bend the dice.")
        how = msg("Open Cards, and tap one to buy it.")
    elif offer.kind is Move:
        why = msg("New armies arrive in your capital. Each army moves or attacks once a Day.")
        how = msg("Tap your capital, then a territory of yours beside it, and press Add.")
    elif offer.kind is Play:
        why = msg(
            "Your event card acts at dusk. "
            "If you keep it instead, it can cancel the same card played against you."
        )
        how = msg("Open Cards, and tap it to play it.")
    else:
        why = msg("You are in a battle tonight. Your card stays secret until the dice roll.")
        how = msg("Tap the battle on the map, then a card.")
    return [why, how]


def _best_attack(view: View, offer: Offer) -> Attack | None:
    """The attack with the largest lead in armies, if any has a lead."""
    lead, most, source, target = max(
        (
            (armies.high - view.armies[target], armies.high, source, target)
            for branch in offer.branches()
            if isinstance(armies := branch["armies"], Between)
            and isinstance(sources := branch["source"], OneOf)
            and isinstance(targets := branch["target"], OneOf)
            for source in sources.every()
            for target in targets.every()
        ),
    )
    return Attack(armies=most, source=str(source), target=str(target)) if lead > 0 else None


def _teach_attack(view: View, offer: Offer) -> list[Message]:
    if (attack := _best_attack(view, offer)) is None:
        return []
    return [
        msg("Today's new armies can march at once. Attack with 3 or more, to roll 3 dice."),
        msg(
            "Tap {source:territory}, then {target:territory}, to attack with {n}. Press Add.",
            source=attack.source,
            target=attack.target,
            n=attack.armies,
        ),
    ]


def _general_advice(view: View, draft: list[Action], left: list[type[Action]]) -> Message:
    if draft and view.phase == "day":
        return msg("Saved, and secret until dusk. Press Ready: battles are fought in the Night.")
    if draft:
        return msg("Saved. Press Ready, and the bots play at once.")
    if set(left) - {Use} == {Play}:
        return msg(
            "You know the basics. Now go for your objective, "
            "and save War Points for an event card, such as the Atomic Bomb."
        )
    if set(left) <= {Use}:
        return msg(
            "You know the basics. Now go for your objective. "
            "With people, a phase lasts hours or days, and there is time to talk and make allies."
        )
    return msg("Gather your armies: press Ready, and more will arrive.")
