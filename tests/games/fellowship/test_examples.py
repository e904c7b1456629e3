"""Examples are orders that their seat can give now, and names are in the reader's language."""

from collections import defaultdict
from fractions import Fraction

import pytest

from app.bots.simulation import Simulation
from app.engine import Event, Mode, Speaker, Viewer
from app.features.posts.example import legal_example
from app.games import bind
from app.games.fellowship.geography import atlas
from app.games.fellowship.presenter.luck import luck_of
from app.i18n import LANGUAGES, fold
from app.orders import refusal, sentence
from app.orders.hints import examples_now
from app.referee.inputs import Act
from scripts.phrase_positions import Writer
from tests.games.fellowship.samples import PLAYERS
from tests.games.fellowship.test_guidance import adjusting

LANGUAGE_CODES = list(LANGUAGES)


def shown_to(who, number):
    """The order box's examples, the post's, and that of a refusal."""
    game, state = who.game, who.match.state
    boxed = examples_now(game, state, who.seat, Mode.LIVE, ())
    posted = legal_example(game, state, [who.seat], number)
    (said,) = who.read("I wonder").said
    return boxed, posted and posted[1], said.example


def test_every_example_of_a_game_is_legal_and_is_read_back():
    play, posts = Simulation(bind("fellowship", {}), ["smart"] * 3, 4), defaultdict(set)
    for number, given in enumerate(play.inputs()):
        window = play.match.status.window
        if window.turn > 1:
            break
        who = Writer(play.match, PLAYERS, window.seats[0], Mode.LIVE)
        boxed, posted, hinted = shown_to(who, number)
        assert boxed and hinted, window
        assert all(each.cards for each in [*boxed, hinted] if each.verb == "place")
        posts[window.name].add(posted and posted.verb)
        speaker = Speaker(LANGUAGE_CODES[number % len(LANGUAGE_CODES)], who.lexicon)
        for order in filter(None, [*boxed, posted, hinted]):
            assert not refusal(who.game, who.match.state, who.seat, Mode.LIVE, order)
            assert who.send(sentence(order, speaker, who.game)) == [order]
        play.step(given)
    assert {"organization", "piles", "hazards", "site"} <= posts.keys()
    assert "place" not in posts["piles"]  # Its cards are secret, and without them it places none.
    assert None not in posts["organization"] | posts["hazards"] | posts["site"]


@pytest.mark.parametrize(
    ("held", "verbs"), [(4, ["draw", "done"]), (6, ["done"]), (8, ["discard"])]
)
def test_the_examples_of_adjusting_follow_the_hand(held, verbs):
    boxed, posted, hinted = shown_to(adjusting(["sellsword"] * held), 0)
    assert [order.verb for order in boxed] == verbs
    assert hinted.verb == verbs[0]
    # A post cannot name a card of the hand.
    assert (posted and posted.verb) == (None if verbs == ["discard"] else verbs[0])


def test_a_post_shows_a_move_where_the_ring_cannot_stay():
    play = Simulation(bind("fellowship", {"base_rules": False}), ["smart"] * 3)
    who = Writer(play.match, PLAYERS, 0, Mode.LIVE)
    here = who.game.view(play.match.state, Viewer(0)).company("ring").site
    away = atlas().regions[atlas().sites[here].region].borders[0]
    play.step(Act(0, *who.commands(f"show {away}")))
    for given in play.inputs():
        if play.match.status.window.name == "movement":
            break
        play.step(given)
    _, order = legal_example(who.game, play.match.state, [0], 0)
    assert (order.verb, atlas().sites[order.site].region) == ("move", away)


def test_a_place_that_spanish_translates_is_translated_and_read_in_every_language():
    for kind, places in (("site", atlas().sites), ("territory", atlas().regions)):
        for place in places.values():
            if fold(place.names.get("es", place.name)) != fold(place.name):
                assert place.names.keys() == set(LANGUAGES) - {"en"}, place.id
            for name in place.names.values():
                assert atlas().lexicon[kind].named(name) == [place.id]


def _sum(amount):
    return [{"amount": amount, "label": "", "card": ""}]


@pytest.mark.parametrize(
    ("kind", "data", "in_36", "is_good"),
    [
        ("strike", {"dice": [1, 1], "total": 8, "needs": 7}, 36, True),
        ("strike", {"dice": [3, 3], "total": 10, "needs": 10}, 21, False),
        ("attack-body", {"dice": [6, 5], "total": 11, "needs": 9}, 6, True),
        ("body-check", {"dice": [3, 3], "total": 7, "body": _sum(7)}, 15, True),
        ("body-check", {"dice": [4, 4], "total": 8, "body": _sum(7)}, 21, False),
        ("corruption-check", {"dice": [1, 2], "added": _sum(4), "points": _sum(7)}, 33, False),
        ("influence-check", {"dice": [3, 3], "added": _sum(4), "needs": 9}, 26, True),
    ],
)
def test_a_roll_counts_towards_its_players_luck(kind, data, in_36, is_good):
    (luck,) = luck_of(Event(kind, {"who": 1, **data}))
    assert (luck.seat, luck.expected, luck.actual) == (1, Fraction(in_36, 36), is_good)
