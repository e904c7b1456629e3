"""The API's real answers fit /openapi.json."""

import ast

import pytest

from app.kit.risk.game import RiskGame
from app.main import routes
from app.resources import ROOT
from tests.contract.schemas import DECLARED, Checker, strict
from tests.support.bot_games import finish, play_phases, seat_any
from tests.tiny_game import Forts

WITH_EVENTS = [kind for kind in DECLARED if kind.schemas.events]
COMMON_SEAT_KEYS = {"seat", "name", "bot", "awaited", "ready"}


def read(checker, who, table, ending=""):
    route = checker.document["paths"][f"/api/v1/games/{{game_id}}{ending}"]["get"]
    answer = who.get(table.path + ending).json()
    checker.check(answer, route["responses"]["200"]["content"]["application/json"]["schema"])
    return answer


def answers_in_play(checker, table):
    """Checks a player's answers in some phases and at the end. Returns the games and the events."""
    who, games, offers = table.players[0], [], []
    for _ in range(2):
        games.append(read(checker, who, table))
        offers += [
            each for player in table.players for each in read(checker, player, table, "/offers")
        ]
        play_phases(table, 1, "random")
    finish(table)
    assert offers
    return [*games, read(checker, who, table)], read(checker, who, table, "/events")


@pytest.mark.parametrize("kind", DECLARED, ids=lambda kind: kind.key)
def test_answers_fit_the_document(kind, new_table):
    games, events = answers_in_play(strict(), seat_any(new_table, kind))
    for game in games:
        strict().check_territories(kind, game["territories"])
        strict().check_seat(
            kind, {k: v for k, v in game["me"].items() if k not in COMMON_SEAT_KEYS}
        )
    assert events
    for event in events if kind in WITH_EVENTS else ():
        strict().check_event(kind, event["kind"], event["data"])


def test_a_game_that_has_not_started_fits(new_table):
    table = new_table(start=False)
    assert read(strict(), table.players[0], table)["territories"] == {}


class Clashing(Forts):
    """Uses keys of other games, with other types."""

    def result(self, view, players):
        seats = {name: {"out": False, "cards": 3, "goal": "keep"} for name in players}
        return {"territories": {"keep": {"owner": 0}, "gate": "shut"}, "seats": seats}


def test_a_game_that_declares_nothing_fits_too(new_table, register):
    register(Clashing)
    checker = Checker(routes().openapi())
    games, events = answers_in_play(checker, seat_any(new_table, Clashing))
    assert games[0]["me"]["cards"] == 3 and events[0]["kind"] == "goal"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game["me"].update(war_points="2"),
        lambda game: game["me"].update(undeclared=1),
        lambda game: game["territories"]["brasil"].update(armies=None),
        lambda game: game["territories"]["brasil"].update(undeclared=1),
    ],
)
def test_a_wrong_or_undeclared_key_is_noticed(war, spoil):
    game = war.read(war.players[0])
    spoil(game)
    with pytest.raises(AssertionError):
        strict().check(game, "GameOut")


def emitted_in(folder):
    """The kind and the keys of each call of `emit` or `report` that spells its kind out."""
    for path in folder.rglob("*.py"):
        text = path.read_text("utf-8")
        for node in ast.walk(ast.parse(text)) if "emit(" in text or "report(" in text else ():
            name = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]
            if name in ("emit", "report"):
                keys = {each.arg for each in node.keywords} - {"to", None}
                yield from ((arg.value, keys) for arg in node.args if isinstance(arg, ast.Constant))


@pytest.mark.parametrize("folder", sorted({each.__module__.split(".")[2] for each in WITH_EVENTS}))
def test_events_that_bots_seldom_cause_are_declared(folder):
    kinds = [each for each in WITH_EVENTS if each.__module__.split(".")[2] == folder]
    tables = [table for kind in kinds for _, table in kind.schemas.events]
    games = ROOT / "app" / "games"
    emitted = list(emitted_in(games / folder))
    if issubclass(kinds[0], RiskGame):
        emitted += emitted_in(games.parent / "kit" / "risk")
    assert emitted
    for name, keys in emitted:
        assert any(name in each and keys <= set(each[name].keys) for each in tables), name
