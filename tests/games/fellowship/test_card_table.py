"""The card table: what its cards offer, and what a turn costs in taps."""

import html
import json
import re

from playwright.sync_api import expect

from app.engine.cards import with_signs
from app.games.fellowship.presenter.signs import SIGNS
from app.resources import STATIC
from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import catch_up, fill, settled, tap


def table_of(table, who):
    return who.page(table.path).partition('id="card-table"')[2].partition("<dialog")[0]


def face_of(table, who, name):
    faces = re.findall(r"<template>(.*?)</template>", table_of(table, who), re.DOTALL)
    return next(face for face in faces if f'class="name">{name}<' in face)


def buttons(face):
    """The orders that are in sight when the card opens, by label."""
    found = re.findall(r"data-card='([^']*)'[^>]*>([^<]*)", face.partition("<details")[0])
    return {html.unescape(label): json.loads(data) for data, label in found}


def press(table, who, name, label):
    wish = buttons(face_of(table, who, name))[label]
    values = {key: value for key, value in wish["values"].items() if value is not None}
    played = who.post(f"{table.path}/actions", orders=[{"verb": wish["verb"], **values}])
    assert not played.json()["refused"]


def at_site(new_table, site, members, hand=()):
    table = new_table("fellowship")
    table.arrange(
        step="site",
        companies={"ring": {"site": site, "members": members}},
        seats={"Ana": {"hand": list(hand)}},
    )
    return table, table.players[0]


def test_a_card_offers_just_what_it_can_do_now(new_table):
    table, ana = at_site(new_table, "bree", ["archer", "gardener"], ["wyrm-gem", "river-folk"])
    assert not buttons(face_of(table, ana, "Wyrm gem"))
    assert "Dragon" in face_of(table, ana, "Wyrm gem").partition('class="why"')[2]
    archer = face_of(table, ana, "Archer")
    assert set(buttons(archer)) == {"Make a corruption check", "Add a modifier"}
    assert ">Tap<" in archer.partition("<details")[2]
    assert ">Untap<" not in archer
    rival = table.players[1]
    assert ">Tap<" not in face_of(table, rival, "Gardener")
    assert "Wyrm gem" not in rival.page(table.path)
    assert "data-card" not in table_of(table, table.moderator)


def test_the_defenders_plan_is_changed_on_the_fighters_cards(new_table):
    table, ana = at_site(
        new_table, "ettenmoors", ["archer", "pathfinder", "gardener", "stonecutter"]
    )
    ana.post(f"{table.path}/actions", text="enter ring")
    press(table, ana, "Archer", "Stay untapped (−3)")
    press(table, ana, "Gardener", "Support Archer (+1)")
    archer = face_of(table, ana, "Archer")
    assert re.search(r"faces a strike with .* − 3 \(.*\) \+ 1 \(", archer)
    assert "Supports Archer" in face_of(table, ana, "Gardener")
    press(table, ana, "Archer", "Face a strike")
    assert "− 3" not in face_of(table, ana, "Archer")
    assert "Supports Archer" in face_of(table, ana, "Gardener")


def test_the_suggested_pile_leaves_out_creatures_that_cannot_be_keyed(new_table):
    table = new_table("fellowship")
    table.arrange(decks={"minion": ["night-beast-a"] * 3 + ["wild-dogs-a"] * 7})
    ana, _, carla = table.players
    ana.post(f"{table.path}/actions", text="show rhudaur")
    wish = buttons(table_of(table, carla).partition('class="at-hand"')[2])["Place the best"]
    assert wish["values"] == {"cards": ["wild-dogs-a"] * 7}


def test_the_councils_sums_are_shown(new_table):
    table = new_table("fellowship", base_rules=False)
    points = {"Ana": {"item": 12, "ally": 2, "kill": 1}, "Bruno": {"item": 1}}
    table.arrange(step="council", seats={name: {"points": n} for name, n in points.items()})
    shown = table_of(table, table.moderator)
    assert re.findall("<tr><th scope=.row.>.*?<td>(.*?)<", shown) == [
        "12 → 5",
        "2 ×2 = 4",
        "1",
        "10",
    ]


def test_the_top_bar_counts_as_the_council_would(new_table):
    table = new_table("fellowship", base_rules=False)
    points = {"Ana": {"item": 12, "ally": 2, "kill": 1}, "Bruno": {"item": 1, "kill": 4}}
    table.arrange(seats={name: {"points": n} for name, n in points.items()})
    ana = table.players[0]
    assert "now</th><td>10</td><td>2</td>" in table_of(table, ana)
    assert "You 10 · rival 2" in ana.page(table.path)


def test_a_card_names_its_race(new_table):
    table, ana = at_site(new_table, "bree", ["stonecutter"], ["wild-dogs-a"])
    assert "Character · Dwarf" in face_of(table, ana, "Stonecutter")
    assert "Creature · Wolves" in face_of(table, ana, "Wild dogs A")


def test_only_known_codes_become_signs_and_each_is_drawn():
    assert with_signs("<b>{w}{x}{DH}", SIGNS) == ["<b>", SIGNS["{w}"], "{x}", SIGNS["{DH}"]]
    drawn = re.findall(r'<symbol id="([\w-]+)"', (STATIC / "signs.svg").read_text())
    assert sorted(drawn) == sorted(sign.symbol for sign in SIGNS.values())


def test_other_games_do_not_load_the_card_table(war):
    assert "card_table" not in war.players[0].page(war.path)


def test_back_closes_a_card_and_the_path_shows_before_the_move_is_given(new_table, open_page):
    table = new_table("fellowship")
    table.arrange(active="Bruno")
    page = open_page("/rules", table.players[1], PHONE)
    page.goto(table.path)
    for opener, dialog in ((".areas .tile", "#card-shown"), ("#menu-button", "#menu")):
        page.locator(opener).first.click()
        expect(page.locator(dialog)).to_be_visible()
        page.go_back()
        expect(page.locator(dialog)).to_be_hidden()
        expect(page.locator("#card-table")).to_be_visible()
    expect(page.locator('.offered > [data-verb="move"]')).to_have_count(1)
    expect(page.locator('.offered details:not([open]) [data-verb="roll"]')).to_have_count(1)

    page.locator(".area header button", has_text="Move").first.click()
    tap(page, "cardolan")
    fill(page, site="barrow-downs")
    expect(page.locator(".forecast")).to_contain_text("Site path")
    regions = page.inner_text(".forecast").count("→") + 1
    assert regions > 2
    expect(page.locator("#board .sketch")).to_have_count(regions - 1)

    page.locator("#menu-button").click()
    page.keyboard.press("Escape")
    page.evaluate("history.back()")
    expect(page).to_have_url(re.compile("/rules$"))


COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => { window.taps += 1 }, true)"


class Phones:
    """The players' pages. A hand-over is counted whenever another player has to act."""

    def __init__(self, table, open_page):
        self.pages = [open_page(table.path, who, PHONE) for who in table.players]
        self.page, self.hand_overs = self.pages[0], 0
        for page in self.pages:
            page.evaluate(COUNT_TAPS)

    def hand_to(self, seat):
        self.page, self.hand_overs = self.pages[seat], self.hand_overs + 1
        catch_up(self.page)
        # Just after a turn of the phase, a tap only opens its order for review.
        expect(self.page.locator("[name=ready]")).to_be_enabled()

    def press(self, selector, text=None):
        self.page.locator(selector, has_text=text).first.click()
        settled(self.page)

    def play(self, card, label):
        # The main button wakes once an order can no longer be a slip of the finger.
        expect(self.page.locator("[name=ready]")).to_be_enabled()
        self.press(".at-hand .tile.urged", card)
        self.press("#card-shown button", label)

    def finish(self, then):
        self.press("#action-bar [name=ready]")
        expect(self.page.locator("#phase")).to_contain_text(then)

    def taps(self):
        return sum(page.evaluate("window.taps") for page in self.pages)


def test_a_plain_turn_takes_at_most_30_taps_and_3_hand_overs(new_table, open_page):
    """The Hero's, which is the longest: one move, one creature and one item."""
    table = new_table("fellowship")
    table.arrange(
        seats={"Ana": {"hand": ["lantern"], "deck": ["lantern"] * 20}, "Carla": {"hand": []}},
        decks={"minion": ["wild-dogs-a"] * 30},
    )
    phones = Phones(table, open_page)
    hero = phones.page
    phones.press(".area header button", "Move")
    tap(hero, "rhudaur")
    phones.press("#composer [value=cameth-brin]")
    expect(hero.locator(".forecast")).to_contain_text("Site path: Rhudaur.")
    phones.press("#confirm")
    phones.finish("Hazard piles")

    phones.hand_to(2)
    phones.press(".at-hand header button", "Place the best")
    expect(phones.page.locator(".prompt")).to_contain_text("discard or draw")
    phones.finish("Hazards")
    phones.play("Wild dogs A", "Attack with it")
    phones.finish("Handed-on")

    phones.hand_to(1)
    phones.finish("Defence")

    phones.hand_to(0)
    expect(hero.locator(".area.urgent")).to_contain_text("% safe")
    assert_usable(hero)
    phones.finish("Site phase")
    expect(hero.locator(".latest-rolls .die").first).to_be_visible()
    phones.play("Lantern", "Play on")
    expect(hero.locator(".areas .tile.borne", has_text="Lantern")).to_be_visible()
    phones.finish("Organization")
    assert phones.taps() <= 30
    assert phones.hand_overs <= 3
