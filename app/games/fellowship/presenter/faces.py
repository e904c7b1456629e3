"""Cards as the page shows them: what is printed on each, and the orders of those in hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.engine import Card, CardOrder
from app.engine.cards import Colour, Emblem
from app.games.fellowship import tally
from app.games.fellowship.actions import Agent, Hazard, Place, Take
from app.games.fellowship.base_rules import keying, playing, site_phase
from app.games.fellowship.base_rules.combat_actions import Modify
from app.games.fellowship.base_rules.company_actions import Equip, Forfeit, Influence
from app.games.fellowship.base_values import influence
from app.games.fellowship.base_values.combat_words import RACES
from app.games.fellowship.cards import face, has, is_hazard
from app.games.fellowship.names import Names, joined
from app.games.fellowship.numbers import ONE_RING
from app.games.fellowship.presenter import event_cards
from app.games.fellowship.presenter.signs import SIGNS, coded
from app.games.fellowship.state import View
from app.games.fellowship.stats import Attack
from app.games.fellowship.table_actions import Discard, Play, Put, Reveal
from app.i18n import Message, Text, msg

Figure = tuple[Message, Text | int]
PROWESS, BODY, MIND = msg("Prowess"), msg("Body"), msg("Mind")
INFLUENCE, CORRUPTION, POINTS = msg("Influence"), msg("Corruption"), msg("Points")
STRIKES = msg("Strikes")

# The first tag that a card has decides.
_KINDS: dict[str, tuple[Emblem, Colour, Message]] = {
    "agent": ("eye", "purple", msg("Agent")),
    "character": ("helm", "blue", msg("Character")),
    "creature": ("skull", "red", msg("Creature")),
    "hazard": ("bolt", "red", msg("Hazard")),
    "item": ("sword", "gold", msg("Item")),
    "ally": ("horse", "green", msg("Ally")),
    "faction": ("banner", "green", msg("Faction")),
    "resource": ("star", "green", msg("Resource")),
}
_ITEMS = {
    "minor": msg("Minor item"),
    "major": msg("Major item"),
    "greater": msg("Greater item"),
    "gold-ring": msg("Gold ring"),
    "special": msg("Special item"),
}
_EVENTS = {
    "short": msg("Short-event"),
    "long": msg("Long-event"),
    "permanent": msg("Permanent-event"),
}
_ONE_OF_RACE = {
    "man": msg("Man"),
    "elf": msg("Elf"),
    "dwarf": msg("Dwarf"),
    "hobbit": msg("Hobbit"),
    "dunadan": msg("Dúnadan"),
    "orc": msg("Orc"),
    "troll": msg("Troll"),
    "wizard": msg("Wizard"),
    "fallen-wizard": msg("Fallen-wizard"),
    "ringwraith": msg("Ringwraith"),
}
RACE_NAMES = {
    **_ONE_OF_RACE,
    **RACES,
    "awakened-plant": msg("Awakened plants"),
    "balrog": msg("Balrog"),
    "bear": msg("Bears"),
    "eagle": msg("Eagles"),
    "ent": msg("Ents"),
    "hazard-agent": msg("Agent"),
    "pukel-creature": msg("Púkel-creatures"),
    "slayer": msg("Slayer"),
    "spawn": msg("Spawn"),
    "special": msg("Special"),
    "wose": msg("Woses"),
}
_SKILLS = {
    "warrior": msg("Warrior"),
    "scout": msg("Scout"),
    "ranger": msg("Ranger"),
    "sage": msg("Sage"),
    "diplomat": msg("Diplomat"),
}


def card_face(names: Names, card: str) -> Card:
    """Without its text, which only the players may read."""
    kind = next((each for tag, each in _KINDS.items() if has(card, tag)), None)
    emblem, colour, label = kind or ("scroll", "grey", None)
    return Card(names.label(card), "ring" if card == ONE_RING else emblem, colour, moment=label)


def printed(view: View, names: Names, card: str) -> Card:
    text = names.text(card) if view.seat is not None else None
    shown = replace(card_face(names, card), effect=text, signs=SIGNS)
    if not view.has_stats(card):
        return shown
    stats = view.stats(card)
    kinds = [
        _ITEMS.get(stats.item or "", shown.moment),
        _EVENTS.get(stats.event),
        *_races(view, card),
        *map(_SKILLS.get, stats.skills),
    ]
    notes = []
    if stats.keying:
        notes.append(msg("Keyed to: {keys}", keys=" / ".join(map(coded, stats.keying))))
    if stats.home_sites and face(card).ref:  # Our own cards say it in their text.
        notes.append(msg("Home site: {site:site}.", site=list(stats.home_sites)))
    return replace(
        shown,
        emblem="crown" if stats.avatar else "shield" if stats.gear in _WORN else shown.emblem,
        moment=joined([each for each in kinds if each], " · "),
        numbers=list(_figures(view, card)),
        notes=notes,
        corners=(str(stats.points or ""), _foot(view, card)),
    )


def _races(view: View, card: str) -> list[Text]:
    stats = view.stats(card)
    singular = _ONE_OF_RACE if has(card, "character") else {}
    races = stats.races or (stats.attack.races if stats.attack else ())
    return [singular.get(race) or race_name(race) for race in races]


def race_name(race: str) -> Text:
    """One that we have no word for is shown in the card database's English."""
    return RACE_NAMES.get(race) or race.replace("-", " ").capitalize()


_WORN = ("armor", "shield", "helmet")


def is_being(view: View, card: str) -> bool:
    stats = view.stats(card)
    return stats.attack is None and stats.body is not None and not has(card, "item")


def attack_foot(attack: Attack) -> str:
    """Like "3×7", or "2×13/6" with a body."""
    strikes = "∗" if attack.each else attack.strikes
    return f"{strikes}×{attack.prowess}" + ("" if attack.body is None else f"/{attack.body}")


def _foot(view: View, card: str) -> str:
    stats = view.stats(card)
    if stats.attack:
        return attack_foot(stats.attack)
    if is_being(view, card):
        return f"{stats.prowess}/{stats.body}"
    return "" if stats.influence_needed is None else f">{stats.influence_needed}"


def _figures(view: View, card: str) -> Iterator[Figure]:
    stats = view.stats(card)
    if attack := stats.attack:
        yield STRIKES, msg("1 each") if attack.each else attack.strikes
        yield PROWESS, attack.prowess
        yield BODY, "–" if attack.body is None else attack.body
    elif is_being(view, card):
        yield PROWESS, stats.prowess
        yield BODY, stats.body or 0
    labels = {"prowess": PROWESS, "body": BODY, "direct-influence": INFLUENCE}
    yield from ((labels[b.stat], f"{b.amount:+}") for b in stats.bonuses if not b.against)
    others = [
        (MIND, stats.mind),
        (INFLUENCE, stats.direct_influence),
        (msg("To beat"), stats.influence_needed),
        (CORRUPTION, stats.corruption),
        (POINTS, f"{stats.points}*" if stats.starred else stats.points),
        (msg("Stage points"), stats.stage_points),
    ]
    yield from ((label, value) for label, value in others if value)


def held(view: View, names: Names, cards: Sequence[str], place: str = "hand") -> list[Card]:
    """The place is "hand", "drawn", "row" or "turned-up"."""
    return [
        replace(printed(view, names, card), copies=count, orders=_orders(view, names, card, place))
        for card, count in sorted(Counter(cards).items())
    ]


def modifier(**given: str) -> CardOrder:
    """The button that adds a modifier, with the likeliest values filled in."""
    return CardOrder(Modify, given={"stat": "prowess", "amount": 1, **given})


def _orders(view: View, names: Names, card: str, place: str) -> list[CardOrder]:
    key = face(card).id
    if place == "drawn":
        return [CardOrder(Place, "cards", key, msg("Choose"), weight="urged")]
    if place != "hand":
        take = CardOrder(Take, "cards", key, msg("Take into your hand"))
        return [*_as_hazard(view, names, card), *[take] * (place == "row")]
    is_over = view.seat is not None and tally.excess(view, view.seat) > 0
    return [
        *_plays(view, names, card),
        CardOrder(Discard, "cards", key, msg("Discard"), weight="plain" if is_over else "folded"),
        CardOrder(Reveal, "cards", key, weight="folded"),
        CardOrder(Put, "card", key, given={"source": "hand"}, weight="folded"),
        CardOrder(Forfeit, "card", key, weight="folded"),
    ]


def _as_hazard(view: View, names: Names, card: str) -> list[CardOrder]:
    play = CardOrder(Hazard, "card", face(card).id, msg("Play it"), weight="urged")
    if on_each := event_cards.burdens(view, names, card):
        return [*on_each, replace(play, label=msg("Play it by hand"), weight="folded")]
    if not (view.base_rules and view.stats(card).attack):
        return [play]
    in_full = replace(play, label=msg("Choose keying and targets"), weight="plain")
    if not keying.matching(view, card):
        return [in_full]
    return [replace(play, label=msg("Attack with it"), at_once=True), in_full]


def _plays(view: View, names: Names, card: str) -> list[CardOrder]:
    key = face(card).id
    play = CardOrder(Play, "card", key, msg("Play it"))
    allow = CardOrder(Modify, "source", key, msg("Allow it by a card's text"), weight="folded")
    allow = replace(allow, given={"stat": "permission"})
    if is_hazard(card):
        return [*_as_hazard(view, names, card), *[play] * has(card, "dual"), allow]
    as_agent = [CardOrder(Agent, "card", key, weight="urged")] * has(card, "agent")
    by_hand = replace(play, label=msg("Play it by hand"), weight="folded")
    if with_effect := event_cards.in_defence(view, names, card):
        return [*with_effect, by_hand]
    if (kind := playing.order_for(view, card)) is None:
        as_hazard = CardOrder(Hazard, "card", key, weight="urged")
        with_modifier = replace(modifier(source=key), label=msg("Play it with a modifier"))
        return [play, with_modifier, *as_agent, *[as_hazard] * has(card, "dual")]
    ruled = CardOrder(kind, "card", key, msg("Play it"), weight="urged")
    each_host = _by_host(view, names, card, ruled) if kind in (Equip, Influence) else []
    return [*(each_host or [ruled]), *as_agent, allow, by_hand]


def _by_host(view: View, names: Names, card: str, order: CardOrder) -> list[CardOrder]:
    """One button for each character who can play the card now."""
    if view.seat is None or not view.acts(view.seat, "site"):
        return []
    orders = []
    for host in site_phase.hosts_for(view, view.seat, card):
        label = msg("Play on {card}", card=names.label(host.card))
        if order.kind is Influence:
            chance = round(100 * influence.chance_to_win(view, host, card))
            label = msg("{card} tries: {n}%", card=names.label(host.card), n=chance)
        orders.append(replace(order, label=label, given={"host": host.id}, at_once=True))
    return orders
