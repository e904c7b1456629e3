"""What the expert guesses about its rivals: their objectives, and their orders for the Day."""

from dataclasses import dataclass, field, replace

from app.games.forum_war.actions import Attack, Deploy, Move
from app.games.forum_war.armies import income
from app.games.forum_war.bot.campaign import Campaign
from app.games.forum_war.bot.outlook import Outlook
from app.games.forum_war.state import Secrets
from app.kit.objectives import Objective, cards_for

REACH = 2
"""In borders. Rivals further away cannot change what the coming Night means to the expert."""
MOST_RIVALS = 4
ALARM = 16.0
"""The worth of denying a rival a territory, as they come near to winning."""

Route = tuple[int, str, str, int]
"""A seat, a source, a target and the armies sent."""


@dataclass(slots=True)
class Guess:
    """The rivals' part of one imagined turn."""

    armies: dict[str, int]
    """With their income placed."""
    moves: list[Route] = field(default_factory=list)
    attacks: list[Route] = field(default_factory=list)


def neighbours(outlook: Outlook) -> list[int]:
    """The nearest rivals within reach, in list order."""
    view, away = outlook.view, outlook.rules.board.distances(outlook.lands)
    gaps = {
        seat: min(away[each] for each in view.lands(seat))
        for seat in view.living()
        if seat != outlook.seat
    }
    nearest = sorted(gaps, key=gaps.__getitem__)[:MOST_RIVALS]
    return [seat for seat in gaps if seat in nearest and gaps[seat] <= REACH]


def beliefs(outlook: Outlook, rival: int) -> dict[Objective, float]:
    """The chance of each objective: what a spy saw, or else the deck, weighed by their land."""
    rules, view = outlook.rules, outlook.view
    for seen in outlook.secrets.intel:
        if seen.seat == rival and seen.objective:
            return {rules.fallback if seen.objective.target in view.out else seen.objective: 1}
    lands, board = view.lands(rival), rules.board
    weights: dict[Objective, float] = {}
    for card in cards_for(rules.objectives, len(view.order)):
        size = sum(len(board.members[region]) for region in card.objective().continents)
        inside = sum(board.region_of[each] in card.objective().continents for each in lands)
        fit = (1 + inside) / (1 + len(lands) * size / len(board.borders))
        for target in range(len(view.order)) if card.kind == "destroy" else [None]:
            if target != rival:
                goal = rules.fallback if target in view.out else card.objective(target)
                weights[goal] = weights.get(goal, 0) + fit
    total = sum(weights.values())
    return {goal: weight / total for goal, weight in weights.items()} or {rules.fallback: 1}


def alarms(outlook: Outlook, rival: int, believed: dict[Objective, float]) -> dict[str, float]:
    """How much it matters that this rival does not hold each territory."""
    board, lands = outlook.rules.board, outlook.view.lands(rival)
    found = dict.fromkeys(board.borders, 0.0)
    for goal, chance in believed.items():
        if goal.kind == "territories":
            places, lacking = list(found), max(1, goal.count - len(lands))
        else:
            places = [each for region in goal.continents for each in board.members[region]]
            lacking = max(1, len(set(places).difference(lands)) + 2 * goal.plus_any)
        for each in places:
            found[each] += chance * ALARM / (1 + lacking) ** 1.5
    return found


def guess_day(outlook: Outlook, believed: dict[int, dict[Objective, float]]) -> Guess:
    """Each of these rivals draws an objective, and marches as the smart bot would with it."""
    rules, view, rng = outlook.rules, outlook.view, outlook.rng
    guess = Guess(dict(view.armies))
    for rival, chances in believed.items():
        [goal] = rng.choices(list(chances), list(chances.values()))
        theirs = replace(view, seat=rival, secrets={rival: Secrets(goal)})
        for order in Campaign(Outlook(rules, theirs, rival, rng)).orders():
            if isinstance(order, Deploy):
                guess.armies[order.territory] += income(rules, view, rival)
            elif isinstance(order, Move | Attack):
                routes = guess.moves if isinstance(order, Move) else guess.attacks
                routes.append((rival, order.source, order.target, order.armies))
    return guess


def known_night(outlook: Outlook) -> Guess:
    """By Night the attacks are public."""
    battles = (each for each in outlook.view.battles if each.attacker != outlook.seat)
    attacks = [(each.attacker, each.source, each.target, each.armies) for each in battles]
    return Guess(dict(outlook.view.armies), attacks=attacks)
