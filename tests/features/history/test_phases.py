import io
import re
from itertools import pairwise

import pytest
from PIL import Image

from app.engine import Viewer
from app.features.history import charts, luck
from app.features.history.api import MOST_FRAMES, frames_of
from app.features.history.charts import MOST_POINTS, Series, chart
from app.features.history.service import sampled, spread
from app.games import catalogue
from app.i18n import msg
from app.server.play.clock import close_window
from app.server.play.history import view_at
from app.server.play.loaded_game import lock_game, read_game
from tests.support.bot_games import finish, play_phases, seat_any

ATTACK = "attack 3 brasil > colombia"


@pytest.fixture
def fought(war):
    """Ana attacked Bruno in phase 2, and the battle was fought in phase 3."""
    war.order(war.players[0], ATTACK)
    war.time_out()
    war.time_out()
    return war


def test_a_phase_shows_only_the_readers_secrets_until_the_game_is_over(fought, person):
    ana, bruno, _ = fought.players
    fought.order(ana, "attack 2 brasil > peru")
    own = ana.get(f"{fought.path}/phases/2").json()
    assert own["orders"] == [{"seat": 0, "mode": "sealed", "text": "attack 3 Brazil → Colombia"}]
    assert {each["seat"] for each in own["secrets"]} == {0}
    for reader in (bruno, fought.moderator, person()):
        for phase in (2, 3, 4):
            told = reader.get(f"{fought.path}/phases/{phase}")
            page = reader.page(f"{fought.path}/history?phase={phase}")
            assert told.json()["orders"] == []
            assert not re.search("(?i)artillery|destroy carla|attack 2", told.text + page)
    finish(fought)
    opened = person().page(f"{fought.path}/history?phase=2")
    assert all(each in opened for each in ("attack 3 Brazil", "Artillery", "Trenches"))
    assert {e["seat"] for e in person().get(f"{fought.path}/phases/2").json()["secrets"]} == {
        0,
        1,
        2,
    }


@pytest.mark.both_databases
def test_phases_are_listed_and_linked_and_bad_ones_refused(fought, person, new_table):
    reader, path = person(), fought.path
    listed = reader.get(f"{path}/phases", after=2).json()
    assert [(each["id"], each["title"], each["closed"]) for each in listed] == [
        (3, "Night 1", True),
        (4, "Day 2", False),
    ]
    assert any(line["rolls"] for line in reader.get(f"{path}/phases/3").json()["report"])
    page = reader.page(f"{path}/history")
    assert 'href="?phase=2" rel="prev"' in page and 'href="?phase=4" rel="next"' in page
    assert 'data-phase="3"' in reader.page(f"{path}/dice")
    for phase in (-1, 5, 2**70):
        for end in ("", "/dice", "/case.toml"):
            reader.get(f"{path}/phases/{phase}{end}", 404)
        reader.page(f"{path}/history?phase={phase}", 404)
    for table, status in ((new_table(start=False), 409), (new_table(public=False), 404)):
        for end in ("phases", "phases/1", "phases/1/case.toml", "charts", "luck", "replay.gif"):
            reader.get(f"{table.path}/{end}", status)
        for end in ("history", "dice", "dice/luck"):
            reader.page(f"{table.path}/{end}", status)


def test_luck_sets_the_result_against_the_odds_shown_before(war):
    ana = war.players[0]
    chance = ana.post(f"{war.path}/odds", text=ATTACK).json()["odds"]["chance"]
    war.order(ana, ATTACK)
    war.order(war.players[1], "deploy mexico")
    war.time_out()
    assert "No dice have been rolled" in ana.page(f"{war.path}/dice/luck")
    war.time_out()
    battle = next(e for e in ana.get(f"{war.path}/events").json() if e["kind"] == "battle")["data"]
    told = ana.get(f"{war.path}/luck").json()
    attacker, defender, idle = told["players"]
    assert attacker["actual"] == battle["won"] == 1 - defender["actual"]
    assert attacker["expected"] + defender["expected"] == pytest.approx(1)
    assert attacker["expected"] == pytest.approx(chance)
    assert idle["trials"] == 0
    assert sum(told["faces"]["6"]) == len(ana.get(f"{war.path}/phases/3/dice").json()["dice"])
    assert ana.get(f"{war.path}/luck").json() == told


def test_a_long_game_costs_a_bounded_amount(site, war, monkeypatch):
    with lock_game(site, war.id) as game:
        for _ in range(110):
            close_window(game)
    read, ana = [], war.players[0]
    for module, name in ((charts, "view_at"), (luck, "steps_of")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real: read.append(a[-1]) or real(*a))
    territories, armies = ana.get(f"{war.path}/charts").json()
    assert territories["phases"][-1] == 112 and territories["values"][0][-1] == 2
    assert armies["values"][0][-1] > armies["values"][0][1]
    assert len(read) <= MOST_POINTS
    read.clear()
    assert ana.page(f"{war.path}/history").count('href="?phase=') <= 14
    assert read == []
    monkeypatch.setattr(luck, "PHASES_AT_A_TIME", 60)
    monkeypatch.setattr(luck, "monotonic", lambda: 0)
    assert [ana.get(f"{war.path}/luck").json()["complete"] for _ in range(2)] == [False, True]
    read.clear()
    ana.get(f"{war.path}/luck")
    assert read == []
    war.order(ana)
    ana.get(f"{war.path}/luck")
    assert read == [112]
    finish(war)
    with read_game(site, war.id) as game:
        assert len(frames_of(game)) == MOST_FRAMES


def test_samples_keep_both_ends_within_their_limit():
    for last in range(1, 1100):
        for chosen in (sampled(last, 48), spread(range(1, last + 1), 48)):
            assert (chosen[0], chosen[-1]) == (1, last)
            assert len(chosen) <= 48 and chosen == sorted(set(chosen))


def test_a_chart_needs_no_colour_and_keeps_names_apart_and_as_text():
    names = ["<b>", *(f"P{seat}" for seat in range(9))]
    series = Series(msg("Armies"), [1, 2, 3], [[-2, 3, 5]] * 10)
    svg = chart(series, "Armies", names, {1: "Day 1", 3: "Day 2"})
    assert len(set(re.findall('stroke-dasharray="(.*?)"', svg))) == 9
    assert len(set(re.findall('class="emblem" d="(.*?)"', svg))) == 10
    heights = sorted(map(float, re.findall(r'<text x="327" y="(.*?)"', svg)))
    assert len(heights) == 10 and heights[0] > 0
    assert all(low - high >= 15 for high, low in pairwise(heights))
    assert "<b>" not in svg and "&lt;b&gt;" in svg


def test_a_finished_game_becomes_an_animation(war, person):
    war.order(war.players[0], ATTACK)
    war.time_out()
    person().get(f"{war.path}/replay.gif", 409)
    finish(war)
    answer = person().get(f"{war.path}/replay.gif")
    assert answer.headers["content-type"] == "image/gif"
    assert Image.open(io.BytesIO(answer.content)).n_frames == 4


@pytest.mark.parametrize("key", catalogue())
def test_every_game_has_its_pages(new_table, key):
    table = seat_any(new_table, catalogue()[key])
    play_phases(table, 4)
    ana = table.players[0]
    assert 'class="chart"' in ana.page(f"{table.path}/history")
    ana.page(f"{table.path}/dice/luck")
    finish(table)
    assert 'id="secret"' in ana.page(f"{table.path}/dice")
    told = [ana.get(f"{table.path}/phases/{n}").json() for n in (1, 2, 3, 4)]
    assert any(order["seat"] != 0 for each in told for order in each["orders"])
    with read_game(table.site, table.id) as game:
        panels = game.rules.presenter.panels(view_at(game, Viewer(1), 4))
    shown = [panel for panel in told[-1]["secrets"] if panel["seat"] == 1]
    assert len(shown) == sum(panel.private for panel in panels)
