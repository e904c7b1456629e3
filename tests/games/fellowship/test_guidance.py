"""What the table tells a player who is about to go wrong, or who has lost something."""

import pytest

from app.engine import Event, Mode, Viewer
from app.games import bind
from app.games.fellowship.actions import Done, Move
from app.games.fellowship.doubles import Trial
from app.games.fellowship.presenter.cues import cue_of
from app.games.fellowship.presenter.journey import roll_text
from app.games.fellowship.table_actions import Discard
from app.orders.budget import Budget
from app.orders.hints import example_for
from app.orders.position import Position
from app.orders.prose.draft import Draft
from app.referee.inputs import Edit
from app.referee.match import Match
from scripts.phrase_positions import Writer
from tests.games.fellowship.samples import PLAYERS
from tests.games.fellowship.test_combat_words import writer


@pytest.mark.parametrize("named", [set(), {"old-blade"}, {"old-blade", "pack-pony"}])
def test_an_example_discards_no_more_cards_than_were_named(named):
    hand = ["boot-knife", "old-blade", "pack-pony", "lost-lore", "sellsword"]
    who = adjusting(hand)
    draft = Draft(who.game, who.lexicon, Position(who.match.state, 0, Mode.LIVE), Budget())
    example = example_for(draft, [Discard], named)
    assert named <= set(example.cards)
    assert len(example.cards) == max(1, len(named))


def adjusting(hand):
    position = {"step": "end", "seats": {PLAYERS[0]: {"hand": hand}}}
    match, _ = Match.deal(bind("fellowship", {}), 3, bytes(32), "", Edit(position, PLAYERS))
    return Writer(match, PLAYERS, 0, Mode.LIVE)


def view_of(who):
    return who.game.view(who.match.state, Viewer(who.seat))


@pytest.mark.parametrize(("held", "is_asked"), [(5, True), (6, False), (7, True)])
def test_only_a_hand_of_the_wrong_size_is_to_be_changed(held, is_asked):
    who = adjusting(["boot-knife"] * held)
    assert ("held" in who.game.presenter.prompt(view_of(who)).params) == is_asked


@pytest.mark.parametrize(
    ("moment", "text", "is_warned"),
    [
        ("defence", "modify prowess 1", True),
        ("defence", "modify strikes 1", True),
        ("defence", "modify prowess -1", False),
        ("defence", "modify prowess 1 on legolas", False),
        ("attacking", "modify prowess 1", False),
    ],
)
def test_a_defender_is_warned_of_helping_the_attack(moment, text, is_warned):
    who = writer(moment)
    assert bool(who.game.presenter.remark(view_of(who), who.commands(text), 0)) == is_warned


@pytest.mark.parametrize(
    ("kind", "outcome", "is_lost"),
    [
        ("body-check", "eliminated", True),
        ("body-check", "survives", False),
        ("corruption-check", "discard", True),
        ("corruption-check", "tapped", False),
    ],
)
def test_a_lost_character_is_news_above_all_to_its_player(kind, outcome, is_lost):
    cue = cue_of(Event(kind, {"who": 0, "outcome": outcome}), None)
    assert (cue.kind == "news", 0 in cue.others) == (is_lost, is_lost)


def test_no_roll_is_asked_for_that_two_dice_cannot_make():
    assert roll_text(Trial(12, {})).params["roll"] == 12
    assert "roll" not in roll_text(Trial(13, {})).params


def test_a_move_in_the_wrong_step_is_refused_for_its_timing():
    (entry,) = adjusting([]).read("go to Moria").entries
    assert entry.reason.params["fault"].params == {"order": Move.title}


@pytest.mark.parametrize(("card", "is_warned"), [("old-blade", True), ("sellsword", False)])
def test_an_item_outside_the_site_phase_gets_a_warning(card, is_warned):
    who = adjusting([card])
    remark = who.game.presenter.remark(view_of(who), who.commands(f"play {card}"), 0)
    assert bool(remark) == is_warned


@pytest.mark.parametrize(
    ("moment", "text", "is_warned"),
    [
        ("defence", "play dodge", True),
        ("defence", "modify prowess 2 on legolas by dodge", False),
        ("hazards", "hazard huorn", False),
    ],
)
def test_an_event_that_is_only_laid_down_gets_a_warning(moment, text, is_warned):
    who = writer(moment)
    assert bool(who.game.presenter.remark(view_of(who), who.commands(text), 0)) == is_warned


def test_ending_organization_too_soon_names_the_missing_move():
    match, _ = Match.deal(bind("fellowship", {}), 3, bytes(32), "", Edit({}, PLAYERS))
    game = Writer(match, PLAYERS, 0, Mode.LIVE).game
    assert "has no move yet" in repr(game.offer(match.state, 0, Done, Mode.LIVE, []))


@pytest.mark.parametrize(
    ("text", "is_warned"), [("hazard dread-a", True), ("hazard dread-a on archer", False)]
)
def test_corruption_without_a_bearer_gets_a_warning(text, is_warned):
    position = {
        "step": "hazards",
        "encounter": {"company": "ring", "path": ["rhudaur"]},
        "companies": {"ring": {"site": "ettenmoors", "members": ["archer"]}},
        "seats": {PLAYERS[2]: {"hand": ["dread-a"]}},
    }
    match, _ = Match.deal(bind("fellowship", {}), 3, bytes(32), "", Edit(position, PLAYERS))
    who = Writer(match, PLAYERS, 2, Mode.LIVE)
    assert bool(who.game.presenter.remark(view_of(who), who.commands(text), 0)) == is_warned
