import pytest

from app.server.play.loaded_game import read_game
from tests.support.moderating import moderate


def news(table, who):
    return who.get(f"{table.path}/news").json()


def catch_up(table, who):
    who.put(f"{table.path}/seen", expect=204, **news(table, who)["until"])


@pytest.fixture
def siege(new_table):
    """Ana attacks Bruno's empty Colombia, which falls without dice. All have read up to now."""
    table = new_table()
    table.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 5, "capital": True},
            "colombia": {"owner": "Bruno", "armies": 0},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
        },
        seats={"Ana": {"war_points": 2}},
    )
    for each in table.players:
        catch_up(table, each)
    table.order(table.players[0], "attack 3 brasil > colombia\nbuy artillery")
    table.time_out()
    return table


def test_news_spans_phases_and_tells_only_ones_own_secrets(siege):
    ana, bruno, carla = siege.players
    assert news(siege, bruno)["lines"][0] == "Ana is attacking you in Colombia."
    siege.time_out()
    siege.time_out()
    told = news(siege, bruno)
    assert told["lines"][0] == "You lost Colombia to Ana."
    assert (told["since"]["phase"], told["until"]["phase"]) == (2, 5)
    assert "attacking" not in str(told) and "Artillery" not in str(told)
    assert news(siege, ana)["lines"][0] == "You took Colombia."
    assert "Artillery" in str(news(siege, ana))
    assert "Colombia" not in str(news(siege, carla))
    assert "Since you left" not in siege.moderator.page(siege.path)


@pytest.mark.both_databases
def test_the_mark_moves_only_forward_and_leaves_the_game_alone(siege):
    bruno = siege.players[1]

    def version():
        with read_game(siege.site, siege.id) as game:
            return game.row.version

    before = version()
    assert "Since you left" in bruno.page(siege.path) and news(siege, bruno)["steps"]
    catch_up(siege, bruno)
    bruno.put(f"{siege.path}/seen", expect=204, phase=1)
    bruno.put(f"{siege.path}/seen", expect=422, phase=4)
    assert "Since you left" not in bruno.page(siege.path)
    assert version() == before
    assert news(siege, siege.players[0])["steps"]


def test_a_replacement_is_told_what_the_old_player_had_read(siege, person):
    ana, bruno, _ = siege.players
    siege.time_out()
    for each in (ana, bruno):
        catch_up(siege, each)
    zeca = person("Zeca")
    moderate(siege, "replace", seat="Bruno", name=zeca.name)
    assert "You lost Colombia to Ana." in news(siege, zeca)["lines"]
    assert news(siege, ana)["lines"] == []


def test_the_news_is_put_away_without_scripts(siege):
    bruno = siege.players[1]
    page = bruno.submit(f"{siege.path}/seen", **news(siege, bruno)["until"])
    assert "Night 1" in page and "Since you left" not in page


def test_a_rollback_is_news_and_what_it_undid_is_not(siege):
    bruno = siege.players[1]
    siege.time_out()
    siege.moderator.post(f"{siege.path}/moderation", action="rollback", to=2, reason="A slip")
    told = news(siege, bruno)
    assert "rolled back to Day 1" in told["lines"][0] and "Colombia" not in str(told)
    assert told["steps"] == 0
    catch_up(siege, bruno)
    assert news(siege, bruno)["lines"] == []


def test_land_that_was_taken_is_told_once(new_table):
    table = new_table()
    table.time_out()
    lines = news(table, table.players[0])["lines"]
    assert "You took" in str(lines) and "Ana takes" not in str(lines)
