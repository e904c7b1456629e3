"""What a player's saved orders may come to: their odds, and what they hang on."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from app.engine import Action, Odds
from app.i18n import Message, msg, nmsg
from app.kit.risk.actions import Attack, Deploy, DeployRest, Move, Place, Roll, Strike
from app.kit.risk.attacking import Attacking
from app.kit.risk.combat import MOST_DICE
from app.kit.risk.deploying import Deploying
from app.kit.risk.forecast import Forecast
from app.kit.risk.odds import LARGEST, conquest_chance, roll_odds
from app.kit.risk.plans import foresee, in_play_order
from app.kit.risk.rules import Rules
from app.kit.risk.runs import play_order
from app.kit.risk.state import Invasion, Land, S
from app.kit.risk.trading import Trading


def before(rules: Rules[S], state: S, seat: int, orders: Sequence[Action], index: int) -> Forecast:
    """The turn as `orders[index]` comes up, with every army placed."""
    forecast = _ahead_of(rules, state, seat, orders, index)
    rules.step(Deploying).foresee_rest(state, forecast)
    return forecast


def _ahead_of(
    rules: Rules[S], state: S, seat: int, orders: Sequence[Action], index: int
) -> Forecast:
    places = play_order(rules, state, orders)
    return foresee(rules, state, seat, [orders[place] for place in places[: places.index(index)]])


def remark(
    rules: Rules[S], state: S, seat: int, orders: Sequence[Action], index: int
) -> Message | None:
    order = orders[index]
    if isinstance(order, Deploy) and state.phase not in rules.openings:
        forecast = _ahead_of(rules, state, seat, orders, index)
        rules.step(Trading).foresee_forced(state, forecast)
        room = rules.step(Deploying).room(forecast.turn, order.territory)
        short = msg("Armies likely to be left to place by then: {n}.", n=room)
        return short if order.armies > room else None
    forecast = before(rules, state, seat, orders, index)
    note = dependence(rules, state, forecast, order)
    if isinstance(order, Strike) and order.target not in rules.links[order.source]:
        return _joined(msg("Only a card opens this way, and the card will be spent."), note)
    if isinstance(order, Move):
        places = play_order(rules, state, orders)
        earlier = places[: places.index(index)]
        if any(place > index and isinstance(orders[place], Strike) for place in earlier):
            return _joined(msg("This move waits until your attacks are over."), note)
    return note


def _joined(first: Message, second: Message | None) -> Message:
    return Message("{a} {b}", {"a": first, "b": second}) if second else first


def odds_of(
    rules: Rules[S], state: S, forecast: Forecast, order: Strike, invasion: Invasion
) -> Odds | None:
    if order.source not in forecast.armies or state.lands[order.target].owner == forecast.seat:
        return None
    armies, defenders = forecast.armies[order.source], state.lands[order.target].armies
    source = Land(forecast.seat, armies, forecast.units.get(order.source, {}))
    by_then = replace(state, lands={**state.lands, order.source: source})
    matchup = rules.step(Attacking).matchup(by_then, invasion)
    if armies * defenders > LARGEST or armies + defenders > LARGEST // 10:
        return None
    chance = Fraction(0)
    if isinstance(order, Attack):
        chance = conquest_chance(armies, defenders, matchup, order.until or 1)
    elif isinstance(order, Roll) and (dice := min(order.dice or MOST_DICE, armies - 1)):
        outcomes = roll_odds(dice, min(matchup.defence_dice, defenders), matchup)
        chance += sum(odds for (_, killed), odds in outcomes.items() if killed == defenders)
    values = {"target": order.target, "armies": armies, "defenders": defenders}
    if order.source in forecast.hoped:
        summary = msg("to take {target:territory}, at best: {armies} against {defenders}", **values)
    else:
        summary = msg("to take {target:territory}: {armies} against {defenders}", **values)
    return Odds(chance, summary)


def dependence(rules: Rules[S], state: S, forecast: Forecast, order: Action) -> Message | None:
    if not isinstance(order, Strike | Move):
        return None
    needed = [order.source] if isinstance(order, Strike) else _route(rules, forecast, order)
    if conquests := [name for name in needed if name in forecast.hoped]:
        return msg("Only if you take {places:territory} first.", places=conquests)
    if isinstance(order, Strike) and order.target in forecast.hoped:
        return msg("Only if the earlier attack on {place:territory} fails.", place=order.target)
    if isinstance(order, Strike) and order.target in forecast.armies:
        return msg("Only if you lose {place:territory} before your turn.", place=order.target)
    moves = sum(isinstance(each, Move) for each in forecast.draft)
    if isinstance(order, Move) and forecast.hoped and moves >= forecast.turn.moves:
        return msg("Only if an earlier move is skipped.")
    armies = forecast.armies.get(order.source, 0)
    if armies <= (order.armies or 1 if isinstance(order, Move) else 1):
        return nmsg(
            "{place:territory} may have only {n} army by then.",
            "{place:territory} may have only {n} armies by then.",
            armies,
            place=order.source,
        )
    return None


def _route(rules: Rules[S], forecast: Forecast, move: Move) -> list[str]:
    """Its ends, and the conquests without which they are not joined."""
    ends = [move.source, move.target]
    links = [
        name
        for name in forecast.hoped
        if name not in ends
        and move.target not in rules.joined(move.source, forecast.armies.keys() - {name})
    ]
    return ends + links


def reinforced(rules: Rules[S], state: S, seat: int, orders: Sequence[Action]) -> dict[str, int]:
    """The armies of each territory that the orders reinforce."""
    armies = {name: state.lands[name].armies for name in state.lands}
    for order in orders:
        if isinstance(order, Place):
            armies[order.territory] += order.armies
    if state.phase not in rules.openings:
        early = [order for order in in_play_order(orders) if order.rank <= DeployRest.rank]
        forecast = foresee(rules, state, seat, early)
        if any(isinstance(order, DeployRest | Strike) for order in orders):
            rules.step(Deploying).foresee_rest(state, forecast)
        armies |= forecast.armies
    return {name: count for name, count in armies.items() if count != state.lands[name].armies}
