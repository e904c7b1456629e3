"""The one order form can write whatever any game offers."""

import json
from collections import Counter
from itertools import islice
from random import Random

from app.bots.simulation import Simulation
from app.engine import Mode, Speaker, Viewer, with_players
from app.engine.actions import verb_of
from app.games import bind, catalogue
from app.orders import action_from, describe_offers, offers_of

STEPS, STRIDE, SAMPLES_OF_A_VERB = 150, 5, 4

REWRITE = """async (samples) => {
    const { formOf } = await import("/static/js/orders/offers.js");
    const { control } = await import("/static/js/orders/fields.js");
    return JSON.parse(samples).map(([offer, wanted]) => {
        // As a player would: each field in turn, once it is shown.
        const given = {};
        for (const { name } of offer.fields) {
            const row = formOf(offer, given).rows.find(({ field }) => field.name === name);
            if (row && !row.isHidden && control(offer, row, () => {})) given[name] = wanted[name];
        }
        return formOf(offer, given).order;
    });
}"""


def samples(game):
    """Offers from a game between bots, each with a legal order."""
    simulation, rng, taken = (
        Simulation(game, ["random"] * max(3, game.min_players)),
        Random(0),
        Counter(),
    )
    for step, given in enumerate(islice(simulation.inputs(), STEPS)):
        state, window = simulation.match.state, simulation.match.status.window
        for mode in Mode if window.seats and step % STRIDE == 0 else ():
            seat = rng.choice(window.seats)
            offers = offers_of(game, state, seat, mode)
            if wanted := [each for each in offers if taken[each.kind] < SAMPLES_OF_A_VERB]:
                names = game.lexicon(lambda s=state, at=seat: game.view(s, Viewer(at)))
                speaker = Speaker(lexicon=with_players(names, simulation.players))
                described = {
                    o["verb"]: o for o in describe_offers(game, state, seat, mode, [], speaker)
                }
                taken.update(offer.kind for offer in wanted)
                yield from ((described[verb_of(each.kind)], each.draw(rng)) for each in wanted)
        simulation.step(given)


def test_the_form_can_write_every_kind_of_order(war, open_page):
    page = open_page(war.path)
    for key in catalogue():
        game = bind(key)
        drawn = list(samples(game))
        sent = json.dumps([[offer, order.model_dump(mode="json")] for offer, order in drawn])
        written = [data and action_from(game, data) for data in page.evaluate(REWRITE, sent)]
        assert written == [order for _, order in drawn], key
        assert len({order.verb for order in written}) > 3, key
