"""What the page says that each card can do now, and the cards in posts."""

import json
import re
from typing import get_args

import pytest

from app.engine import Card, Panel, Speaker
from app.engine.cards import Emblem
from app.features.posts.document import Grid
from app.features.posts.reports import panel_blocks
from app.i18n import msg
from app.resources import STATIC
from tests.support.cards import A_SET, ODD_CARD, hand_of_four, trading_table

NAME = re.compile('class="name">(.*?)<')


def cards_on(table, who, title):
    """By name: the orders of a card's buttons, and its reason."""
    panel = who.page(table.path).partition(f"<h2>{title}")[2].partition("</section>")[0]
    return {
        NAME.findall(face)[0]: (
            [json.loads(data) for data in re.findall("data-card='(.*?)'", face)],
            "".join(re.findall('class="why">(.*?)<', face)),
        )
        for face in panel.split("<li>")[1:]
    }


def test_the_shop_follows_the_saved_orders(new_table):
    war = hand_of_four(new_table)
    ana = war.players[0]
    war.order(ana, "buy bunker")
    shop = cards_on(war, ana, "Cards for sale")
    buy = {"mode": "sealed", "verb": "buy", "values": {"card": "ambush"}, "review": False}
    assert shop["Ambush"] == ([buy], "")
    assert shop["Sabotage"] == ([], "Sabotage costs 3 War Points, and you have 2 left.")


def test_a_card_out_of_its_moment_says_when_and_gives_nothing_unasked(new_table):
    war = hand_of_four(new_table)
    ana = war.players[0]
    [standing], why = cards_on(war, ana, "Your hand")["Trenches"]
    assert (standing["verb"], standing["review"]) == ("if-attacked", True)
    assert "by Night" in why

    war.order(ana, "attack 2 brasil > colombia")
    war.time_out()
    hand = cards_on(war, ana, "Your hand")
    assert hand["Conscription"] == ([], "This order is given by Day.")
    assert hand["Trenches"][1] == "There is nothing to use it on now."
    assert hand["Artillery"][0][0]["verb"] == "use"


def test_cards_that_a_plan_trades_cannot_be_picked_again(new_table):
    table = trading_table(new_table, "day")
    ana = table.players[0]
    hand = cards_on(table, ana, "Your territory cards")
    assert hand[A_SET[0]][0][0]["sets"] == [["winterfell", "riverrun", "harrenhal"]]
    assert hand[ODD_CARD] == ([], "It is not part of a set.")
    table.order(ana, "trade best")
    buttons, _ = cards_on(table, ana, "Your territory cards")[A_SET[0]]
    assert "sealed" not in [each["mode"] for each in buttons]


@pytest.mark.parametrize("who", ["rival", "moderator", "visitor"])
def test_nobody_else_sees_a_hand(new_table, person, who):
    war = hand_of_four(new_table)
    reader = {"rival": war.players[1], "moderator": war.moderator, "visitor": person()}[who]
    page = reader.page(war.path)
    assert "Conscription" not in NAME.findall(page)
    assert ("data-card=" in page) == (who == "rival")


def test_a_post_gets_cards_as_a_table_without_empty_columns():
    cards = [
        Card("Pike", effect="Holds.", moment="At dawn", copies=2),
        Card("Bow", effect="Shoots.", status="spent", numbers=[(msg("Points"), 0)]),
    ]
    *_, grid = panel_blocks([Panel(msg("Cards"), cards=cards)], Speaker())
    rows = [["Pike ×2", "At dawn: Holds.", "–"], ["Bow (spent)", "Shoots.", "0"]]
    assert grid == Grid(["Card", "Effect", "Points"], rows)


def test_every_emblem_is_drawn():
    drawn = re.findall(r'<symbol id="(\w+)"', (STATIC / "emblems.svg").read_text())
    assert drawn == list(get_args(Emblem))
