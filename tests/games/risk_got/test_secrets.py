from tests.games.risk_got.tables import Sitting, lands

TERRITORIES = lands(winterfell=("Ana", 9), barrowlands=("Bo", 1), pyke=("Cy", 1))
SEATS = {"Ana": {"objectives": ["castles-11"], "maester": ["peace"]}}


def at(phase):
    return Sitting(
        "dominion", position={"phase": phase, "territories": TERRITORIES, "seats": SEATS}
    )


def test_dusk_publishes_only_where_the_attacks_go():
    plain, rich = at("day"), at("day")
    events = plain.close("attack winterfell > barrowlands")
    assert events == rich.close(
        "deploy 2 winterfell; play robb-stark; guard peace; score castles-11;"
        "roll winterfell > barrowlands dice 1; attack winterfell > barrowlands until 4; buy maester"
    )
    assert plain.view(1) == rich.view(1)
    assert plain.report(events) == ["Ana will attack Barrowlands (Bo) from Winterfell."]
    assert [plain.game.presenter.threatened(event) for event in events] == [1]


def test_only_its_owner_hears_of_a_skipped_secret():
    idle, trying = at("turn"), at("turn")
    quiet, events = idle.close(""), trying.close("score castles-11; play robb-stark")
    assert [(each.kind, each.to) for each in quiet] == [(each.kind, each.to) for each in events]
    assert idle.report(quiet, 1) == trying.report(events, 1)
    assert trying.report(events, 0)[-2:] == [
        "Robb Stark was not played: it could change nothing in this turn.",
        "Skipped: Score an objective (Ana). “Hold 11 castles” is not met: 1 of 11.",
    ]


def test_a_skipped_attack_is_reported_with_its_reason():
    sitting = at("turn")
    events = sitting.close(
        "attack winterfell > barrowlands until 50; attack barrowlands > the-neck"
    )
    line = "Skipped: Attack, Barrowlands → The Neck (Ana). Ana did not take Barrowlands."
    assert line in sitting.report(events)
