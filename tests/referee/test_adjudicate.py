import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from app.engine import REFEREE, Effects
from app.games import bind
from app.referee.cases import case_text, differences, load_case, play_case

ROOT = Path(__file__).parents[2]
HEAD = 'game = "forts"\nplayers = ["Zé", "Bo"]\n'
CASE = f"""{HEAD}dice = [4, 2]
seats."Zé" = {{ goal = "keep" }}
seats.Bo = {{ goal = "keep", standing = "bid 2 for south" }}
[[phases]]
ze.live = "forage; forage"
ze.orders = '''
bid 9 for keep
bid 7 for keep
'''
"""


@pytest.fixture
def adjudicate(warpost, tmp_path):
    def run(*contents):
        paths = [tmp_path / f"{number}.toml" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return warpost("adjudicate", *paths)

    return run


def test_refused_lines_are_dropped_and_the_others_stand():
    result = play_case(load_case(CASE))
    assert [seat["forts"] for seat in result["seats"].values()] == [["keep"], ["south-gate"]]
    assert (result["turn"], result["phase"], result["dice_left"]) == (2, "day", 1)
    assert [tuple(each.values()) for each in result["refused"]] == [
        (1, "Zé", "forage", 1, "You have foraged today."),
        (1, "Zé", "bid 9 for keep", 1, "Coins: choose from 1 to 7, not 9."),
    ]


def test_an_entry_can_leave_its_phase_open():
    text = HEAD + '[[phases]]\nBo = { live = "forage", orders = "bid 1 for keep", close = false }'
    result = play_case(load_case(text))
    assert (result["turn"], result["seats"]["Bo"]["foraged"]) == (1, True)
    assert "does not close" in result["refused"][0]["reason"]


def test_orders_after_the_end_are_refused():
    text = HEAD + 'settings.days = 1\n[[phases]]\nBo = "bid 1 for keep"\n[[phases]]\nBo = "forage"'
    result = play_case(load_case(text))
    assert (result["winners"], result["phase"]) == (["Bo"], None)
    assert [(each["phase"], each["reason"]) for each in result["refused"]] == [
        (2, "The game is over.")
    ]


def test_the_seed_gives_the_dice():
    def coins(seed):
        result = play_case(load_case(f'{HEAD}seed = {seed}\n[[phases]]\nBo.live = "forage"'))
        return result["seats"]["Bo"]["coins"]

    assert [coins(seed) for seed in range(9)] == [coins(seed) for seed in range(9)]
    assert len({coins(seed) for seed in range(9)}) > 1


@pytest.mark.parametrize(
    ("expected", "found"),
    [
        ({"a": {"owner": ""}, "refused": [{"reason": "too"}]}, []),
        ({"a": {"n": 2}}, ["a.n: expected 2, got 1"]),
        ({"a": {"n": True}}, ["a.n: expected true, got 1"]),
        ({"a": {"owner": 0}}, ["a.owner: expected 0, got null"]),
        ({"a": {"m": 1}}, ["a.m: expected 1, but the result has no such key"]),
        ({"refused": []}, ['refused: expected [], got [{"reason": "It is too far."}]']),
        ({"refused": [{"reason": "x"}]}, ['refused[0].reason: expected "x", got "It is too far."']),
    ],
)
def test_differences(expected, found):
    actual = {"a": {"n": 1, "owner": None}, "refused": [{"reason": "It is too far."}]}
    assert list(differences(expected, actual)) == found


def test_a_refused_line_is_expected_by_its_text_or_its_number():
    actual = {"refused": [{"line": "forage", "line_number": 2}]}
    for line, count in (("forage", 0), (2, 0), ("bid", 1), (1, 1)):
        assert len(list(differences({"refused": [{"line": line}]}, actual))) == count


def test_a_written_case_has_only_changed_settings_and_plays_its_phases():
    game, players = bind("forts", {"days": 5}), ["a.b", 'Zé "Z"']
    view = game.view(game.setup(2, Effects.for_window(b"", "", 0)), REFEREE)
    phases = [{"a.b": "# one\nbid 1 for keep"}, {}, {players[1]: {"live": "forage"}}]
    text = case_text(game, view, players, phases, dice=[6])
    assert "days = 5" in text
    assert "24h" not in text
    result = play_case(load_case(text))
    assert [seat["coins"] for seat in result["seats"].values()] == [2, 9]
    assert (result["turn"], result["refused"]) == (4, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_gives_the_same_result(encoding):
    saved = CASE.replace("\n", "\r\n").encode(encoding)
    assert play_case(load_case(saved)) == play_case(load_case(CASE))


@pytest.mark.parametrize(
    "pasted",
    [f"```toml\n{CASE}```\n", f"[code]{CASE}[/code]", CASE.replace(" ", "\u00a0")],
    ids=["markdown", "bbcode", "spaces"],
)
def test_a_copy_from_a_forum_gives_the_same_result(pasted):
    assert play_case(load_case(pasted)) == play_case(load_case(CASE))


def test_a_difference_exits_1(adjudicate):
    done = adjudicate(CASE + "[expect]\nturn = 2", CASE + "[expect]\nturn = 3")
    assert done.exit_code == 1
    assert [json.loads(line)["case"][-6:] for line in done.stdout.splitlines()] == [
        "0.toml",
        "1.toml",
    ]
    assert done.stderr.endswith("1.toml: turn: expected 3, got 2\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "game: This is missing."),
        ("game = ", "not valid TOML"),
        (b"\x89PNG\0\xff", "not plain text (PNG)"),
        ("a = " + "[" * 5000, "32 levels of nesting"),
        ("#" * 1_000_001, "larger than 1 MB"),
        (HEAD.replace("forts", "chess"), "There is no game “chess”"),
        (HEAD.replace("Zé", "Bo"), "Bo is listed twice"),
        (HEAD.replace('"Zé", ', ""), "2 to 4 players, not 1"),
        (HEAD + "settings.days = 0", "days: This must be at least 1."),
        (HEAD + "dice = [true]", "dice.0: This must be a whole number."),
        (HEAD + "seets = 1", "seets: This is not a known key."),
        (HEAD + '[[phases]]\nAl = "forage"', "“Al” is not a known player."),
        (HEAD + "[[phases]]\nBo = 3", "phases.0.Bo.orders: This must be text."),
        (CASE.replace("[4, 2]", "[]"), "The dice ran out"),
        (CASE.replace("[4, 2]", "[7]"), "cannot show"),
    ],
    ids=lambda part: str(part)[-25:],
)
def test_an_unusable_file_exits_2_and_the_others_are_played(adjudicate, content, cause):
    done = adjudicate(content, CASE)
    assert done.exit_code == 2
    assert re.search(rf"0\.toml: .*{re.escape(cause)}", done.stderr)
    assert len(done.stdout.splitlines()) == 1


def test_the_manuals_case_plays_without_loading_the_server():
    manual = (ROOT / "docs" / "cases.md").read_text(encoding="utf-8")
    case = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    command = [sys.executable, "-X", "importtime", "-m", "app", "adjudicate", "-"]
    done = subprocess.run(command, input=case.encode(), capture_output=True, cwd=ROOT, check=True)
    assert json.loads(done.stdout)["territories"]["peru"]["owner"] == "Ana"
    assert not re.search(rb"fastapi|sqlalchemy|shapely", done.stderr)
