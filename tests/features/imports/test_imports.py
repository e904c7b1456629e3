"""From an import to a running game, and back out through the ledger."""

import csv
import io

import pytest

from app.bots.simulation import Simulation
from app.engine import REFEREE, Effects
from app.features.balance.outcomes import play_out
from app.features.imports.ledger import ledger_of
from app.features.imports.openings import from_table
from app.games import bind, catalogue
from app.referee.audit import verify
from app.server.play.loaded_game import read_game

TABLE = """Território;Dono;Exércitos;Capital
Brasil;Rei João;4;sim
China;=1+1;5;sim
Turno;Fase
7;Dia
"""
SECRET = "Jogador;Pontos;Cartas;Objetivo\nRei João;3;spy;24 territórios\n"


def imported(mod, text=TABLE, **more):
    path = f"/games/{mod.post('/imports', expect=201, text=text, title='Old', **more).json()['id']}"
    return path, [link["key"] for link in mod.get(f"{path}/claims").json()]


@pytest.mark.both_databases
def test_claimed_seats_play_on_and_the_record_verifies(person):
    mod, ana, bia = person("Mod"), person("Ana"), person("Bia")
    path, keys = imported(mod, TABLE + SECRET, settings={"public": False})
    mod.post(f"{path}/seats", expect=409)
    ana.post(f"{path}/claims", expect=404, key="guess")
    mod.post(f"{path}/claims", expect=409, key=keys[1])
    assert "Rei João" in ana.page(f"{path}/claim/{keys[0]}")
    assert "Mod has seen the secrets of Rei João" in ana.submit(f"{path}/claim/{keys[0]}")
    ana.get(f"{path}/claims", expect=403)
    bia.post(f"{path}/claims", expect=404, key=keys[0])
    game = bia.post(f"{path}/claims", key=keys[1]).json()
    assert [game["phase"][key] for key in ("id", "name", "turn")] == [1, "day", 7]
    assert game["territories"]["china"] == {"owner": "=1+1", "armies": 5, "capital": True}
    assert game["me"]["objective"] not in (None, "territories 24")
    me = ana.get(path).json()["me"]
    assert (me["objective"], me["cards"], me["war_points"]) == ("territories 24", ["spy"], 3)
    assert ana.get(f"{path}/events").json() == []
    ana.put(f"{path}/orders", phase=1, text="attack 3 brasil > peru")
    for action in ("resolve", "resolve", "end"):
        mod.post(f"{path}/moderation", action=action)
    record = mod.get(f"{path}/export", format="record").json()
    audit = verify(record)
    assert audit.dice and any("imported position" in note for note in audit.notes)
    record["windows"][0]["steps"][0]["input"]["edit"]["position"]["turn"] = 8
    with pytest.raises(Exception, match="differs from the replay"):
        verify(record)


def test_a_moderator_may_play_the_one_seat_whose_secrets_they_brought(person):
    mod = person("Mod")
    path, keys = imported(mod, TABLE + SECRET)
    mod.post(f"{path}/claims", key=keys[0])
    mod.delete(f"{path}/seats/mine")
    mod.post(f"{path}/claims", expect=404, key=keys[0])
    mod.post(f"{path}/claims", expect=409, key=keys[1])


def test_a_seat_can_be_claimed_after_the_start(person):
    mod = person("Mod")
    path, keys = imported(mod)
    assert "secrets of" not in mod.page(path)
    mod.patch(path, expect=409, settings={"seats": 3})
    mod.post(f"{path}/moderation", action="add_bot", player="=1+1")
    mod.post(f"{path}/start")
    assert person("Ana").post(f"{path}/claims", key=keys[0]).json()["me"]["seat"] == 0
    assert mod.get(f"{path}/claims").json() == []


def test_a_forum_member_can_play_an_imported_seat(person):
    mod = person("Mod")
    path, _ = imported(mod)
    mod.put(f"{path}/forum", kind="phpbb")
    linked = mod.post(f"{path}/forum/members", name="joao_77", seat=0).json()
    assert [(each["seat"], each["name"]) for each in linked["members"]] == [(0, "joao_77")]
    assert mod.post(f"{path}/start").json()["territories"]["brasil"]["owner"] == "Rei João"


def test_previews_and_bad_rows_change_nothing(person):
    mod = person("Mod")
    shown = mod.submit("/import", files={"file": ("old.csv", TABLE.encode("cp1252"))})
    assert 'data-id="brasil"' in shown and "Day 7" in shown and "40 territories" in shown
    bad = TABLE.replace("China", "Chna")
    errors = mod.post("/imports", expect=422, text=bad, title="Old").json()["errors"]
    assert [each["line"] for each in errors] == [3]
    again = mod.submit("/import", expect=422, text=bad, title="Old", create="")
    assert "Row 3" in again and "Chna;=1+1" in again
    assert mod.get("/games", mine=True).json() == []


def test_the_ledger_holds_only_what_its_reader_sees(war, person):
    def ledger(who):
        return who.get(f"{war.path}/ledger.csv").content.decode()

    ana = ledger(war.players[0])
    assert ana.startswith("\ufeff") and "destroy Carla" in ana and "Artillery" in ana
    assert "Trenches" not in ana and "territories 24" not in ana
    assert "destroy" not in ledger(war.moderator) and ledger(war.moderator) == ledger(person())
    preview = war.moderator.post("/imports/preview", text=ana).json()
    assert preview["secrets_of"] == ["Ana"]


def test_names_stay_text_in_the_ledger_and_come_back(person):
    mod = person("Mod")
    path, _ = imported(mod)
    mod.post(f"{path}/start")
    text = mod.get(f"{path}/ledger.csv").content.decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(text))][1:3] == ["Rei João", "'=1+1"]
    assert mod.post("/imports/preview", text=text).json()["players"] == ["Rei João", "=1+1"]


def test_the_ledger_of_dogs_of_war_is_in_the_readers_words(site, new_table):
    table = new_table("dogs-of-war")
    ana = {"dog": "omalley", "soldiers": ["knight", "footman"], "shields": {"harlow": 2}}
    table.arrange(seats={"Ana": ana})
    with read_game(site, table.id) as loaded:
        text = ledger_of(loaded, REFEREE, "pt_BR").decode("utf-8-sig")
        back = from_table(text, loaded.rules).position()["seats"]["Ana"]
    row = next(csv.DictReader(text.splitlines(), delimiter=";"))
    assert set(row["Soldados (seats.soldiers)"].split(", ")) == {"Cavaleiro", "Infante"}
    assert row["Escudos (seats.shields)"] == "Harlow 2"
    assert (back["dog"], back["shields"]) == ("omalley", {"harlow": 2})


@pytest.mark.parametrize("game", catalogue())
def test_every_game_comes_back_from_its_ledger(site, new_table, game):
    table = new_table(game, 4 if game == "risk-lotr" else 3)
    for _ in range(4):
        table.time_out()
    with read_game(site, table.id) as loaded:
        before = loaded.rules.to_position(loaded.view(REFEREE), loaded.players)
        opening = from_table(ledger_of(loaded, REFEREE, "it").decode("utf-8-sig"), loaded.rules)
        assert opening.position() == before
    public = table.moderator.get(f"{table.path}/ledger.csv").text
    assert not table.moderator.post("/imports/preview", text=public, game=game).json()["secrets_of"]
    path, _ = imported(table.moderator, public, game=game)
    started = table.moderator.post(f"{path}/start").json()
    assert started["territories"] == table.read()["territories"]


@pytest.mark.parametrize(
    ("game", "settings", "key"),
    [("war-got", {"rules": "basic"}, "objective"), ("risk-got-dominion", {}, "objectives")],
)
def test_a_game_deals_the_objectives_that_an_import_lacks(game, settings, key):
    rules, players = bind(game, settings), ["Ana", "Bia", "Caio"]
    simulation = Simulation(rules, ["random"] * 3, 0, 2)
    play_out(simulation)
    view = rules.view(simulation.match.state, REFEREE)
    position = rules.to_position(view, players)
    del position["seats"]["Bia"][key]
    kept = position["seats"]["Ana"][key]
    fx = Effects.for_window(b"", "", 0)
    rules.deal_missing(position, players, range(3), fx)
    dealt = rules.view(rules.from_position(position, players, fx), REFEREE)
    seats = rules.to_position(dealt, players)["seats"]
    assert seats["Ana"][key] == kept
    assert seats["Bia"][key] and "?" not in seats["Bia"][key]
