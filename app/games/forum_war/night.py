"""Night: who is awaited, and which cards each player has named for each battle."""

from collections.abc import Sequence

from app.engine import Action
from app.games.forum_war.actions import IfAttacked, Use
from app.games.forum_war.state import Secrets, State, World


def awaited(state: State) -> list[int]:
    """Those in a battle with a hand that is not empty, both of which are public."""
    fighting = {seat for battle in state.battles for seat in (battle.attacker, battle.defender)}
    return [seat for seat, secrets in enumerate(state.seats) if secrets.cards and seat in fighting]


def named_cards(
    world: World, seat: int, secrets: Secrets, orders: Sequence[Action]
) -> dict[int, list[str]]:
    """By battle number. Standing orders serve the battles for which the player named nothing."""
    named: dict[int, list[str]] = {}
    if not orders and not secrets.standing:
        return named
    hand = list(secrets.cards)
    for order in orders:
        if type(order) is Use:
            named.setdefault(order.battle, []).append(order.card)
            hand.remove(order.card)
    explicit = set(named)
    for rule in secrets.standing:
        side = "defence" if isinstance(rule, IfAttacked) else "attack"
        for number, battle in enumerate(world.battles, 1):
            applies = battle.side_of(seat) == side and rule.territory in (None, battle.target)
            is_open = number not in explicit and rule.card not in named.get(number, ())
            if applies and is_open and rule.card in hand:
                named.setdefault(number, []).append(rule.card)
                hand.remove(rule.card)
    return named
