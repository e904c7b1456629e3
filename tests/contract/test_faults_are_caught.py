"""Each check of the contract fails on a game that is broken in its way."""

from dataclasses import replace
from itertools import count

import pytest

from app.engine import REFEREE, Between, Line, Mode, Offer, OneOf, Refused
from app.i18n import Message
from app.referee.audit import Discrepancy
from tests.contract import playing, positions, presenting, secrecy
from tests.contract.sampling import Variant, sample_of
from tests.tiny_game import Bid, Forts, FortsPresenter


class ViewShowsGoals(Forts):
    def view(self, state, viewer):
        view = super().view(state, viewer)
        view.board.owners |= {f"goal {n}": each.goal for n, each in enumerate(state.secrets)}
        return view

    def to_position(self, view, players):
        view.board.owners = dict(list(view.board.owners.items())[:3])
        return super().to_position(view, players)


class OffersAvoidOthersGoals(Forts):
    def offer(self, state, seat, kind, mode, draft):
        offer = super().offer(state, seat, kind, mode, draft)
        if offer and kind is Bid:
            goals = [each.goal for each in state.secrets]
            offer.fields["fort"].labels = {"keep": " ".join(goals)}
        return offer


class EventsTellGoals(Forts):
    def close(self, state, orders, fx):
        fx.emit("rumour", goals=[each.goal for each in state.secrets])
        super().close(state, orders, fx)


class ResultShowsObjectives(Forts):
    def view(self, state, viewer):
        return super().view(state, REFEREE)

    def result(self, view, players):
        return {"seats": {name: {"objective": view.secrets[0].goal} for name in players}}


class StandingIsAnnounced(Forts):
    def stand(self, state, seat, orders, fx):
        super().stand(state, seat, orders, fx)
        fx.emit("stood", seat=seat)


class StandingIsNotAwaited(Forts):
    def status(self, state):
        status = super().status(state)
        seats = tuple(seat for seat, each in enumerate(state.secrets) if not each.usual)
        return replace(status, window=status.window and replace(status.window, seats=seats))


class DraftingLeavesATrace(Forts):
    def offer(self, state, seat, kind, mode, draft):
        state.board.coins[seat] += mode is Mode.SEALED
        return super().offer(state, seat, kind, mode, draft)


class SealedOrdersAreShown(Forts):
    def discloses(self, state, seat, order, viewer):
        return True


class NeverEnds(Forts):
    def status(self, state):
        return Forts(self.settings.model_copy(update={"days": 10**6})).status(state)

    def offer(self, state, seat, kind, mode, draft):
        return None


class Overdrawn(Between):
    def draw(self, rng):
        return self.high + 1


class OffersTooMuch(Forts):
    def offer(self, state, seat, kind, mode, draft):
        if kind is Bid and mode is Mode.SEALED:
            return Offer(Bid, fort=OneOf(["keep"]), coins=Overdrawn(1, 2))
        return None


class UnwrittenBid(Bid):
    syntax = "bid for {fort}"


class SyntaxLacksAField(Forts):
    actions = (UnwrittenBid,)

    def offer(self, state, seat, kind, mode, draft):
        return Offer(kind, fort=OneOf(["keep"]), coins=Between(1, 2))


class SavingForgets(Forts):
    def dump(self, state):
        saved = super().dump(state)
        saved["board"]["day"] = 0
        return saved


class HasItsOwnChance(Forts):
    ticks = count()

    def close(self, state, orders, fx):
        state.board.coins[0] += next(self.ticks)
        super().close(state, orders, fx)


class PositionForgets(Forts):
    def from_position(self, position, players, fx):
        return super().from_position(position | {"day": 99}, players, fx)


class PositionNeedsSecrets(Forts):
    def from_position(self, position, players, fx):
        if not all("goal" in seat for seat in position["seats"].values()):
            raise Refused(Message("A goal is missing."))
        return super().from_position(position, players, fx)


class PositionIsTrusted(Forts):
    def from_position(self, position, players, fx):
        assert all(seat["coins"] >= 0 for seat in position["seats"].values())
        return super().from_position(position, players, fx)


def presented(**methods):
    presenter = type("Faulty", (FortsPresenter,), methods)
    return type("Faulty", (Forts,), {"make_presenter": lambda self: presenter()})


def unescaped(self, view, speaker, **_):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{speaker.name("player", 0)}</svg>'


FAULTS = [
    (ViewShowsGoals, secrecy.hidden_parts_stay_secret, "the view of .* depends on seats"),
    (OffersAvoidOthersGoals, secrecy.hidden_parts_stay_secret, "offers depend on"),
    (EventsTellGoals, secrecy.hidden_parts_stay_secret, "events depend on"),
    (ResultShowsObjectives, secrecy.hands_stay_private, "sees the"),
    (StandingIsAnnounced, secrecy.standing_orders_stay_secret, "others hear"),
    (StandingIsNotAwaited, secrecy.standing_orders_stay_secret, "the window depends"),
    (DraftingLeavesATrace, secrecy.sealed_orders_stay_secret, "changed the state"),
    (SealedOrdersAreShown, secrecy.sealed_orders_stay_secret, "is public"),
    (NeverEnds, playing.bots_finish, "no end"),
    (OffersTooMuch, playing.bots_finish, "was refused"),
    (OffersTooMuch, playing.offers_are_accepted, "Bid"),
    (OffersTooMuch, playing.offers_are_described, "Bid"),
    (OffersTooMuch, playing.every_bot_gives_legal_orders, "random"),
    (SyntaxLacksAField, playing.orders_round_trip, "was read back"),
    (SavingForgets, playing.state_survives_json, "changed in saving"),
    (HasItsOwnChance, playing.replay_matches, "differs from the replay"),
    (PositionForgets, positions.positions_round_trip, "day: expected"),
    (PositionNeedsSecrets, positions.partial_positions_are_playable, "goal is missing"),
    (PositionIsTrusted, positions.malformed_positions_are_refused, "not Refused"),
    (presented(describe=lambda self, event: []), presenting.events_are_described, "never put"),
    (
        presented(describe=lambda self, event: [Line("{seat:player} forages.")]),
        presenting.events_are_described,
        "forages",
    ),
    (presented(prompt=lambda self, view: str(["a"])), presenting.views_are_presented, "'a'"),
    (presented(draw=unescaped), presenting.views_are_drawn, "not well-formed"),
]


@pytest.mark.parametrize(
    ("kind", "check", "complaint"), FAULTS, ids=lambda part: getattr(part, "__name__", "")
)
def test_the_fault_is_caught(kind, check, complaint, register):
    register(kind)
    sample = sample_of(Variant(kind, 4))
    with pytest.raises((AssertionError, Discrepancy, Refused), match=complaint):
        check(sample)
