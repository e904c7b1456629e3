"""The Day's offers, each after the orders that saving has already checked."""

from collections.abc import Callable, Sequence

from app.engine import Action, Between, Offer, OneOf
from app.games.forum_war.actions import Ally, Attack, Buy, Counter, Deploy, Hold, Leave, Move, Play
from app.games.forum_war.alliances import LEAVING_COST
from app.games.forum_war.armies import Garrisons, deploy_sites, income
from app.games.forum_war.offers import WRONG_TIME, Shortlist, cards_left, no_copy
from app.games.forum_war.plays import free_copies, not_held, target_fault
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import State
from app.i18n import Message, msg, nmsg
from app.lazy import cached_property

Draft = Sequence[Action]


class DayOffers:
    def __init__(self, rules: WarSettings, state: State, seat: int) -> None:
        self.rules, self.state, self.seat = rules, state, seat
        self._allies, self._borders = state.allies(seat), rules.board.borders

    @cached_property
    def garrisons(self) -> Garrisons:
        return Garrisons(self.rules, self.state, self.seat)

    @property
    def others(self) -> list[int]:
        return sorted({*self.state.order} - {self.seat, *self.state.out})

    def allies(self, draft: Draft) -> list[int]:
        return [] if self._allies and _leaves(draft) else self._allies

    def offer(self, kind: type[Action], draft: Draft) -> Offer | Message:
        build = _BY_KIND.get(kind)
        return build(self, draft) if build else WRONG_TIME[kind]

    def leave(self, draft: Draft) -> Offer | Message:
        if not self.state.alliance_of(self.seat):
            return msg("You are not in an alliance.")
        return Offer(Leave)

    def ally(self, draft: Draft) -> Offer | Message:
        if _leaves(draft):
            return msg("You cannot enter an alliance on the Day that you leave one.")
        others = self.others
        settled = self._allies + [order.player for order in draft if type(order) is Ally]
        possible = len(others) > 1 and self.rules.largest_alliance(len(self.state.order)) > 1
        useful = [other for other in others if other not in settled] if possible else []
        return Offer(Ally, player=Shortlist(useful, self._not_a_rival, also=others))

    def deploy(self, draft: Draft) -> Offer:
        def why(place: str) -> Message:
            if self.state.owner.get(place) != self.seat:
                return not_held(place)
            return msg("New armies go to a capital, and {place:territory} is not one.", place=place)

        sites, n = deploy_sites(self.state, self.seat), income(self.rules, self.state, self.seat)
        labels = {each: msg("{place:territory} (+{n})", place=each, n=n) for each in sites}
        return Offer(Deploy, territory=OneOf(sites, why, labels))

    def buy(self, draft: Draft) -> Offer:
        prices = self.rules.prices
        points = self.state.seats[self.seat].war_points
        for order in draft:
            if type(order) is Buy:
                points -= prices[order.card]
        if _leaves(draft):
            points -= LEAVING_COST

        def why(card: str) -> Message:
            if card in self.rules.event_card:
                return msg("Event cards are drawn at random: order “buy event”.")
            if card not in prices:
                return msg("{card:card} is not for sale.", card=card)
            return nmsg(
                "{card:card} costs {n} War Point, and you have {left} left.",
                "{card:card} costs {n} War Points, and you have {left} left.",
                prices[card],
                card=card,
                left=points,
            )

        cards = [card for card, price in prices.items() if price <= points]
        return Offer(Buy, card=OneOf(cards, why, self.rules.price_labels))

    def play(self, draft: Draft) -> Offer:
        def target(card: str) -> OneOf:
            kind, allies = self.rules.event_card[card], self.allies(draft)
            known = self.others if kind.targets_player else self._borders

            def fault(value: str | int) -> Message | None:
                if value not in known:
                    return self._not_a_rival(value)
                return target_fault(self.rules, self.state, self.seat, kind, value, allies)

            legal = [value for value in known if not fault(value)]
            return OneOf(legal, lambda value: fault(value) or _NO_TARGET)

        return Offer(Play, card=self._event_cards(draft), target=target)

    def counter(self, draft: Draft) -> Offer:
        def player(card: str) -> OneOf:
            if self.rules.event_card[card].effect != "recruit":
                return OneOf([None, *self.others], self._not_a_rival)
            return _Rival(self.others, self._not_a_rival)

        return Offer(Counter, card=self._event_cards(draft), player=player)

    def hold(self, draft: Draft) -> Offer | Message:
        if self.rules.counters == "armed":
            return msg("In this game a card counters only if you arm it, so none needs holding.")
        kinds = self.rules.event_card
        hand = [card for card in self.state.seats[self.seat].cards if card in kinds]
        free = free_copies(self.rules, self.state.seats[self.seat], draft)
        useful = [card for card in dict.fromkeys(free) if kinds[card].effect != "recruit"]
        return Offer(Hold, card=Shortlist(useful, self._no_event_card, also=hand))

    def move(self, draft: Draft) -> Offer:
        owner, borders = self.state.owner, self._borders

        def target(source: str) -> OneOf:
            mine = [each for each in borders[source] if owner[each] == self.seat]
            return OneOf(mine, lambda place: self._not_beside(source, place) or not_held(place))

        return self._march(Move, target, draft)

    def attack(self, draft: Draft) -> Offer:
        owner, borders = self.state.owner, self._borders
        friends = [self.seat, *self.allies(draft)]

        def target(source: str) -> OneOf:
            foreign = [each for each in borders[source] if owner[each] not in friends]
            return OneOf(foreign, lambda place: self._not_beside(source, place) or friendly(place))

        def friendly(place: str) -> Message:
            if owner[place] == self.seat:
                return msg("{place:territory} is yours: move there instead.", place=place)
            return msg("{who:player} is your ally. Leave the alliance first.", who=owner[place])

        return self._march(Attack, target, draft)

    def _march(
        self, kind: type[Move | Attack], target: Callable[[str], OneOf], draft: Draft
    ) -> Offer:
        spare = self.garrisons.spare(draft)

        def armies(source: str) -> Between:
            most = max(0, spare[source])
            return Between(1, most, lambda asked: _too_many(source, most, asked), favour_high=True)

        ready = [each for each, count in spare.items() if count > 0]
        source = Shortlist(ready, not_held, also=spare)
        return Offer(kind, source=source, target=target, armies=armies)

    def _event_cards(self, draft: Draft) -> OneOf:
        left = dict.fromkeys(cards_left(self.state, self.seat, draft))
        return OneOf([card for card in left if card in self.rules.event_card], self._no_event_card)

    def _no_event_card(self, card: str) -> Message:
        if combat := self.rules.combat_card.get(card):
            example = (
                msg("If I attack, I use {card:card}", card=card)
                if combat.serves("attack")
                else msg("If I am attacked, I use {card:card}", card=card)
            )
            return msg(
                "That card is used in a battle. To have it used for you, give the standing order "
                "“{example}”.",
                example=example,
            )
        if card not in self.rules.event_card:
            return msg("{card:card} is not an event card.", card=card)
        if card not in self.state.seats[self.seat].cards:
            return msg("You do not hold {card:card} from an earlier turn.", card=card)
        return no_copy(self.state, self.seat, card)

    def _not_beside(self, source: str, place: str) -> Message | None:
        if place in self._borders[source]:
            return None
        return msg(
            "{source:territory} does not border {place:territory}.", source=source, place=place
        )

    def _not_a_rival(self, who: str | int) -> Message:
        if who == self.seat:
            return msg("You cannot name yourself.")
        if who in self.state.out:
            return msg("{who:player} is out of the game.", who=who)
        return _NO_TARGET


class _Rival(OneOf):
    """The player whom a counter must name, when its card strikes nobody else's land."""

    def refusal(self, value: int | None, label: Message) -> Message | None:
        if value is None:
            return msg("This counter must name whose play it cancels: add “from” and a player.")
        return super().refusal(value, label)


_NO_TARGET = msg("That is not a target for this order.")


def _leaves(draft: Draft) -> bool:
    return Leave in map(type, draft)


def _too_many(source: str, most: int, asked: int) -> Message:
    if asked < 1:
        return msg("Send at least one army.")
    return nmsg(
        "{source:territory} can send {n} army, not {asked}.",
        "{source:territory} can send {n} armies, not {asked}.",
        most,
        source=source,
        asked=asked,
    )


_BY_KIND: dict[type[Action], Callable[[DayOffers, Draft], Offer | Message]] = {
    Leave: DayOffers.leave,
    Ally: DayOffers.ally,
    Deploy: DayOffers.deploy,
    Buy: DayOffers.buy,
    Play: DayOffers.play,
    Counter: DayOffers.counter,
    Hold: DayOffers.hold,
    Move: DayOffers.move,
    Attack: DayOffers.attack,
}
