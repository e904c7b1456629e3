"""What holds at every moment of a game: no card is lost, and no secret is shown."""

import re
import tomllib
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from app.bots.simulation import Simulation
from app.engine import PUBLIC, REFEREE, Mode, Refused, Speaker, Viewer
from app.games import bind
from app.games.fellowship import actions, table_actions
from app.games.fellowship.cards import face
from app.games.fellowship.doubles import leaving
from app.games.fellowship.geography import DATA, atlas
from app.games.fellowship.names import joined
from app.kit.drawing import load_drawing
from app.orders import describe_offers, read_text
from app.referee.cases import lexicon_for
from app.referee.inputs import Act, Close, Edit
from app.referee.match import Match
from app.resources import TEMPLATES
from tests.games.fellowship.samples import DATABASE, LISTS, PLAYERS


class Play:
    def __init__(self, position=None, **settings):
        self.game = bind("fellowship", settings)
        self.match, step = Match.deal(self.game, 3, b"secret", "salt")
        self.events = step.events
        if position is not None:
            self.events = self.match.step(Edit(position, PLAYERS)).events

    def lexicon(self, viewer):
        return lexicon_for(self.game, self.match.state, viewer, PLAYERS)

    def act(self, seat, *orders):
        for order in orders:
            if isinstance(order, str):
                [entry] = read_text(self.game, order, self.lexicon(Viewer(seat)))
                assert entry.action, entry.reason
                order = entry.action
            self.events += self.match.step(Act(seat, order)).events

    def shown_to(self, viewer, language="en"):
        """Everything that reaches a viewer, as one text."""
        game, state, lexicon = self.game, self.match.state, self.lexicon(viewer)
        view, speaker = game.view(state, viewer), Speaker(language, lexicon)
        events = list(filter(viewer.hears, self.events))
        lines = [line.text for event in events for line in game.presenter.describe(event)]
        lines += [line for panel in game.presenter.panels(view) for line in panel.lines]
        cards = [card for panel in game.presenter.panels(view) for card in panel.cards]
        lines += [joined([card.name, card.effect or ""], " — ") for card in cards]
        parts = [view, events, game.result(view, PLAYERS), game.to_position(view, PLAYERS)]
        parts += [lexicon[kind].names for kind in ("card", "piece", "company")]
        if viewer.seat is not None:
            parts += describe_offers(game, state, viewer.seat, Mode.LIVE, [], speaker)
        drawn = game.presenter.draw(view, speaker, events=events)
        return "\n".join([*map(repr, parts), *map(speaker.say, lines), drawn])


def every_card(state):
    piles = [*(seat.piles for seat in state.seats), *state.hazards]
    cards = [card for each in piles for pile in each.values() for card in pile]
    cards += [card for each in state.shown for card in (*each.stake, *each.hazards)]
    cards += [piece.card for piece in state.pieces if piece.owner is not None]
    cards += state.row + state.drawn + (state.encounter.turned_up if state.encounter else [])
    return Counter(face(card).id for card in cards)


@pytest.mark.parametrize("decks", ["placeholder", "own"])
def test_bots_reach_the_council_and_lose_no_card(decks):
    simulation = Simulation(bind("fellowship", {"decks": decks}), ["random"] * 3, seed=4)
    dealt, rounds = every_card(Play().match.state), set()
    for given in simulation.inputs():
        simulation.step(given)
        state = simulation.match.state
        rounds.add((state.round, state.step == "council"))
        if state.step != "setup" and isinstance(given, Close):
            assert every_card(state) == dealt
    assert rounds == {(n, False) for n in range(1, 12)} | {(11, True)}
    assert simulation.refused == 0 and simulation.match.status.winners


@pytest.mark.parametrize("base_rules", [False, True])
def test_a_game_left_to_its_clocks_ends(base_rules):
    play = Play(decks="own", base_rules=base_rules)
    while play.match.status.window:
        play.match.step(Close({}))
    # Under the base rules the starting companies score.
    assert play.match.status.winners if base_rules else play.match.status.winners == (0, 1, 2)


def marked_list(mark, hazards):
    names = [f"{mark}foe {chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(hazards // 2)]
    tools = [f"3 {mark}tool {letter}" for letter in "abcdefghij"]
    lines = [*tools, "[hazards]", *(f"2 {name}" for name in names)]
    return "\n".join([*lines, "[sideboard]", f"{mark}spare", "[pool]", "Leader"])


def test_no_name_from_a_list_reaches_anyone_else_before_it_is_played():
    play = Play(decks="own")
    for seat, (mark, hazards) in enumerate([("zzhero", 30), ("zzfallen", 30), ("zzminion", 100)]):
        play.act(seat, actions.Deck(text=marked_list(mark, hazards)))
        assert "zz" not in play.shown_to(PUBLIC)
    play.act(0, f"discard {face(play.match.state.hand(0)[0]).id}", "show Rhudaur, Hollin")
    play.act(2, "search deck", "put zzminionspare from sideboard to hand")
    for _ in range(2):
        play.events += play.match.step(Close({})).events
    for viewer, own in [
        (PUBLIC, ""),
        (Viewer(0), "hero"),
        (Viewer(1), "fallen"),
        (Viewer(2), "minion"),
    ]:
        shown = play.shown_to(viewer)
        assert {side for side in ("hero", "fallen", "minion") if f"zz{side}" in shown} == {own} - {
            ""
        }
    assert "zzfallenfoe" not in play.shown_to(Viewer(1)), "the shared deck is closed to both"
    assert "zzherofoe" in play.shown_to(REFEREE)


def test_a_face_down_agent_and_its_site_are_secret_until_it_is_turned_up():
    position = {
        "step": "hazards",
        "encounter": {"company": "ring"},
        "seats": {"Carla": {"hand": ["Zzspy {character agent}"]}},
    }
    here, there = Play(position), Play(position)
    here.act(2, "agent zzspy at Bree", "send agent to Weathertop", "tap agent")
    there.act(2, "agent zzspy at Edoras", "send agent to Isengard", "tap agent")
    assert here.shown_to(Viewer(0)) == there.shown_to(Viewer(0))
    assert "zzspy" not in here.shown_to(Viewer(0)).lower()
    here.act(2, "unmask agent")
    assert "Zzspy is at Weathertop." in here.shown_to(PUBLIC)


def test_the_kind_of_a_discarded_card_is_secret():
    position = {"seats": {"Ana": {"hand": ["lantern", "mire-a"]}}}
    one, other = Play(position), Play(position)
    one.act(0, "discard lantern")
    other.act(0, "discard mire-a")
    assert one.shown_to(Viewer(1)) == other.shown_to(Viewer(1))


def test_a_search_shows_no_order_and_ends_when_anyone_draws():
    one, other = (Play({"decks": {"shared": deck}}) for deck in (["Zza", "Zzb"], ["Zzb", "Zza"]))
    for play in (one, other):
        play.act(0, "search hazards")
    assert "Zza" in one.shown_to(Viewer(0))
    assert one.shown_to(Viewer(0)) == other.shown_to(Viewer(0))
    one.act(1, "draw hazards")
    assert "Zz" not in one.shown_to(Viewer(0))


def test_every_action_that_can_be_taken_back_leaves_no_trace():
    play, rng, undone = (
        Play({"step": "hazards", "encounter": {"company": "ring"}}),
        Random(1),
        set(),
    )
    play.act(0, "play old-blade on archer", "wound gardener", "tap archer")
    play.match.state.before = None
    for kind in play.game.actions:
        for seat in (0, 1):
            offer = play.game.offer(play.match.state, seat, kind, Mode.LIVE, [])
            is_undoable = issubclass(kind, table_actions.TableAction) and kind.undoable
            if is_undoable and offer and (order := offer.draw(rng)):
                before = deepcopy(play.match.state)
                play.act(seat, order)
                if play.match.state.before:
                    play.act(seat, "undo")
                    assert play.match.state == before, order
                    undone.add(kind)
    assert len(undone) >= 15


def test_database_cards_are_played_by_their_spanish_names_and_show_their_text():
    play = Play(
        decks="own", base_rules=False, cards=DATABASE, fallen_company="Gandalf; Small Knife"
    )
    play.act(0, actions.Deck(text=(LISTS / "gccg.deck").read_text(encoding="utf-8")))
    play.match.step(Close({}))
    play.act(0, "search hazards", "put Lobos del Pantano from hazards to hand")
    assert "Marsh Wolves — Wolves. Two & two. Wet." in play.shown_to(Viewer(0))
    borne = {piece.id: piece.on for piece in play.match.state.pieces if piece.on}
    assert borne == {"small-knife": "frodo", "small-knife-2": "gandalf"}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"hero_site": "Narnia"}, "not a known site"),
        ({"hero_company": "Frodo {hobit}"}, "not a known tag"),
        ({"hero_company": "Frodoo", "cards": DATABASE}, "The nearest: Frodo"),
        ({"cards": {"TW": 3}}, "not the Council of Elrond's cards.json"),
    ],
)
def test_bad_settings_name_their_cause(settings, cause):
    with pytest.raises(Refused, match=cause):
        bind("fellowship", settings)


def test_the_roll_to_leave_is_shown_with_its_modifiers_and_exact_odds():
    company = {"site": "tharbad", "members": ["archer"], "turns": 2, "entered": ["tharbad"]}
    play = Play({"companies": {"ring": company}})
    assert leaving(play.match.state, play.match.state.companies[0]).chance * 36 == 26
    assert (
        "Leaving needs 10: a chance of 72 in 100.\n"
        "Modifiers: +4 turns in the region, +2 entered a site, and −2 Ring company."
    ) in play.shown_to(PUBLIC)


def test_the_map_has_every_region_and_borders_run_both_ways():
    regions = atlas().regions
    assert set(load_drawing(DATA / "middle-earth-regions.drawing.json").territories) == set(regions)
    assert all(key in regions[other].borders for key in regions for other in regions[key].borders)
    assert sorted(regions["redhorn-gate"].borders) == ["dimrill-dale", "hollin"]


def test_the_rules_page_shows_a_sound_position():
    page = (TEMPLATES / "games" / "fellowship" / "rules.html").read_text(encoding="utf-8")
    _, position = re.findall("<pre>(.*?)</pre>", page, re.DOTALL)
    play = Play(tomllib.loads(position))
    assert play.match.status.window.seats == (2,)
