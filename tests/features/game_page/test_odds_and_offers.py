"""Odds, offers for a line being changed, and the change marker."""

from fractions import Fraction

import pytest

from app.features.game_page.service import percent

ATTACK = "attack 1 brasil > colombia"


@pytest.fixture
def duel(war):
    """One army against one: the attacker needs the higher die."""
    war.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 1, "capital": True},
            "colombia": {"owner": "Bruno", "armies": 1},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
        },
        seats={"Ana": {"cards": ["artillery"]}, "Bruno": {"cards": ["trenches"]}},
    )
    return war


def test_odds_are_exact_follow_the_cards_picked_and_save_nothing(duel):
    ana = duel.players[0]
    plain = ana.post(f"{duel.path}/odds", text=ATTACK).json()["odds"]
    assert Fraction(plain["exact"]) == Fraction(15, 36)
    assert plain["text"] == "41.7% to take Colombia"
    assert plain["cards"] == {"artillery": "Artillery"}
    helped = ana.post(f"{duel.path}/odds", text=ATTACK, cards=["Artillery"]).json()["odds"]
    assert helped["chance"] > plain["chance"]
    assert ana.get(f"{duel.path}/orders").json()["revision"] == 0


def test_odds_are_of_the_line_asked_for_even_beside_a_bad_one(duel):
    ana, text = duel.players[0], f"nonsense\n\n{ATTACK}\ndeploy brasil"
    assert ana.post(f"{duel.path}/odds", text=text, line=3).json()["odds"]["exact"] == "5/12"
    assert ana.post(f"{duel.path}/odds", text=text).json()["odds"] is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"text": "attack 99 brasil > colombia"}, "Brazil can send"),
        ({"text": "attack 1 mexico > colombia"}, "Mexico"),
        ({"text": "nonsense"}, "nonsense"),
        ({"text": ""}, "No order was given"),
        ({"text": ATTACK, "line": 2}, "no order on line 2"),
        ({"text": ATTACK, "cards": ["laser"]}, "laser"),
        ({"text": ATTACK, "mode": "live"}, "Attack"),
        ({"orders": [None]}, "must be an object"),
        ({}, "either text or orders"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(war, body, cause):
    assert cause in war.players[0].post(f"{war.path}/odds", expect=422, **body).text


@pytest.mark.parametrize("route", ["odds", "offers"])
def test_only_a_player_of_a_running_game_may_ask(war, new_table, person, route):
    person().post(f"{war.path}/{route}", expect=401, text=ATTACK)
    war.moderator.post(f"{war.path}/{route}", expect=403, text=ATTACK)
    war.players[0].post(f"{new_table(start=False).path}/{route}", expect=409, text=ATTACK)


@pytest.mark.parametrize(
    ("chance", "language", "text"),
    [
        (Fraction(0), "en", "0%"),
        (Fraction(1, 10**6), "en", "<0.1%"),
        (1 - Fraction(1, 10**6), "en", ">99.9%"),
        (Fraction(1), "en", "100%"),
        (Fraction(2890, 7776), "pt_BR", "37,2%"),
    ],
)
def test_only_a_certainty_reads_as_one(chance, language, text):
    assert percent(chance, language) == text


def test_a_line_being_changed_is_offered_the_armies_that_earlier_lines_leave(war):
    def most(line):
        text = f"{ATTACK}\nattack 3 brasil > peru"
        offers = war.players[0].post(f"{war.path}/offers", text=text, line=line).json()
        attack = next(offer for offer in offers if offer["verb"] == "attack")
        return attack["branches"][0]["armies"]["high"]

    assert (most(1), most(2)) == (4, 3)


@pytest.mark.both_databases
def test_the_change_marker_changes_only_for_those_who_may_know(war, person):
    ana, bruno, carla = war.players
    everyone = {"Ana": ana, "Bruno": bruno, "Carla": carla, "Mod": war.moderator, "": person()}

    def marks():
        return {name: who.get(f"{war.path}/pulse").json()["mark"] for name, who in everyone.items()}

    def moved_by(change):
        before = marks()
        change()
        return {name for name, mark in marks().items() if mark != before[name]}

    assert moved_by(lambda: war.order(ana, ATTACK)) == {"Ana"}
    standing = "if attacked use trenches"
    assert moved_by(lambda: bruno.put(f"{war.path}/standing", text=standing)) == {"Bruno"}
    assert moved_by(lambda: war.order(ana, "ally Bruno")) == {"Ana", "Bruno"}
    assert moved_by(lambda: war.order(carla, ready=True)) == set(everyone)
    assert moved_by(war.time_out) == set(everyone)


def test_a_private_game_has_no_change_marker_for_strangers(new_table, person):
    person("Zed").get(f"{new_table(public=False).path}/pulse", expect=404)


def test_stale_standing_orders_overwrite_nothing(war):
    bruno, path = war.players[1], f"{war.path}/standing"
    first = bruno.put(path, text="if attacked use trenches", revision=0).json()
    assert bruno.put(path, text=first["text"], revision=0).json() == first
    bruno.put(path, expect=409, text="", revision=0)
    assert bruno.get(path).json() == first
    assert bruno.put(path, text="", revision=first["revision"]).json()["orders"] == []
