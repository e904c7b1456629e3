"""Playing hazards in order. Those behind an attack wait in secret, where they lie."""

from app.engine import Effects
from app.games.fellowship import pieces
from app.games.fellowship.base_rules import attacks, keying, striking
from app.games.fellowship.base_values import modifiers
from app.games.fellowship.base_values.combat_words import AS_EVENT
from app.games.fellowship.cards import face, pull
from app.games.fellowship.sides import MINION, WIZARDS, hazard_player, third_player
from app.games.fellowship.state import RING, PendingAttack, Queued, Table


def uses_row(table: Table, seat: int) -> bool:
    return seat in WIZARDS and table.encounter is not None and table.encounter.company != RING


def sources(table: Table, seat: int) -> list[list[str]]:
    """Face-up cards come first, so that a copy in the hand is kept."""
    if uses_row(table, seat):
        return [table.row, table.hand(seat)]
    if seat == MINION and table.encounter:
        return [table.encounter.turned_up, table.hand(seat)]
    return [table.hand(seat)]


def at_hand(table: Table, seat: int) -> list[str]:
    """The cards that the seat can still play or queue."""
    cards = [card for source in sources(table, seat) for card in source]
    for each in table.seats[seat].queue:
        if each.card in cards:
            cards.remove(each.card)
    return cards


def room(table: Table, seat: int) -> int:
    """What is left of the limit, as far as this seat knows."""
    if table.encounter is None:
        return 0
    return max(0, table.encounter.limit - table.encounter.used - len(table.seats[seat].queue))


def spend(table: Table, seat: int) -> None:
    assert table.encounter
    table.encounter.used += 1
    if seat not in table.encounter.players:
        table.encounter.players.append(seat)


def is_attack(table: Table, hazard: Queued) -> bool:
    return keying.is_keyed(table, hazard.card) and hazard.key != AS_EVENT


def is_behind(table: Table, seat: int) -> bool:
    """Whether all that the seat plays now must wait for earlier hazards."""
    is_foreign = any(each.by != seat for each in table.attacks)
    return is_foreign or bool(table.seats[seat].queue)


def _must_wait(table: Table, seat: int, hazard: Queued) -> bool:
    """An event that follows the seat's own creature comes before its fight, to change it."""
    return any(
        each.by != seat or hazard.later or is_attack(table, hazard) for each in table.attacks
    )


def send(table: Table, seat: int, hazard: Queued, fx: Effects) -> None:
    if table.seats[seat].queue or _must_wait(table, seat, hazard):
        table.seats[seat].queue.append(hazard)
        fx.emit("queued", to=[seat], who=seat, card=hazard.card)
    else:
        _play(table, seat, hazard, fx)


def advance(table: Table, fx: Effects) -> None:
    """Plays the waiting hazards as far as the next attack."""
    if table.attacks and attacks.current(table) is None:
        striking.fight(table, fx)
    for seat in (hazard_player(table.active), third_player(table.active)):
        queue = table.seats[seat].queue
        while queue and not _must_wait(table, seat, queue[0]):
            hazard = queue.pop(0)
            if _is_legal(table, seat, hazard):
                _play(table, seat, hazard, fx)
            else:
                fx.emit("lapsed", to=[seat], who=seat, card=hazard.card)


def _is_legal(table: Table, seat: int, hazard: Queued) -> bool:
    encounter = table.encounter
    assert encounter
    is_keyed = keying.is_keyed(table, hazard.card)
    return (
        encounter.used < encounter.limit
        and table.company(encounter.company) is not None
        and any(hazard.card in source for source in sources(table, seat))
        and hazard.host in (None, *pieces.hosts(table))
        and (not is_keyed or hazard.key in keying.keys(table, seat, hazard.card))
    )


def _play(table: Table, seat: int, hazard: Queued, fx: Effects) -> None:
    assert table.encounter
    source = next(each for each in sources(table, seat) if hazard.card in each)
    piece = pieces.enter_play(table, pull(source, face(hazard.card).id), seat)
    spend(table, seat)
    fx.emit("hazard", who=seat, card=piece.card, target=table.active)
    pieces.attach(table, piece, hazard.host, fx)
    company = table.company(table.encounter.company)
    if company and is_attack(table, hazard) and attacks.can_be_resolved(table, company.id):
        attack = PendingAttack(company.id, seat, company.site, piece.card, piece.id, hazard.key)
        attack.targets = hazard.targets
        table.attacks.append(attack)
        striking.announce(table, fx)
    modifiers.use_permission(table, seat, hazard.card)
    for each in hazard.modifiers:
        modifiers.declare(table, each, fx)
    modifiers.forget(table)
