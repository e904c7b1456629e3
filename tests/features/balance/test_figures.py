import json
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.engine import Speaker
from app.features.balance.chart import chart
from app.features.balance.figures import balance_of, wilson


@pytest.mark.parametrize(
    ("wins", "played", "interval"),
    # The examples of Newcombe, Statistics in Medicine 17 (1998), 857-872.
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_wilson_intervals(wins, played, interval):
    assert wilson(wins, played) == pytest.approx(interval, abs=1e-4)


def outcome(turns, winners, *houses):
    traits = [{"house": house} for house in houses]
    return {"turns": turns, "winners": winners, "finished": bool(winners), "traits": traits}


def test_wins_are_counted_by_seat_and_by_trait():
    games = [(4, [0], "<b>", "Oak"), (6, [1], "Oak", "<b>"), (8, [0, 1], "<b>", "Oak")]
    balance = balance_of([outcome(*game) for game in [*games, (22, [], "Oak", "Elm")]], Speaker())
    shares = {s.label: (s.wins, s.played, s.times) for g in balance.groups for s in g.shares}
    assert shares == {
        "1": (2, 4, 1),
        "2": (2, 4, 1),
        "<b>": (3, 3, 2),
        "Oak": (1, 4, 0.5),
        "Elm": (0, 1, 0),
    }
    length = balance.length
    assert (balance.unfinished, length.mean, length.median) == (1, 10, 7)
    assert (length.low, length.high) == pytest.approx((2, 18), abs=0.01)
    assert (length.bars[0], length.bars[-1]) == ((4, 6, 2), (22, 24, 1))
    assert "<b>" in ElementTree.fromstring(chart(balance, Speaker())).itertext()


def test_one_game_that_nobody_won_still_has_a_chart():
    assert "Unfinished: 1" in chart(balance_of([outcome(1, [], "A", "B")], Speaker()), Speaker())


def test_the_summary_keeps_off_standard_output(tmp_path):
    command = ["simulate", "dogs-of-war", "--games", "3"]
    files = [word for name in ("a.json", "a.SVG") for word in ("--save", str(tmp_path / name))]
    done = CliRunner().invoke(cli, command + files)
    games = [json.loads(line) for line in done.stdout.splitlines()]
    saved = json.loads((tmp_path / "a.json").read_text("utf-8"))
    assert [group["kind"] for group in saved["groups"]] == ["seat", "character", "house"]
    wins = [sum(seat in game["winners"] for game in games) for seat in range(3)]
    assert [share["wins"] for share in saved["groups"][0]["shares"]] == wins
    assert "Character" in done.stderr
    assert "Character" in ElementTree.parse(tmp_path / "a.SVG").getroot().itertext()
    assert CliRunner().invoke(cli, [*command, "--no-summary"]).stderr == ""
    refused = CliRunner().invoke(cli, [*command, "--save", "a.png"])
    assert (refused.exit_code, refused.stdout) == (2, "")
