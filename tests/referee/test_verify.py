import json
import os
import subprocess
import sys
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from app.engine import Refused
from app.engine.dice import SuppliedDice
from app.games import bind, catalogue
from app.referee.audit import Discrepancy, verify
from app.referee.inputs import Act, Close, Edit, End, Rollback, Stand
from app.referee.record import Recorder
from tests.tiny_game import Bid, Forage, Forts

PLAYERS = ["Ana", "Bo"]
OTHER_HEX = "ab" * 32


def record_of(play):
    recorder = Recorder(bind("forts", {"days": 2}), PLAYERS, bytes(32), ["one", "two"], "Siege")
    play(recorder)
    return json.loads(json.dumps(recorder.record()))


def plain_game(recorder):
    recorder.step(Act(0, Forage()))
    recorder.step(Act(1, Forage()))
    recorder.step(Stand(0, [Bid(coins=1, fort="keep")]))
    recorder.step(Close({1: [Bid(coins=2, fort="keep")]}))
    recorder.step(Close({}))


def moderated_game(recorder):
    recorder.step(Edit({"seats": {"Bo": {"coins": 9}}}, PLAYERS))
    recorder.step(Act(0, Forage()), SuppliedDice([6]))
    recorder.step(Act(1, Forage()))
    recorder.step(Close({0: [Bid(coins=99, fort="keep")]}))
    recorder.step(End([0]))
    recorder.step(Rollback(1, recorder.windows[1]["checkpoint"]))
    recorder.step(Act(1, Forage()))
    recorder.step(End([1]))


@pytest.fixture
def record():
    return record_of(plain_game)


def test_a_true_record_verifies(record):
    audit = verify(record, record["commitment"].upper())
    assert (audit.replayed, audit.dice, audit.notes) == (3, 2, [])
    assert verify(record, record["windows"][2]["commitment"])
    assert (record["windows"][-1]["checkpoint"], record["windows"][-1]["steps"]) == (
        record["final"],
        [],
    )


def test_all_that_the_moderator_did_is_listed():
    record = record_of(moderated_game)
    record["log"] = [
        {"window": 3, "action": "rollback", "by": "Mod", "reason": "typo", "detail": {}}
    ]
    assert verify(record).notes == [
        "Window 1: the position was edited.",
        "Window 1: dice typed by the moderator, not checkable: 6",
        "Window 2: the game was ended outside its rules.",
        "Window 3: rolled back to window 1.",
        "Window 4: the game was ended outside its rules.",
        "Window 1: orders no longer legal, and dropped: 1",
        "Log, window 3: rollback by Mod (typo)",
    ]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("secret", OTHER_HEX, "secret does not match"),
        ("salt", OTHER_HEX, "salt does not follow"),
        ("phrases", ["one\ntwo"], "one phrase for each"),
        ("winners", [1], "winners are not those"),
        ("settings days", 3, "stops before the end"),
        ("final board coins 0", 50, "final state differs from the replay at /board/coins/0"),
        ("windows 1 key", OTHER_HEX, "Window 1: the key"),
        ("windows 3 commitment", OTHER_HEX, "Window 3: the commitment"),
        ("windows 1 rules_version", 2, "uses rules 2; this Warpost has 1"),
        ("windows 2 checkpoint board day", 1, "checkpoint of window 2 differs"),
        ("windows 1 steps 1 rolled 0 1", 7, r"Window 1: die 1 is \d, not 7"),
        ("windows 1 steps 1 rolled", [], "step 2: the replay rolls other dice"),
        ("windows 1 steps 0 events 0 data coins", 9, "events differ from the replay at /0/data"),
        ("windows 1 steps 1 input seat", 0, "cannot be replayed: You have foraged"),
        ("windows 1 steps 1 input seat", -1, "a seat that nobody has"),
        ("windows 1 steps 1 input", {}, "cannot be replayed: KeyError"),
        ("windows 2 steps", [], "Window 2 does not close"),
    ],
)
def test_tampering_is_named(record, path, value, cause):
    *parents, last = [int(key) if key.isdigit() else key for key in path.split()]
    reduce(getitem, parents, record)[last] = value
    with pytest.raises(Discrepancy, match=cause):
        verify(record)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("junk", [97, "junk", None, [97], {"junk": 97}], ids=str)
def test_no_change_passes_unless_it_cannot_affect_the_game(record, junk):
    passed = set()
    for node, key in list(places(record)):
        kept, node[key] = node[key], junk
        try:
            verify(record)
        except (Discrepancy, Refused):
            pass
        else:
            passed |= {kept} if kept != junk else set()
        node[key] = kept
    assert passed <= {"Siege", *PLAYERS}


def test_a_record_cut_short_fails():
    with pytest.raises(Discrepancy, match="stops before the end"):
        verify(record_of(lambda recorder: recorder.step(Close({}))))


def test_under_older_rules_only_the_dice_are_checked(record, monkeypatch):
    monkeypatch.setattr(Forts, "rules_version", 2)
    for window in record["windows"][2:]:
        window["rules_version"] = 2
    record["windows"][1]["steps"][0]["events"] = []
    assert verify(record).notes == ["Under older rules, so only dice were checked: 2 of 3 windows."]
    record["winners"] = [1]
    with pytest.raises(Discrepancy, match="winners"):
        verify(record)
    record["windows"][1]["steps"][0]["rolled"][0][1] += 1
    with pytest.raises(Discrepancy, match="die 0"):
        verify(record)


def test_exit_codes(record, warpost, tmp_path):
    path = tmp_path / "record.json"
    assert warpost("verify", path).exit_code == 2
    path.write_text(json.dumps(record | {"title": "A\nB\x1b"}), encoding="utf-16")
    done = warpost("verify", path)
    assert (done.exit_code, done.stdout.splitlines()[0]) == (0, r"Verified: A\nB\x1b")
    assert "Winners: Ana" in done.stdout
    done = warpost("verify", path, "--commitment", OTHER_HEX)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "commitment given is not this game's" in done.stderr
    for text in ("{", "[]", "[" * 100_000, json.dumps(record | {"format": 2})):
        path.write_text(text)
        done = warpost("verify", path)
        assert done.exit_code == 2
        assert "not a game's record" in done.stderr


def test_every_game_replays_in_a_process_that_orders_sets_otherwise(tmp_path):
    keys = [key for key in catalogue() if key != Forts.key]
    script = (
        "import sys; from pathlib import Path; from app.cli.simulate import simulate\n"
        "for key in sys.argv[2:]: simulate(key, max_turns=12, records=Path(sys.argv[1]))"
    )
    subprocess.run(
        [sys.executable, "-c", script, tmp_path, *keys],
        env=os.environ | {"PYTHONHASHSEED": "1234"},
        cwd=Path(__file__).parents[2],
        check=True,
    )
    for key in keys:
        assert verify(json.loads((tmp_path / f"{key}-0.json").read_text())).replayed > 1
