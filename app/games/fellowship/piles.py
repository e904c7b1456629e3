"""Drawing, discarding and reshuffling."""

from app.engine import Effects
from app.games.fellowship.base_values.combat_words import DRAWS_HAZARDS, DRAWS_RESOURCES
from app.games.fellowship.cards import is_hazard
from app.games.fellowship.sides import MINION, WIZARDS
from app.games.fellowship.state import HAZARD_PILES, Table
from app.games.fellowship.tally import excess

ROW, SWAPS = 5, 5
DISCARDS = {"deck": "discard", "hazards": "hazard-discard"}
OPEN_PILES = ("stored", "eliminated")


def pile(table: Table, seat: int, name: str) -> list[str]:
    """A seat's pile. Both wizards reach the same hazard piles."""
    return (table.hazards[seat == MINION] if name in HAZARD_PILES else table.seats[seat].piles)[
        name
    ]


def can_see(table: Table, seat: int, name: str) -> bool:
    """The shared discards hold the other wizard's secrets, so they too must be searched."""
    is_closed = name in DISCARDS or (name == "hazard-discard" and seat != MINION)
    return not is_closed or table.seats[seat].searching == name


def put(table: Table, seat: int, card: str, name: str) -> None:
    """A hazard sent to the deck or the discards goes to the hazards' own."""
    if is_hazard(card):
        name = {"deck": "hazards", "discard": "hazard-discard"}.get(name, name)
    cards = pile(table, seat, name)
    cards.insert(0 if name in DISCARDS else len(cards), card)


def discard_all(table: Table, seat: int, cards: list[str]) -> None:
    for card in cards:
        put(table, seat, card, "discard")
    cards.clear()


def take_top(table: Table, seat: int, name: str, count: int, fx: Effects) -> list[str]:
    deck = pile(table, seat, name)
    if len(deck) < count:
        _reshuffle(table, seat, name, fx)
    taken, deck[:count] = deck[:count], []
    return taken


def _reshuffle(table: Table, seat: int, name: str, fx: Effects) -> None:
    discards = pile(table, seat, DISCARDS[name])
    pile(table, seat, name).extend(fx.shuffle(discards))
    discards.clear()
    if name == "hazards":
        for user in (MINION,) if seat == MINION else WIZARDS:
            table.seats[user].swaps = SWAPS
    fx.emit("reshuffled", who=seat, pile=name)
    if table.base_rules and name == "deck" and table.seats[seat].tapped_sites:
        table.seats[seat].tapped_sites = []
        fx.emit("sites-untapped", who=seat)


def draw(table: Table, seat: int, name: str, count: int, fx: Effects) -> None:
    cards = take_top(table, seat, name, count, fx)
    table.hand(seat).extend(cards)
    fx.emit("drew", who=seat, n=len(cards), pile=name)
    fx.emit("received", to=[seat], who=seat, cards=cards)


def discard_from_hand(table: Table, seat: int, cards: list[str], fx: Effects) -> None:
    fx.emit("discarded", who=seat, n=len(cards))
    fx.emit("lost", to=[seat], who=seat, cards=list(cards))
    discard_all(table, seat, cards)


def adjust(table: Table, seat: int, fx: Effects) -> None:
    """The default: the newest cards go, and a player draws resources only in their own turn."""
    over, hand = excess(table, seat), table.hand(seat)
    if over > 0:
        newest, hand[-over:] = hand[-over:], []
        discard_from_hand(table, seat, newest, fx)
    elif over < 0:
        draw(table, seat, _refill(table, seat), -over, fx)


def _refill(table: Table, seat: int) -> str:
    habits = table.seats[seat].habits
    if DRAWS_RESOURCES in habits or DRAWS_HAZARDS in habits:
        return "deck" if DRAWS_RESOURCES in habits else "hazards"
    return "deck" if seat == table.active else "hazards"


def fill_row(table: Table, fx: Effects) -> None:
    if len(table.row) < ROW:
        cards = take_top(table, WIZARDS[0], "hazards", ROW - len(table.row), fx)
        table.row += cards
        if cards:
            fx.emit("row", cards=cards)
