"""Event cards and their counter sides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.engine import Action, Effects, Json
from app.games.forum_war.actions import Counter, Hold, Play
from app.games.forum_war.cards import EventCard
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Intel, Secrets, State, World
from app.i18n import Message, msg

RECRUITS = 3


@dataclass(slots=True)
class Aftermath:
    recruited: list[str] = field(default_factory=list)
    """Territories that gain their armies once the moves are done."""
    skipped: list[tuple[int, Play]] = field(default_factory=list)


def victim_of(world: World, target: str | int) -> int | None:
    return target if isinstance(target, int) else world.owner[target]


def target_fault(
    rules: WarSettings,
    world: World,
    seat: int,
    card: EventCard,
    target: str | int,
    allies: Sequence[int],
) -> Message | None:
    """Why the card cannot be played on this territory or living player."""
    victim = victim_of(world, target)
    if card.effect == "recruit":
        return None if victim == seat else not_held(target)
    if victim == seat:
        return msg("You cannot play {card:card} on yourself.", card=card.id)
    if victim in allies:
        return msg("{who:player} is your ally. Leave the alliance first.", who=victim)
    if card.effect == "destroy":
        if target in world.capitals:
            return msg("{card:card} cannot strike a capital.", card=card.id)
        region = rules.board.region_of[str(target)]
        if all(world.owner[each] != seat for each in rules.board.members[region]):
            return msg("You hold no land in {region:region}.", region=region)
    return None


def not_held(territory: str | int) -> Message:
    return msg("You do not hold {place:territory}.", place=territory)


def free_copies(rules: WarSettings, secrets: Secrets, orders: Sequence[Action]) -> list[str]:
    """The event cards that counter by themselves, given their owner's orders for the Day."""
    if rules.counters == "armed" or not secrets.cards:
        return []
    held = {order.card for order in orders if type(order) is Hold}
    free = [card for card in secrets.cards if card in rules.event_card and card not in held]
    for order in orders:
        if (type(order) is Play or type(order) is Counter) and order.card in free:
            free.remove(order.card)
    return free


def play_events(
    rules: WarSettings,
    state: State,
    plays: Mapping[int, Sequence[Play]],
    free: Mapping[int, list[str]],
    fx: Effects,
) -> Aftermath:
    aftermath = Aftermath()
    for seat, orders in plays.items():
        for play in orders:
            card = rules.event_card[play.card]
            if target_fault(rules, state, seat, card, play.target, state.allies(seat)):
                aftermath.skipped.append((seat, play))
                continue
            state.seats[seat].cards.remove(card.id)
            victim = victim_of(state, play.target)
            told: Json = {"seat": seat, "card": card.id, "target": play.target, "victim": victim}
            guard = _fire_counter(state, seat, card.id, victim, free)
            if guard is None:
                lost = _take_effect(state, seat, card, play.target, aftermath)
                fx.emit("played", **told, lost=lost)
            else:
                fx.emit("countered", **told, by=guard)
    return aftermath


def _fire_counter(
    state: State, seat: int, card: str, victim: int | None, free: Mapping[int, list[str]]
) -> int | None:
    """Spends the first copy that cancels this play, and returns its owner.

    The victim's armed counter comes first, then their free copy, then others' armed counters.
    """

    def cancels(guard: int, counter: Counter) -> bool:
        aimed = guard == victim if counter.player is None else counter.player == seat
        return aimed and counter.card == card and guard != seat

    for guard in sorted(state.order, key=lambda each: each != victim):
        secrets = state.seats[guard]
        for counter in secrets.counters:
            if cancels(guard, counter):
                secrets.counters.remove(counter)
                secrets.cards.remove(card)
                return guard
        if guard == victim != seat and card in free[guard]:
            free[guard].remove(card)
            secrets.cards.remove(card)
            return guard
    return None


def _take_effect(
    state: State, seat: int, card: EventCard, target: str | int, aftermath: Aftermath
) -> int:
    """Returns the armies destroyed."""
    lost = 0
    match card.effect, target:
        case "destroy" | "halve", str(place):
            lost = state.armies[place] // (2 if card.effect == "halve" else 1)
            state.armies[place] -= lost
        case "blockade", str(place):
            state.blockaded = sorted({*state.blockaded, place})
        case "recruit", str(place):
            aftermath.recruited.append(place)
        case "embargo", int(victim):
            state.unpaid = sorted({*state.unpaid, victim})
        case "spy", int(victim):
            spied, spy = state.seats[victim], state.seats[seat]
            seen = Intel(victim, state.turn, spied.objective, tuple(sorted(spied.cards)))
            spy.intel = [*(each for each in spy.intel if each.seat != victim), seen]
    return lost
