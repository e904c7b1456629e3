"""The smart bot: strongholds and regions for the score, and leaders for missions."""

from app.engine import Action, Desk
from app.games.risk_lotr.actions import Discard, LedAttack, LedMove
from app.games.risk_lotr.powers import Powers
from app.games.risk_lotr.ring import Ring
from app.games.risk_lotr.state import FULL_HAND, LEADER, LotrState
from app.kit.risk.actions import Guard, Play
from app.kit.risk.bot import Tactician, Thrust
from app.kit.risk.rules import Rules
from app.kit.risk.state import View

SLOWING = ("ring-hold", "ring-roll")


class LotrBot(Tactician[LotrState]):
    def __init__(
        self, rules: Rules[LotrState], desk: Desk[View[LotrState]], state: LotrState
    ) -> None:
        super().__init__(rules, desk, state)
        self.powers = rules.step(Powers)
        self.settings, self.company = self.powers.settings, state.companies[self.seat]
        side = state.seats[self.seat].house
        self.missions = {
            card: self.settings.points(card, side)
            for card in self.company.hand
            if card in self.settings.missions
        }

    def prize(self, territory: str) -> float:
        realm = self.settings.board.realms[territory]
        quest = territory in self.company.quests
        site = 0.3 * bool(realm.site_of_power) + 0.5 * self.missions.get(territory, 0)
        return 1 + 2 * bool(realm.stronghold) + site + quest

    def garrison(self, territory: str) -> int:
        is_keep = territory in self.settings.board.strongholds
        return min(3, 1 + self.threat(territory)) if is_keep else 1

    def opening_orders(self) -> list[Action]:
        """A card that is played scores, so none is hoarded."""
        plays: list[Action] = []
        for card in self.powers.hand(self.state, self.seat):
            timing, effect = self.powers.timing(card), self.powers.effect(card)
            if effect == "relocate":
                plays += [Play(card=card, targets=list(route)) for route in self._errands()[:1]]
            elif timing.last and not timing.guards and effect != "mountains":
                plays.append(Play(card=card))
        return [*super().opening_orders(), *plays]

    def standing_orders(self) -> list[Action]:
        is_ahead = self.rules.step(Ring).is_ahead(self.state, self.seat)
        guards: list[Action] = []
        for card in dict.fromkeys(self.powers.hand(self.state, self.seat)):
            effect, amount = (
                self.powers.effect(card),
                self.powers.amount(self.state, self.seat, card),
            )
            is_late = self.state.ring > len(self.settings.board.path) * 2 // 3
            if effect == "ring-change":
                is_wanted = (amount > 0) == is_ahead
            else:
                is_wanted = not (effect in SLOWING and is_ahead and is_late)
            if self.powers.timing(card).guards and is_wanted:
                guards.append(Guard(card=card))
        return guards

    def strike(self, thrust: Thrust, occupy: int | None) -> list[Action]:
        """A leader who stands on a mission's site stays there."""
        source, target = self.state.lands[thrust.source], self.state.lands[thrust.target]
        is_led = LEADER in source.units
        stays = is_led and thrust.source in self.missions
        target.units = {}
        if is_led and not stays:
            self.state.move_leader(thrust.source, thrust.target)
        return [
            order.model_copy(update={"alone": stays}) if isinstance(order, LedAttack) else order
            for order in super().strike(thrust, occupy)
        ]

    def _errands(self) -> list[tuple[str, str]]:
        """Each idle leader with each mission's site that is held, the best first."""
        held, leaders = self.state.held(self.seat), self.state.leaders(self.seat)
        sites = [name for name in self.missions if name in held and name not in leaders]
        sites.sort(key=lambda name: -self.missions[name])
        return [(at, site) for site in sites for at in leaders if at not in self.missions]

    def regroup(self) -> list[Action]:
        held = self.state.held(self.seat)
        errands = [
            LedMove(source=source, target=site, armies=0, leader=True)
            for source, site in self._errands()
            if site in self.moving.destinations(self.state, source, held)
        ]
        return [*errands[:1]] or super().regroup()

    def closing_orders(self) -> list[Action]:
        distant = [name for name in self.missions if self.state.lands[name].owner != self.seat]
        if len(self.company.hand) < FULL_HAND or not distant or self.company.wishes:
            return []
        return [Discard(card=min(distant, key=self.missions.__getitem__))]
