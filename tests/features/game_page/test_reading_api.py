"""POST /games/{id}/reading."""

import pytest
from sqlalchemy import event

from app.i18n import LANGUAGES

TEXT = "Oi! Ataco a Colômbia com 4 do Brasil\nposso atacar o Peru?\ncompro uma pizza"


def reading(table, who, text, **more):
    return who.post(f"{table.path}/reading", text=text, **more).json()


def test_each_sentence_is_answered_in_the_callers_language(war):
    read = reading(war, war.players[0], TEXT)
    order, question, refused = read["clauses"][-3:]
    assert order["understood"] == "I attack Colombia from Brazil with 4 armies"
    assert [(each["line"], each["status"]) for each in (order, question, refused)] == [
        (1, "order"),
        (2, "remark"),
        (3, "refused"),
    ]
    assert not read["ok"]
    assert reading(war, war.players[0], refused["example"])["ok"]


def test_an_order_that_the_rules_refuse_gets_a_sentence_that_works(war):
    ana = war.players[0]
    [clause] = reading(war, ana, "I attack Colombia from Brazil with 40")["clauses"]
    assert "can send 4 armies, not 40" in clause["reason"]
    assert "Colombia" in clause["example"]
    assert reading(war, ana, clause["example"])["ok"]
    both = reading(war, ana, "I buy Trenches and attack Colombia from Brazil with 40")["clauses"]
    assert not [each for each in both if each["example"] and each["order"]]


def test_it_writes_nothing_and_foretells_the_saving(war, site):
    ana, statements = war.players[0], []
    before = war.order(ana, "buy trenches\nattack 2 brasil > peru")
    event.listen(site.db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    texts = [TEXT, "I pass", "cancel everything", "cancel the attack on Peru"]
    *_, last = [reading(war, ana, text) for text in texts]
    reading(war, ana, "if brasil is attacked use artillery", mode="standing")
    assert statements
    assert not [each for each in statements if each.split()[0] in ("INSERT", "UPDATE", "DELETE")]
    assert ana.get(f"{war.path}/orders").json() == before
    assert war.order(ana, texts[-1])["text"] == last["text"] == "buy trenches"


def test_a_live_action_is_not_played(new_table):
    table = new_table("risk-got-skirmish", pace="classic")
    homes = {"winterfell": "Ana", "pyke": "Bruno", "tarth": "Carla"}
    table.arrange(territories={k: {"owner": name, "armies": 3} for k, name in homes.items()})
    ana = table.players[0]
    before = ana.get(table.path).json()
    assert reading(table, ana, "I put 1 army in Winterfell")["ok"]
    assert ana.get(table.path).json() == before


def test_the_answers_do_not_depend_on_another_players_secrets(new_table):
    probes = [
        "I attack Colombia with 2",
        "I accept the alliance",
        "I accept Bruno's alliance",
        "cancel Bruno's attack",
        "I use Trenches",
        "I play the Spy on Bruno",
        "I counter Bruno's card",
        "I attack",
        "xyzzy",
    ]

    def answers(secrets, orders):
        table = new_table()
        ana, bruno, _ = table.players
        homes = {"brasil": "Ana", "colombia": "Bruno", "australia": "Carla"}
        table.arrange(
            territories={k: {"owner": n, "armies": 5, "capital": True} for k, n in homes.items()},
            seats={
                "Ana": {"objective": "territories 24", "cards": ["spy"]},
                "Bruno": {"war_points": 3, **secrets},
                "Carla": {"objective": "territories 24"},
            },
        )
        table.order(bruno, orders)
        modes = ("sealed", "standing")
        return [reading(table, ana, text, mode=mode) for text in probes for mode in modes]

    quiet = answers({"objective": "territories 24"}, "")
    assert quiet[0]["ok"]
    secrets = {"objective": "destroy Ana", "cards": ["trenches", "atomic-bomb"]}
    assert answers(secrets, "ally Carla; play atomic-bomb peru; buy bunker") == quiet


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_unclear_cancellation_asks_which_order(war, language):
    ana = war.players[0]
    war.order(ana, "attack 2 brasil > peru; attack 1 brasil > colombia")
    ana.headers["Accept-Language"] = language.replace("_", "-")
    [clause] = reading(war, ana, "cancel the attack", add=True)["clauses"]
    assert clause["status"] == "question"
    left = [reading(war, ana, text, add=True)["orders"] for text in clause["readings"]]
    assert [[order["target"] for order in each] for each in left] == [["colombia"], ["peru"]]


def test_only_the_copies_that_cannot_be_paid_for_are_refused(new_table):
    table = new_table()
    homes = {"brasil": "Ana", "colombia": "Bruno", "australia": "Carla"}
    seats = {name: {"objective": "territories 24", "war_points": 2} for name in homes.values()}
    lands = {k: {"owner": name, "armies": 5, "capital": True} for k, name in homes.items()}
    table.arrange(territories=lands, seats=seats)
    clauses = reading(table, table.players[0], "I buy 3 event cards")["clauses"]
    assert [each["status"] for each in clauses] == ["order", "order", "refused"]


def test_an_order_with_nothing_to_choose_from_gives_the_rules_reason(war):
    [clause] = reading(war, war.players[2], "buy a card")["clauses"]
    assert clause["reason"].startswith("Buy a card: you have nothing to choose from now.")
    assert "Air Support costs 1 War Point, and you have 0" in clause["reason"]


@pytest.mark.parametrize("verb", ["atack", "attak", "attck"])
def test_a_common_slip_in_the_verb_is_read(war, verb):
    [clause] = reading(war, war.players[0], f"I {verb} Peru from Brazil with 3")["clauses"]
    assert clause["understood"] == "I attack Peru from Brazil with 3 armies"
