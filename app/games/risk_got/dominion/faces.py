"""Characters, maester cards and objectives as the page shows them."""

from app.engine import Card, CardOrder, Panel
from app.engine.cards import Emblem
from app.games.risk_got.dominion import cards
from app.games.risk_got.dominion.actions import BuyMaester, BuyObjective
from app.games.risk_got.dominion.effects.base import Moment
from app.games.risk_got.dominion.market import CARD_PRICE
from app.games.risk_got.dominion.objectives import Objective
from app.i18n import Message, msg

_EMBLEMS: dict[Moment, Emblem] = {
    Moment.TURN_START: "crown",
    Moment.REINFORCING: "banner",
    Moment.BEFORE_INVASIONS: "flame",
    Moment.INVADING: "sword",
    Moment.INVADED: "shield",
    Moment.ANY_INVASION: "swords",
    Moment.COMMITTED: "bow",
    Moment.ATTACK_ROLL: "die",
    Moment.DEFENCE_ROLL: "die",
    Moment.ANY_ROLL: "die",
    Moment.MOVING: "march",
    Moment.BUYING: "coins",
    Moment.RIVAL_TURN: "eye",
    Moment.RIVAL_CARD: "dagger",
    Moment.OTHERS_FIGHT: "skull",
}


def _gold(price: int) -> Message:
    return msg("{n} gold", n=price)


def card_face(card: cards.Card, price: int | None = None) -> Card:
    return Card(
        card.as_name().label,
        _EMBLEMS.get(card.when, "scroll"),
        "red" if isinstance(card, cards.Character) else "purple",
        card.wording,
        cards.MOMENTS[card.when][1],
        _gold(card.price if price is None else price),
    )


def objective_face(objective: Objective) -> Card:
    points = [(msg("Points"), objective.points)]
    return Card(objective.wording, "target", "gold", numbers=points, noun=msg("Objective"))


def market() -> Panel:
    moment, price, buy = msg("As your turn ends"), _gold(CARD_PRICE), msg("Buy")
    maester = Card(
        msg("A maester card"),
        "scroll",
        "purple",
        msg("Draw the top card. Playing it has its own price."),
        moment,
        price,
        orders=[CardOrder(BuyMaester, label=buy)],
    )
    objective = Card(
        msg("An objective"),
        "target",
        "gold",
        msg("Draw two, and keep one."),
        moment,
        price,
        orders=[CardOrder(BuyObjective, label=buy)],
    )
    return Panel(msg("Cards for sale"), cards=[maester, objective])
