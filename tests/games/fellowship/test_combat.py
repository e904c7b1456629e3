"""What case files cannot show of combat: its secrets, its sentences and its hand-overs."""

from itertools import groupby

from app.engine import PUBLIC, Viewer
from app.engine.dice import SuppliedDice
from app.games.fellowship.base_rules.combat_actions import Fight
from app.referee.inputs import Act
from tests.games.fellowship.samples import PLAYERS
from tests.games.fellowship.test_table import Play


def creature(name, **attack):
    return {"name": name, "type": "hazard", "tags": ["creature"], "attack": attack, "keying": ["w"]}


CARDS = [
    {"name": "Archer", "type": "character", "prowess": 5, "body": 8, "mind": 5},
    {"name": "Fury", "type": "hazard", "tags": ["short"]},
    creature("Raiders", strikes=2, prowess=7, races=["orc"]),
    creature("Zzlurker", prowess=9),
]


def facing_hazards(**keys):
    position = {
        "step": "hazards",
        "encounter": {"company": "ring", "path": ["rhudaur"], "limit": 3},
        "companies": {"ring": {"site": "ettenmoors", "members": ["Archer"], "moved": True}},
        "seats": {PLAYERS[2]: {"hand": ["Raiders", "Zzlurker", "Fury"]}},
    }
    return Play(position | keys, cards=CARDS)


def test_waiting_hazards_leave_no_trace_for_others():
    quiet, busy = facing_hazards(), facing_hazards()
    quiet.act(2, "hazard raiders", "done")
    busy.act(2, "hazard raiders", "hazard zzlurker", "hazard fury")
    busy.act(2, "modify prowess 3 by fury", "done")
    for viewer in (PUBLIC, Viewer(0), Viewer(1)):
        assert busy.shown_to(viewer) == quiet.shown_to(viewer)
    assert "Zzlurker — Wilderness" in busy.shown_to(Viewer(2))
    busy.act(1, "done")
    busy.match.step(Act(0, Fight()), SuppliedDice([6, 6]))
    assert "Strikes: 1. Prowess: 9 (prowess) + 3 (Fury) = 12." in busy.shown_to(PUBLIC)


def test_a_recalled_hazard_is_never_played():
    play = facing_hazards()
    play.act(2, "hazard raiders", "hazard zzlurker", "recall zzlurker", "done")
    play.act(1, "done")
    play.act(0, "fight")
    assert "zzlurker" not in play.shown_to(PUBLIC).lower()


def test_the_plan_and_the_report_show_each_sum():
    play = facing_hazards(round=6)
    play.act(2, "hazard raiders", "done")
    play.act(1, "done")
    play.act(0, "face archer untapped")
    terms = "5 (prowess) − 3 (to stay untapped) − 1 (excess strikes)"
    assert f"{terms} = 1. Chance of no harm: 58 in 100." in play.shown_to(Viewer(0))
    play.events += play.match.step(Act(0, Fight()), SuppliedDice([3, 3, 4, 4])).events
    report = play.shown_to(PUBLIC)
    assert "Prowess: 7 (prowess) + 1 (Scimitars of Steel) = 8." in report
    assert f"Archer is wounded: 6 (roll) + {terms} = 7, below 8." in report
    assert "Archer survives the body check: 8, against a body of 8." in report


def test_a_move_with_two_creatures_takes_three_hand_overs():
    company = {"site": "bree", "members": ["Archer"]}
    play = Play(
        {
            "step": "movement",
            "active": PLAYERS[1],
            "companies": {"fallen-1": company},
            "decks": {"shared": ["Raiders"] * 30},
        },
        cards=CARDS,
    )
    state = play.match.state
    orders = {
        "movement": ["move fallen-1 > weathertop"],
        "hazards": ["hazard raiders", "hazard raiders", "done"],
        "hand-on": ["done"],
        "defence": ["modify cancellation", "fight"],
    }
    awaited = []
    while state.step in orders:
        awaited += state.awaited
        play.act(awaited[-1], *orders[state.step])
    assert [seat for seat, _ in groupby(awaited + state.awaited)] == [1, 0, 2, 1]
    assert [event.kind for event in play.events].count("attack") == 2


def test_a_wizard_takes_face_up_cards_without_being_asked_again():
    position = {
        "active": PLAYERS[1],
        "encounter": {"company": "fallen-1", "path": ["rhudaur"]},
        "companies": {"fallen-1": {"site": "bree", "members": ["Archer"], "moved": True}},
        "row": ["Zzlurker", "Fury"],
        "seats": {PLAYERS[0]: {"hand": 5}},
    }
    play = facing_hazards(**position)
    play.act(0, "take zzlurker", "done")
    play.act(2, "done")
    result = play.game.result(play.game.view(play.match.state, Viewer(0)), PLAYERS)
    assert "zzlurker" in result["seats"][PLAYERS[0]]["cards"]
    assert result["awaited"] == [PLAYERS[1]]
