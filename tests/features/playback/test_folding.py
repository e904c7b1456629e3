from app.engine import Cue, Event, Holding, Line, Roll
from app.features.playback.folding import items_of, pages_of
from app.i18n import msg
from app.referee.playback import Moment

ROLL = [Roll(0, [6, 5]), Roll(1, [2])]


def moment(kind, target, owner=1):
    is_battle = kind == "battle"
    cue = Cue(kind, 0, [1], ["a", target], {target: Holding(owner, 1)}, (), (0, int(is_battle)))
    return Moment(Event(kind, {}), [Line(msg("Report"), rolls=ROLL if is_battle else ())], cue)


def test_a_battle_fought_roll_by_roll_is_one_line():
    rolls = [moment("battle", "b")] * 999
    taken = [moment("battle", "b", owner=0), moment("move", "b", owner=0)]
    won, moved, held = items_of([*rolls, *taken, moment("move", "b"), moment("battle", "c")])
    assert " takes " in won.line.text.template and " holds " in held.line.text.template
    assert won.losses == (0, 1000) and not moved.details
    assert sum(bool(line.rolls) for line in won.details) + won.rolls_left_out == 1000
    assert len(won.details) == 8


def test_pages_hold_every_item_once():
    items = items_of([moment("battle", str(number)) for number in range(1000)])
    pages = pages_of(items, 400)
    assert [len(each) for each in pages] == [200] * 5
    assert [item for each in pages for item in each] == items
    assert pages_of([], 400) == [[]]
