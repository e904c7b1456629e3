"""Orders and secrets through the API."""

import pytest

pytestmark = pytest.mark.both_databases


def test_orders_come_back_as_text_and_as_json_and_either_can_be_sent(war):
    ana = war.players[0]
    saved = war.order(ana, "  • ATTACK 4 Brasil → Colômbia; buy trenches # why not")
    assert saved["text"] == "attack 4 brasil > colombia\nbuy trenches"
    war.order(ana, "")
    again = ana.put(f"{war.path}/orders", phase=saved["phase"], orders=saved["orders"]).json()
    assert again["text"] == ana.get(f"{war.path}/orders").json()["text"] == saved["text"]
    lines = ana.put(f"{war.path}/orders", phase=saved["phase"], orders=["buy bunker"]).json()
    assert lines["text"] == "buy bunker"


def test_each_bad_line_is_named_and_the_saved_orders_stand(war):
    ana = war.players[0]
    war.order(ana, "buy trenches")
    problem = war.order(ana, "buy bunker\nattack 6 brasil > colombia\ndance", expect=422)
    assert [error["line"] for error in problem["errors"]] == [2, 3]
    assert "can send 4 armies, not 6" in problem["errors"][0]["reason"]
    assert ana.get(f"{war.path}/orders").json()["text"] == "buy trenches"


def test_a_late_order_is_refused_before_and_after_the_sweep(war, clock):
    ana, phase = war.players[0], war.read()["phase"]["id"]
    clock.advance(hours=48)
    for _ in range(2):
        answer = ana.put(f"{war.path}/orders", expect=409, phase=phase, text="buy trenches")
        assert answer.headers["content-type"] == "application/problem+json"
        assert "Too late" in answer.json()["detail"]
        war.time_out()


def test_a_stale_revision_overwrites_nothing_but_a_repeat_is_harmless(war):
    ana = war.players[0]
    assert war.order(ana, "buy trenches", revision=0)["revision"] == 1
    assert war.order(ana, "buy trenches", revision=0)["revision"] == 1
    war.order(ana, "buy bunker", revision=0, expect=409)


def everything_seen(table, who):
    calls = ["", "/events", "/map.svg", "/feed.atom", "/export?format=text", "/settings"]
    seen = [who.get(table.path + call).text for call in calls]
    if who in table.players:
        seen += [who.get(table.path + call).text for call in ("/orders", "/offers", "/standing")]
    return [*seen, who.page(table.path), who.page(f"{table.path}/post")]


def test_sealed_and_standing_orders_change_nothing_that_others_see(war, person):
    ana, bruno, _ = war.players
    others = [bruno, war.moderator, person()]
    before = [everything_seen(war, who) for who in others]
    war.order(ana, "attack 4 brasil > colombia\nbuy trenches")
    ana.put(f"{war.path}/standing", text="if brasil is attacked use trenches")
    assert [everything_seen(war, who) for who in others] == before


def test_hands_and_objectives_are_seen_by_their_owner_alone(war, person):
    ana, bruno, _ = war.players
    me = war.read(ana)["me"]
    assert (me["objective"], me["cards"]) == ("destroy Carla", ["artillery"])
    for who in (bruno, war.moderator, person()):
        assert not {"objective", "cards"} & set(war.read(who)["players"][0])
    assert "me" not in war.read(war.moderator)
    war.moderator.get(f"{war.path}/orders", expect=403)
    person().get(f"{war.path}/orders", expect=401)
    ana.get(f"{war.path}/export", expect=409, format="record")


def test_an_alliance_offer_is_shown_only_to_the_player_it_names(war):
    ana, bruno, carla = war.players
    war.order(ana, "ally Bruno\nbuy trenches")
    assert [each["order"]["verb"] for each in war.read(bruno)["disclosed"]] == ["ally"]
    assert war.read(carla)["disclosed"] == war.read()["disclosed"] == []


def test_event_numbers_have_no_gaps_for_any_reader(war, person):
    war.order(war.players[0], "buy trenches\nattack 4 brasil > colombia")
    for _ in range(3):
        war.time_out()
    counts = []
    for who in (war.players[0], war.players[1], person()):
        events = who.get(f"{war.path}/events").json()
        assert [event["id"] for event in events] == list(range(1, len(events) + 1))
        assert war.read(who)["last_event"] == len(events)
        for after in (1, 5, len(events) - 1, len(events)):
            assert who.get(f"{war.path}/events", after=after).json() == events[after:]
        counts.append(len(events))
    assert counts[0] > counts[2]


def test_a_live_action_that_is_sent_twice_is_played_once(new_table):
    table = new_table("risk-got-skirmish", players=2, pace="classic")
    while not table.read()["phase"]["live"]:
        table.time_out()
    game = table.read()
    who = table.players[next(each["seat"] for each in game["players"] if each["awaited"])]
    mine = next(key for key, land in game["territories"].items() if land["owner"] == who.name)
    action = {"text": f"deploy 1 {mine}", "after": table.read(who)["last_event"]}
    assert who.post(f"{table.path}/actions", **action).json()["events"]
    who.post(f"{table.path}/actions", expect=409, **action)
    assert table.read()["territories"][mine]["armies"] == game["territories"][mine]["armies"] + 1
    who.post(f"{table.path}/actions", text=f"deploy rest {mine}")
    silent = {"text": "end", "after": table.read(who)["last_event"]}
    who.post(f"{table.path}/actions", **silent)
    who.post(f"{table.path}/actions", expect=409, **silent)
