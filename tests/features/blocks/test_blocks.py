import pytest

from tests.support.moderating import moderate

CLOSED = "This game is closed to this account."


def heard(table, who, thread):
    return who.get(f"{table.path}/talk/{thread}").text


@pytest.mark.both_databases
def test_a_block_stops_private_messages_and_notices(war):
    ana, bruno, carla = war.players
    for _ in range(2):
        ana.put("/blocks/bruno", expect=204)
    assert ana.get("/blocks").json() == ["Bruno"]
    bruno.post(f"{war.path}/talk/Ana", text="Insult")
    bruno.post(f"{war.path}/talk/public", text="Boast")
    bruno.post(f"{war.path}/talk/Carla", text="Hello")
    war.order(bruno, "ally Ana")
    assert "Insult" in heard(war, bruno, "Ana") and "Insult" not in heard(war, ana, "Bruno")
    assert "Bruno" not in ana.get("/notices").text and "Bruno" in carla.get("/notices").text
    ana.delete("/blocks/Bruno", expect=204)
    bruno.post(f"{war.path}/talk/Ana", text="Sorry")
    assert "Sorry" in heard(war, ana, "Bruno") and "Insult" not in heard(war, ana, "Bruno")
    ana.put("/blocks/Nobody", expect=404)
    ana.put("/blocks/Ana", expect=422)


def test_the_games_page_blocks_the_seats_account(war):
    ana = war.players[0]
    assert ">Blocked<" in ana.submit(f"{war.path}/blocks", block=1)
    assert ana.get("/blocks").json() == ["Bruno"]
    ana.submit("/blocks", unblock="Bruno")
    assert ">Blocked<" not in ana.page(f"{war.path}/report")
    ana.submit(f"{war.path}/blocks", expect=422, block=0)


def test_a_blocked_account_stays_out_of_the_blockers_games(person, new_table):
    running, unstarted, zoe = new_table(), new_table(start=False), person("Zoe")
    ana, _, carla = running.players
    running.moderator.put("/blocks/Zoe")
    carla.post(f"{running.path}/attendance", action="resign")
    attendance = f"{running.path}/attendance"
    refusals = [
        zoe.post(f"{unstarted.path}/seats", expect=409),
        zoe.post(attendance, expect=409, action="wait"),
        zoe.post(attendance, expect=409, action="take_seat", seat=2),
        ana.post(attendance, expect=409, action="invite", name="Zoe"),
    ]
    assert {each.json()["detail"] for each in refusals} == {CLOSED}
    running.moderator.delete("/blocks/Zoe")
    zoe.post(attendance, action="take_seat", seat=2)


def test_nobody_draws_their_blocker_into_a_game(person, war):
    zoe = person("Zoe")
    zoe.put("/blocks/Mod")
    for action, more in (("add_waiting", {}), ("add_moderator", {}), ("replace", {"seat": 0})):
        body = {"action": action, "name": "Zoe", "reason": "Insult", **more}
        assert CLOSED in war.moderator.post(f"{war.path}/moderation", expect=409, **body).text
    assert "Insult" not in zoe.get("/notices").text


def test_blocking_an_account_changes_nothing_in_an_anonymous_game(person, new_table):
    table = new_table(anonymous=True)
    ana, bruno, _ = table.players
    anas, brunos = (table.read(each)["me"]["seat"] for each in (ana, bruno))
    before = ana.page(f"{table.path}/report")
    ana.put("/blocks/Bruno")
    assert ana.page(f"{table.path}/report") == before and "Bruno" not in before
    bruno.post(f"{table.path}/talk/{anas}", text="Peace?")
    assert "Peace?" in heard(table, ana, brunos) and "Peace?" in ana.get("/notices").text
    # A moderator's block gets the same refusal whether or not the account plays.
    for name in ("Bruno", person("Zoe").name):
        table.moderator.put(f"/blocks/{name}")
        body = {"action": "replace", "seat": anas, "name": name}
        assert CLOSED in table.moderator.post(f"{table.path}/moderation", expect=409, **body).text


@pytest.mark.both_databases
def test_an_anonymous_seat_is_blocked_alone_until_its_player_changes(person, new_table):
    table, plain, zoe = new_table(anonymous=True), new_table(), person("Zoe")
    ana, bruno, _ = table.players
    anas, brunos = (table.read(each)["me"]["seat"] for each in (ana, bruno))
    ana.put(f"{table.path}/blocks/{brunos}")
    bruno.post(f"{table.path}/talk/{anas}", text="Insult")
    assert "Insult" not in heard(table, ana, brunos) + ana.get("/notices").text
    bruno.post(f"{plain.path}/talk/Ana", text="Elsewhere")
    assert "Elsewhere" in heard(plain, ana, "Bruno") and ana.get("/blocks").json() == []
    moderate(table, "replace", seat=brunos, name="Zoe")
    zoe.post(f"{table.path}/talk/{anas}", text="I am new")
    assert "I am new" in heard(table, ana, brunos)


def test_no_seat_is_blocked_before_the_shuffle(new_table):
    table = new_table(anonymous=True, start=False)
    table.players[0].put(f"{table.path}/blocks/1", expect=422)


def test_only_the_blocker_is_told_in_the_conversation(war):
    ana, bruno, _ = war.players
    ana.put("/blocks/Bruno", expect=204)
    note = "You have blocked this player"
    assert note in ana.page(f"{war.path}/talk/1")
    assert note not in ana.page(f"{war.path}/talk/2") + bruno.page(f"{war.path}/talk/0")
