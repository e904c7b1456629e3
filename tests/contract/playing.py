"""The game can be played, saved and replayed, and its orders can be written down."""

import json
from random import Random

from app.bots import BOTS, decide
from app.bots.simulation import Simulation
from app.engine import Mode, Viewer
from app.i18n import LANGUAGES
from app.orders import (
    check,
    describe_offers,
    entries_of,
    offers_of,
    phrase,
    read_form,
    read_json,
    read_text,
    refusal,
    write,
)
from app.referee.audit import verify
from app.referee.inputs import Act, Close, End, Stand
from tests.contract.schemas import strict

REPLAYED_STEPS = 120


def bots_finish(sample):
    simulation = sample.simulation
    assert simulation.refused == 0, "an offered order was refused"
    assert simulation.match.ended is None, f"no end after {simulation.most_turns} turns"
    assert set(sample.end.status.winners) <= set(range(sample.variant.seats))


def every_bot_gives_legal_orders(sample):
    rng = Random(0)
    for moment in sample.moments:
        game, state, seat = moment.game, moment.state, moment.actor(rng)
        for name in BOTS:
            for mode in _modes(moment):
                orders = decide(name, game, state, seat, mode, rng)
                entries = entries_of(orders[:1] if mode is Mode.LIVE else orders)
                assert check(game, state, seat, mode, entries).refused == [], (name, mode, moment)


def offers_are_accepted(sample):
    for moment, seat, mode, draft, order in _offered(sample):
        assert refusal(moment.game, moment.state, seat, mode, order, draft) is None, order
        assert mode in _modes(moment), f"a {mode} offer in {moment}"
        if not draft:
            inputs = {
                Mode.LIVE: Act(seat, order),
                Mode.SEALED: Close({seat: [order]}),
                Mode.STANDING: Stand(seat, [order]),
            }
            assert moment.match().step(inputs[mode]).dropped == []
    for moment in sample.moments:
        for seat in moment.status.out:
            assert not any(offers_of(moment.game, moment.state, seat, mode) for mode in Mode)


def offers_are_described(sample):
    rng = Random(0)
    for moment in sample.moments:
        seat = moment.actor(rng)
        for mode in Mode:
            speaker = moment.speaker(Viewer(seat), rng.choice(list(LANGUAGES)))
            described = describe_offers(moment.game, moment.state, seat, mode, [], speaker)
            assert json.loads(json.dumps(described)) == described
            offers = offers_of(moment.game, moment.state, seat, mode)
            for offer, item in zip(offers, described, strict=True):
                strict().check(item, "OfferOut")
                order = offer.draw(rng)
                assert any(_fits(order, branch) for branch in item["branches"]), order


def orders_round_trip(sample):
    for moment, seat, _, _, order in _offered(sample):
        game, speaker = moment.game, moment.speaker(Viewer(seat))
        lexicon = speaker.lexicon
        texts = [write([order], lexicon, language) for language in LANGUAGES]
        entries = [
            *read_text(game, "\n".join(texts), lexicon),
            *read_json(game, json.loads(json.dumps([order.to_data()])), lexicon),
            read_form(game, _as_form(order), lexicon),
        ]
        assert len(entries) == len(texts) + 2
        for entry in entries:
            assert entry.action == order, f"{order!r} was read back as {entry}"
        assert phrase(order, speaker)


def state_survives_json(sample):
    for moment in [*sample.moments, sample.end]:
        saved = json.dumps(moment.game.dump(moment.state), allow_nan=False)
        loaded = moment.game.load(json.loads(saved))
        assert loaded == moment.state, "the state changed in saving"
        assert json.dumps(moment.game.dump(loaded)) == saved


def replay_matches(sample):
    variant = sample.variant
    bots = ["random"] * variant.seats
    simulation = Simulation(
        variant.bind(), bots, seed=2, recorded=True, all_stand=True, stand_every=3
    )
    for _, given in zip(range(REPLAYED_STEPS), simulation.inputs(), strict=False):
        simulation.step(given)
    if simulation.match.status.window:
        simulation.step(End([0]))
    record = json.loads(json.dumps(simulation.recorder.record()))
    assert verify(record).replayed == len(record["windows"]) - 1


def _modes(moment):
    window = moment.status.window
    is_open = {Mode.SEALED: window.takes_orders, Mode.LIVE: window.live, Mode.STANDING: True}
    return [mode for mode in Mode if is_open[mode]]


def _offered(sample):
    """An order from every offer, with no draft and after one."""
    rng = Random(0)
    for moment in sample.moments:
        game, state, seat = moment.game, moment.state, moment.actor(rng)
        for mode in Mode:
            drafted = [] if mode is Mode.LIVE else decide("random", game, state, seat, mode, rng)
            for draft in [[], drafted] if drafted else [[]]:
                for offer in offers_of(game, state, seat, mode, draft):
                    replaced = offer.kind if offer.kind.replaces else None
                    kept = [order for order in draft if type(order) is not replaced]
                    if kept or not draft:
                        yield moment, seat, mode, kept, offer.draw(rng)


def _fits(order, branch):
    for name, choice in branch.items():
        value = getattr(order, name)
        if value is None and not choice.get("optional"):
            return False
        if value is not None and choice["type"] == "one_of" and value not in choice["values"]:
            return False
        if value and choice["type"] == "between" and not choice["low"] <= value <= choice["high"]:
            return False
    return True


def _as_form(order):
    fields = {}
    for name, value in order.to_data().items():
        if isinstance(value, dict):
            fields |= {f"{name}.{key}": [str(count)] for key, count in value.items()}
        else:
            fields[name] = list(map(str, value if isinstance(value, list) else [value]))
    return fields
