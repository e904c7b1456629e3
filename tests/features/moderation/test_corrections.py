"""Edits, rollbacks, dice by hand and ending, and the approval that a player needs for them."""

import json

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.engine import REFEREE
from app.features.moderation.position_edits import changes, keep_secrets, position_of
from app.games import catalogue
from app.server.play.loaded_game import read_game
from tests.support.moderating import appoint, attend, deadline, log, moderate, told

MORE_ARMIES = {"territories": {"Colômbia": {"armies": 7}}}


def whole(table):
    with read_game(table.site, table.id) as game:
        return position_of(game, REFEREE)


def answer(table, who, asked, approve=True, expect=200):
    path = f"{table.path}/proposals/{asked['outcome']['proposal']}"
    return who.post(path, expect=expect, approve=approve).json()


def test_an_edit_keeps_secrets_and_orders_and_logs_what_changed(war):
    war.order(war.players[0], "buy trenches")
    before = whole(war)
    moderate(war, "edit", patch=MORE_ARMIES, reason="A miscount")
    assert list(changes(before, whole(war))) == [(("territories", "colombia", "armies"), 3, 7)]
    assert told(war) == ["The position was edited: Colombia, Armies: 3 → 7."]
    assert war.players[0].get(f"{war.path}/orders").json()["orders"]


@pytest.mark.parametrize("game", list(catalogue()))
def test_a_public_edit_changes_nothing_else_in_any_game(new_table, game):
    table = new_table(game, players=max(3, catalogue()[game].min_players))
    moderate(table, "resolve")
    before = whole(table)
    counter = next(key for key in ("turn", "round", "year") if type(before.get(key)) is int)
    moderate(table, "edit", patch={counter: 2})
    assert list(changes(before, whole(table))) == [((counter,), 1, 2)]
    assert "Edit the position" in table.moderator.page(f"{table.path}/moderate")
    assert "Votes" in table.players[0].page(f"{table.path}/players")


def test_hidden_pieces_survive_an_edit_of_the_visible_ones():
    seen, hidden = {"id": "a", "at": 1}, {"id": "b", "at": 2}
    assert keep_secrets([seen], [{**seen, "at": 3}], [seen, hidden]) == [{**seen, "at": 3}, hidden]


def test_removing_a_seats_public_keys_leaves_its_secrets(war):
    moderate(war, "edit", patch={"seats": None, **MORE_ARMIES})
    assert war.read(war.players[1])["me"]["cards"] == ["trenches"]


def test_secrets_are_edited_only_once_opened_and_are_not_logged(war):
    patch = {"seats": {"bruno": {"cards": ["artillery"]}}}
    moderate(war, "edit", patch=patch, expect=403)
    moderate(war, "open_secrets")
    moderate(war, "edit", patch=patch)
    assert war.read(war.players[1])["me"]["cards"] == ["artillery"]
    assert "artillery" not in json.dumps(log(war))
    assert told(war)[-1].endswith("Secrets may have changed too.")


def test_guessing_a_secret_gets_the_same_answer_right_or_wrong(war):
    ana = appoint(war, war.players[0])
    for key, right, wrong in [("cards", ["trenches"], ["artillery"]), ("war_points", 0, 5)]:
        first, second = (
            moderate(war, "edit", ana, 403, patch={"seats": {"Bruno": {key: guess}}})
            for guess in (right, wrong)
        )
        assert first == second
    assert "territories 24" not in ana.page(f"{war.path}/moderate")
    assert "territories 24" not in ana.get(f"{war.path}/moderation").text


@pytest.mark.both_databases
def test_a_moderator_who_plays_needs_another_player(war):
    ana, bruno, carla = appoint(war, war.players[0]), *war.players[1:]
    first = moderate(war, "edit", ana, patch={"territories": {"brasil": {"armies": 9}}})
    answer(war, carla, first, approve=False)
    second = moderate(war, "edit", ana, patch={"territories": {"brasil": {"armies": 8}}})
    asked = moderate(war, "edit", ana, patch=MORE_ARMIES)
    assert asked["territories"]["colombia"]["armies"] == 3
    answer(war, bruno, first, expect=409)
    answer(war, bruno, second, expect=409)
    answer(war, ana, asked, expect=403)
    answer(war, war.moderator, asked, expect=403)
    places = answer(war, bruno, asked)["territories"]
    assert (places["colombia"]["armies"], places["brasil"]["armies"]) == (7, 1)
    assert told(war)[-1].endswith("Approved by Bruno.")
    answer(war, carla, asked, expect=409)


def test_whatever_could_favour_a_player_waits_and_lapses_with_the_phase(war, person):
    ana, before = appoint(war, war.players[0]), war.read()
    person("Zeca")
    asked = [
        moderate(war, "rollback", ana),
        moderate(war, "replace", ana, seat="Bruno", name="Zeca"),
        moderate(war, "add_moderator", ana, name="Zeca"),
        moderate(war, "end", ana, winners=["Ana"]),
    ]
    assert war.read() == before
    assert len(war.players[1].get(f"{war.path}/proposals").json()) == 4
    moderate(war, "resolve", ana)
    answer(war, war.players[1], asked[0], expect=409)


def test_a_rollback_has_new_dice_and_verify_reports_everything(war, tmp_path):
    moderate(war, "resolve")
    moderate(war, "resolve")
    before = war.read()
    war.order(war.players[1], "buy trenches")
    moderate(war, "resolve")
    after = moderate(war, "rollback", reason="The forum was down")
    assert (after["phase"]["name"], after["players"]) == ("day", before["players"])
    assert after["phase"]["commitment"] != before["phase"]["commitment"]
    assert "The game was rolled back to Day 2, with new dice." in told(war, war.players[2])
    assert moderate(war, "end", winners=[1], reason="Time is up")["winners"] == ["Bruno"]
    moderate(war, "rollback", expect=409)
    file = tmp_path / "record.json"
    file.write_text(war.moderator.get(f"{war.path}/export", format="record").text)
    result = CliRunner().invoke(cli, ["verify", str(file)])
    assert result.exit_code == 0
    assert all(part in result.output for part in ("rollback by Mod", "The forum was", "Time is up"))


def battle_by_hand(new_table):
    table = new_table(players=2, dice="manual")
    table.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 4},
            "colombia": {"owner": "Bruno", "armies": 1},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
        },
        phase="night",
        battles=[{"source": "brasil", "target": "colombia", "armies": 3}],
    )
    table.time_out()
    return table


def test_dice_by_hand_freeze_orders_until_there_are_enough(new_table, clock):
    table = battle_by_hand(new_table)
    [game] = table.moderator.get("/moderation").json()
    assert (game["needs"], game["dice"]) == (["dice"], {"sides": 6, "entered": 0})
    table.order(table.players[0], expect=409)
    moderate(table, "edit", patch=MORE_ARMIES, expect=409)
    assert "6 sides" in moderate(table, "dice", rolls=[7], expect=422)["detail"]
    moderate(table, "dice", rolls="6, 6", after=0)
    moderate(table, "dice", rolls="6, 6", after=0, expect=409)
    clock.advance(days=3)
    game = moderate(table, "dice", rolls=[6, 1, 2, 2])
    assert game["territories"]["colombia"]["owner"] == "Ana"
    assert game["outcome"] == {"spare_rolls": [2, 2]}
    assert deadline(table) == "2027-03-07T12:00:00Z"
    assert told(table) == ["Dice entered by hand: 6 6.", "Dice entered by hand: 6 1 2 2."]


def test_a_player_needs_approval_for_dice_even_after_leaving_the_seat(new_table, person):
    table = battle_by_hand(new_table)
    ana = appoint(table, table.players[0])
    moderate(table, "replace", seat="Ana", name=person("Zeca").name)
    asked = moderate(table, "dice", ana, rolls=[6, 6, 6, 1])
    assert asked["phase"]["name"] == "night"
    assert answer(table, table.players[1], asked)["phase"]["name"] == "day"


def test_only_a_moderator_who_does_not_play_opens_secrets(war):
    ana, secrets = appoint(war, war.players[0]), f"{war.path}/moderation/secrets"
    war.order(war.players[1], "deploy mexico")
    moderate(war, "open_secrets", ana, 403)
    moderate(war, "orders", ana, 403, seat="Bruno", text="")
    war.moderator.get(secrets, expect=403)
    moderate(war, "open_secrets")
    opened = war.moderator.get(secrets).json()
    assert opened["position"]["seats"]["Bruno"]["objective"] == "territories 24"
    assert "mexico" in opened["orders"]["Bruno"]
    assert told(war, ana) == ["The moderator opened the secrets."]
    ana.get(secrets, expect=403)
    moderate(war, "resolve")
    war.moderator.get(secrets, expect=403)


def test_orders_for_a_player_are_logged_and_a_refusal_counts_as_a_look(war):
    assert moderate(war, "orders", seat="bruno", text="deploy brasil", expect=422)["errors"]
    assert told(war) == ["The moderator opened the secrets."]
    moderate(war, "orders", seat=1, text="deploy mexico", ready=True)
    assert "mexico" in war.players[1].get(f"{war.path}/orders").json()["text"]
    assert told(war)[1:] == ["The moderator entered orders for Bruno."]


def test_nobody_takes_a_seat_with_another_seats_secrets(war):
    moderate(war, "open_secrets")
    attend(war, war.players[2], "resign")
    attend(war, war.moderator, "take_seat", 409, seat="Carla")
    moderate(war, "replace", seat="Carla", name="Mod", expect=409)
    moderate(war, "replace", seat="Carla", name="Ana", expect=409)
    moderate(war, "replace", seat="Bruno")
    moderate(war, "replace", seat="Carla", name="Bruno", expect=409)
    attend(war, war.players[1], "take_seat", 409, seat="Bruno")
    moderate(war, "replace", seat="Bruno", name="Bruno")
