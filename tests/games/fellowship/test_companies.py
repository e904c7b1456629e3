"""What case files cannot show of companies: their secrets, sentences, odds and hand-overs."""

from itertools import groupby

from app.engine import PUBLIC, Mode, Viewer
from app.engine.dice import SuppliedDice
from app.games.fellowship.actions import Done, Move
from app.games.fellowship.base_rules import plans
from app.games.fellowship.base_rules.company_actions import Check, Influence
from app.games.fellowship.base_values import paths
from app.orders import read_text, refusal
from app.referee.inputs import Act
from tests.games.fellowship.test_table import Play


def at_bree(**keys):
    members = [
        "pathfinder",
        {"card": "gardener", "follows": "pathfinder"},
        {"card": "old-blade", "on": "pathfinder"},
    ]
    position = {
        "step": "site",
        "companies": {"ring": {"site": "bree", "members": members, "entered": ["bree"]}},
        "seats": {"Ana": {"hand": ["hill-folk", "captains-axe"]}},
    }
    return Play(position | keys)


def roll(play, order, *dice):
    play.events += play.match.step(Act(0, order), SuppliedDice(dice)).events
    return play.shown_to(PUBLIC)


def view_of(play, seat=0):
    return play.game.view(play.match.state, Viewer(seat))


def test_checks_show_their_odds_and_then_their_sums():
    play = at_bree(round=10)
    influence = Influence(card="hill-folk")
    check = Check(piece="pathfinder", modifier=-2, helpers=["gardener"])
    odds = [play.game.presenter.odds(view_of(play), [each], 0) for each in (influence, check)]
    assert [each.chance * 36 for each in odds] == [15, 26]
    assert "8 (roll) + 3 (direct influence) − 2 (followers) against 8." in roll(
        play, influence, 4, 4
    )
    assert (
        "Pathfinder passes a corruption check: 5 is above 4.\n6 (roll) − 2 (modifier) + 1"
        " (Gardener) against 2 (Old blade) + 2 (The Balance of Things)."
    ) in roll(play, check, 3, 3)


def test_a_play_outside_the_rules_is_logged_and_its_player_is_told_why():
    play = at_bree()
    play.act(0, "play captains-axe on pathfinder")
    assert "Ana acts by hand" in play.shown_to(PUBLIC)
    assert "Bree has no greater items." in play.shown_to(Viewer(0))


def test_the_council_shows_its_doubling_and_its_cut():
    seats = {"Ana": {"stored": ["wyrm-gem"], "eliminated": ["wandering-wizard"]}}
    play = at_bree(round=11, step="council", awaited=["Ana"], seats=seats)
    assert (
        "The Council's count for Ana: 11.\nCharacters 4, doubled to 8; Items 6, doubled to 12, cut"
        " to 8; −5 for an eliminated avatar."
    ) in roll(play, Done(), 6, 6, 6, 6)


def test_a_move_chosen_ahead_is_secret():
    one, other = Play(), Play()
    one.act(0, "move ring to Ettenmoors", "show Rhudaur")
    other.act(0, "show Rhudaur", "stay ring")
    for viewer in (PUBLIC, Viewer(1), Viewer(2)):
        assert one.shown_to(viewer) == other.shown_to(viewer)
    assert "Ring company will move to Ettenmoors." in one.shown_to(Viewer(0))


def test_the_heros_plain_turn_takes_three_hand_overs():
    position = {
        "seats": {"Ana": {"hand": ["old-blade"]}},
        "decks": {"minion": ["night-beast-a"] * 30},
    }
    play, actors = Play(position), []
    orders = [
        "move ring to Mount Gram", "done",
        "place night-beast-a", "discard night-beast-a" + ", night-beast-a" * 8, "done",
        "hazard night-beast-a", "done",
        "done",
        "fight", "enter ring", "fight", "equip old-blade on ring-bearer", "done",
    ]  # fmt: skip
    for text in orders:
        [seat] = play.match.status.window.seats
        actors.append(seat)
        order = read_text(play.game, text, play.lexicon(Viewer(seat)))[0].action
        assert refusal(play.game, play.match.state, seat, Mode.LIVE, order) is None, text
        play.match.step(Act(seat, order), SuppliedDice([6] * 20))
    assert [seat for seat, _ in groupby(actors)] == [0, 2, 1, 0]
    assert (play.match.state.active, play.match.state.step) == (1, "organization")


def test_a_second_companys_move_can_be_chosen_during_the_firsts_hazards():
    companies = {
        "minion-1": {"site": "dol-guldur", "members": ["brute"]},
        "minion-2": {"site": "carn-dum", "members": ["tracker"]},
    }
    play = Play({"active": "Carla", "companies": companies})
    play.act(2, "stay minion-1", "move minion-2 to Bree")
    play.act(1, "done")
    play.act(0, "done")
    assert (play.match.state.step, play.match.state.company("minion-2").site) == ("hazards", "bree")


def test_snowstorm_is_warned_of_before_it_has_entered():
    order = Move(company="ring", site="ettenmoors")
    assert plans.warning(view_of(Play({"round": 3})), order) is None
    assert plans.warning(view_of(Play({"round": 4})), order) == plans.SNOWED


def test_morgul_night_darkens_each_region_once():
    position = {"step": "hazards", "encounter": {"company": "ring", "path": ["angmar", "rhudaur"]}}
    seen = [paths.terrain(view_of(Play(position | {"round": n}))) for n in (5, 6)]
    assert seen == [["d", "s"], ["s", "w"]]
