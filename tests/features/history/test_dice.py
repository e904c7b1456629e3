import html
import re
import subprocess

from playwright.sync_api import expect

from app.engine.dice import dice_key
from app.referee.inputs import Close
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.steps import play
from tests.support.bot_games import finish
from tests.support.browsers import PHONE, assert_usable

PHRASES = ["it's $(echo no) \\n %s `x`!", "<b>pão</b> 🎲", "-n"]


def with_battle(new_table, person, **settings):
    """A game whose third phase had a battle."""
    table = new_table(players=0, start=False, seats=3, **settings)
    for name, phrase in zip(("Ana", "Bruno", "Carla"), PHRASES, strict=True):
        table.players.append(person(name))
        person(name).post(f"{table.path}/seats", phrase=phrase)
    lands = {"brasil": "Ana", "colombia": "Bruno", "japao": "Carla"}
    table.arrange(territories={id: {"owner": name, "armies": 4} for id, name in lands.items()})
    table.order(person("Ana"), "attack 3 brasil > colombia")
    table.time_out()
    return table


def test_a_key_is_shown_only_after_its_phase_and_openssl_agrees(site, new_table, person):
    table, reader = with_battle(new_table, person), person()
    with read_game(site, table.id) as game:
        secret = game.row.secret
    key = dice_key(bytes.fromhex(secret), 3).hex()
    before = reader.get(f"{table.path}/phases/3/dice").json()
    assert before["key"] is None and before["secret"] is None
    assert key not in reader.page(f"{table.path}/dice?phase=3")
    table.time_out()
    facts, page = (
        reader.get(f"{table.path}/phases/3/dice").json(),
        reader.page(f"{table.path}/dice"),
    )
    assert facts["key"] == key and secret not in page and "<b>pão" not in page
    script = html.unescape(re.search('id="script".*?>(.*?)</textarea>', page, re.S)[1])
    printed = subprocess.run(["bash"], input=script, capture_output=True, encoding="utf-8").stdout
    dice = [str(die["value"]) for die in facts["dice"]]
    assert dice and printed.split() == [before["commitment"], facts["salt"], *dice]


def test_typed_dice_are_shown_as_such(site, new_table, person):
    table = with_battle(new_table, person, dice="manual")
    with lock_game(site, table.id) as game:
        play(game, Close({}), [6] * 50)
    dice = person().get(f"{table.path}/phases/3/dice").json()["dice"]
    assert {(die["index"], die["value"]) for die in dice} == {(None, 6)}
    page = person().page(f"{table.path}/dice")
    assert "typed in these dice" in page and 'id="rolled"' not in page


def test_the_browser_checks_the_dice_and_notices_each_tampering(new_table, person, open_page):
    table = with_battle(new_table, person)
    table.time_out()
    finish(table)
    page = open_page(f"{table.path}/dice", width=PHONE)

    def failures(outcome):
        page.click("#check")
        expect(page.locator(f"[data-outcome={outcome}]")).to_be_visible()
        failed = page.locator("[data-check][data-agrees=false]")
        return failed.evaluate_all("all => all.map((each) => each.dataset.check)")

    assert failures("good") == []
    assert page.locator("[data-check]:visible").count() == 4
    assert_usable(page)
    change = (
        "(each) => { each.textContent = each.textContent.replace(/.$/u, (c) => c == 1 ? 2 : 1) }"
    )
    for selector, check in (
        ("#rolled li:last-child .die", "dice"),
        ("#commitment", "commitment"),
        ("[data-typed]", "salt"),
        ("#secret", "secret"),
    ):
        target = page.locator(selector).first
        honest = target.text_content()
        target.evaluate(change)
        assert failures("bad") == [check]
        target.evaluate("(each, text) => { each.textContent = text }", honest)
    page.locator("#key").evaluate(change)
    assert {"commitment", "secret"} <= set(failures("bad"))
    page.evaluate("delete Crypto.prototype.subtle")
    assert failures("unable") == []
