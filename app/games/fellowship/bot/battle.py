"""The odds of an attack, from the same sums that the table will roll."""

from dataclasses import dataclass, replace

from app.games.fellowship.base_rules import attacks, striking
from app.games.fellowship.base_rules.assigning import Strike, strikes_of
from app.games.fellowship.base_values import values
from app.games.fellowship.bot.worth import above, stake, time_left
from app.games.fellowship.sides import MINION, hazard_player
from app.games.fellowship.state import Company, PendingAttack, Piece, View

_WOUND = 1.2
"""A wounded character plays nothing until it has been to a haven."""
TAPPED = 0.12
"""A tapped character fights worse, and plays no card."""


@dataclass(frozen=True, slots=True)
class Duel:
    """One strike."""

    strike: Strike
    gap: int
    """The roll that ties."""
    loss: float
    """What a lower roll costs, on average."""

    def harm(self, added: int = 0) -> float:
        return (1 - above(self.gap - added - 1)) * self.loss


@dataclass(frozen=True, slots=True)
class Battle:
    duels: list[Duel]
    prize: float
    """The kill points, times the chance of the attack's body rolls."""

    def cost(self, added: dict[str, int] | None = None) -> float:
        """To the defender, with these additions to its fighters' prowess."""
        harm, prize = 0.0, self.prize
        for duel in self.duels:
            more = (added or {}).get(duel.strike.piece.id, 0)
            harm, prize = harm + duel.harm(more), prize * above(duel.gap - more)
        return harm - prize


def current(view: View) -> Battle:
    strikes = strikes_of(view)
    if not strikes:
        return Battle([], 0)
    attack = view.attacks[0]
    profile, stats = attacks.profile(view, attack), view.stats(attack.card)

    def duel(strike: Strike) -> Duel:
        piece, gap = strike.piece, profile.prowess.total - striking.prowess_in(view, strike).total
        if profile.is_detainment:
            return Duel(strike, gap, 0)
        slain = above(values.body(view, piece, profile.races).total - piece.wounded)
        wound = _WOUND * time_left(view) * (not piece.wounded)
        return Duel(strike, gap, wound + slain * stake(view, piece))

    scores = stats.starred == (view.active == MINION) and not profile.is_detainment
    body = above(profile.body.total) ** len(strikes) if profile.body else 1
    return Battle([duel(each) for each in strikes], scores * stats.points * body)


def against_creature(view: View, company: Company, card: str, key: str) -> Battle:
    foe = hazard_player(company.owner)
    attack = PendingAttack(company.id, foe, company.site, card, "", key)
    return current(replace(view, attacks=[attack], pieces=[*view.pieces, Piece("", card, foe)]))


def at_site(view: View, company: Company, site: str) -> list[Battle]:
    """Its automatic attacks, each as if it were the first."""
    guards = attacks.automatic(view, company, site)
    return [current(replace(view, attacks=[each])) for each in guards]
