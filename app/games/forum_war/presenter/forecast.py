"""What a player's orders should bring: armies after the moves, odds, and luck afterwards."""

from collections.abc import Sequence
from fractions import Fraction

from app.engine import Action, Event, Luck, Odds
from app.games.forum_war.actions import Ally, Attack, Buy, Counter, Hold, Move, Play, Use
from app.games.forum_war.alliances import candidacy, entry_fault
from app.games.forum_war.armies import deploy_site, deploy_sites, income
from app.games.forum_war.cards import Side
from app.games.forum_war.combat import Clash
from app.games.forum_war.odds import chance
from app.games.forum_war.plays import RECRUITS, victim_of
from app.games.forum_war.presenter.wording import armies_text
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import View
from app.i18n import Message, msg


def preview(rules: WarSettings, view: View, orders: Sequence[Action]) -> dict[str, int]:
    """The viewer's garrisons after income and moves, with the attackers gone."""
    if view.phase != "day" or view.seat is None or view.seat in view.out:
        return {}
    armies = dict(view.armies)
    armies[deploy_site(view, view.seat, orders)] += income(rules, view, view.seat)
    for order in orders:
        if isinstance(order, Move | Attack):
            armies[order.source] -= order.armies
        if isinstance(order, Move):
            armies[order.target] += order.armies
        elif isinstance(order, Play) and rules.event_card[order.card].effect == "recruit":
            armies[str(order.target)] += RECRUITS
    return {place: count for place, count in armies.items() if count != view.armies[place]}


def remark(rules: WarSettings, view: View, order: Action) -> Message | None:
    """What an order depends on, where that is easy to miss."""
    if isinstance(order, Attack) and (enemy := view.owner[order.target]) is not None:
        if order.target not in deploy_sites(view, enemy):
            return None
        armies = armies_text(income(rules, view, enemy))
        return msg("{who:player} may place {armies} there at dusk.", who=enemy, armies=armies)
    if isinstance(order, Counter):
        if order.player is None:
            return msg("It guards you and your land.")
        return msg("It stops a play by {who:player}, on any target.", who=order.player)
    if isinstance(order, Use) and 0 < order.battle <= len(view.battles):
        battle = view.battles[order.battle - 1]
        return msg(
            "Battle {n}: {source:territory} → {target:territory}",
            n=order.battle,
            source=battle.source,
            target=battle.target,
        )
    if isinstance(order, Hold):
        return msg("It will not cancel a play against you today.")
    if isinstance(order, Play) and rules.counters == "automatic":
        # Only the size of a hand is public, so nothing else may decide this remark.
        victim = victim_of(view, order.target)
        if victim is not None and victim != view.seat and view.hand_sizes[victim]:
            return msg("{who:player} cancels it if they have a free copy.", who=victim)
    if isinstance(order, Ally) and view.seat is not None:
        if order.player in view.allies(view.seat):
            return None
        newcomer, members = candidacy(view, view.seat, order.player)
        awaited = [seat for seat in (*members, newcomer) if seat != view.seat]
        return entry_fault(rules, view, newcomer, members) or msg(
            "It begins at dusk if the orders of {seats:player} ask for it too.", seats=awaited
        )
    return None


def odds(
    rules: WarSettings, view: View, orders: Sequence[Action], index: int, cards: Sequence[str]
) -> Odds | None:
    """Against the armies there now, and an enemy who uses no card."""
    order = orders[index]
    hand = [*(view.mine.cards if view.mine else ()), *(o.card for o in orders if type(o) is Buy)]
    if isinstance(order, Attack):
        route = (order.source, order.target)
        same = [o for o in orders if isinstance(o, Attack) and (o.source, o.target) == route]
        return battle_odds(
            rules, view, "attack", sum(o.armies for o in same), order.target, cards, hand
        )
    if isinstance(order, Use) and view.seat is not None and 0 < order.battle <= len(view.battles):
        battle = view.battles[order.battle - 1]
        used = [o.card for o in orders if isinstance(o, Use) and o.battle == order.battle]
        if side := battle.side_of(view.seat):
            return battle_odds(
                rules, view, side, battle.armies, battle.target, [*used, *cards], hand
            )
    return None


def battle_odds(
    rules: WarSettings,
    view: View,
    side: Side,
    attackers: int,
    target: str,
    cards: Sequence[str],
    hand: Sequence[str],
) -> Odds | None:
    fitting = [card.id for card in rules.combat_cards if card.serves(side)]
    used = [card for card in fitting if card in cards]
    clash = Clash.of(rules, used, ()) if side == "attack" else Clash.of(rules, (), used)
    defenders = view.armies[target]
    won = chance(clash, attackers, defenders) if attackers > 0 else None
    if won is None:
        return None
    idle = ("spare-army", "sabotage")
    useful = [c for c in fitting if c in hand and rules.combat_card[c].effect not in idle]
    if side == "defence":
        return Odds(
            1 - won, msg("to beat off the attack on {place:territory}", place=target), useful
        )
    if clash.in_pairs or attackers >= defenders:
        return Odds(won, msg("to take {place:territory}", place=target), useful)
    return Odds(
        won, msg("to win, with too few armies to take {place:territory}", place=target), useful
    )


def luck(rules: WarSettings, event: Event) -> list[Luck]:
    data = event.data
    if event.kind != "battle" or not data["rolls"] or data.get("broken_off"):
        return []
    expected = chance(Clash.of(rules, *data["cards"]), data["armies"], data["defenders"])
    if expected is None:
        return []
    won = Fraction(data["won"])
    shares = [(data["attacker"], expected, won), (data["defender"], 1 - expected, 1 - won)]
    return [Luck(*share) for share in shares if share[0] is not None]
