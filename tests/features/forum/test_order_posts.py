"""Headings, repeated markers, emoji and HTML in a post with orders."""

import pytest

from app.features.forum.commands import Ask, parse_ask
from app.features.forum.markup import from_markdown
from app.games.forum_war.actions import ACTIONS
from tests.features.forum.test_adding import BUY, edit, send
from tests.features.forum.test_paste import confirm, pasted, preview  # noqa: F401

ATTACK, ATTACKED = "attack 1 Brasil > Colombia", "attack brasil colombia 1"


def parse(text):
    return parse_ask(from_markdown(text), ACTIONS)


def test_orders_headed_with_another_phase_are_not_saved(bridge):
    send(bridge, f"{BUY}\nready")
    for heading in [
        *["Orders for Day 2:", "Orders for Night 1", "Ordens do dia 6:", "Órdenes (turno 3):"],
        *["Day 2 orders:", "Ordini per la notte 1:", "Orders D2:", "Add for Day 2:", "Dia 2:"],
        *["Day 2\nOrders:", "Orders:\nDay 2:", "Standing orders for Night 2:"],
    ]:
        _, told = bridge.whisper("Ana", f"{heading}\n{ATTACK}")
        assert "the open phase is Day 1" in told and "I buy Trenches" in told, heading
        assert bridge.orders("Ana") == [BUY] and bridge.seat("Ana").ready, heading


def test_mending_the_heading_saves_the_orders(bridge):
    public, told = bridge.post("Ana", f"Orders for Day 2:\n{ATTACK}")
    assert public == "" and "“Orders for Day 2”" in told
    edit(bridge, bridge.last, f"Orders for Day 1:\n{ATTACK}")
    assert bridge.orders("Ana") == [ATTACKED]


def test_only_the_block_for_another_phase_is_left_out(bridge):
    standing = "Standing orders for Night 1:\nif attacking use artillery"
    text = f"Ordens da rodada 1\n{ATTACK}\nOrders for Day 2:\n{BUY}\n{standing}"
    _, told = bridge.post("Ana", text)
    assert bridge.orders("Ana") == [ATTACKED] and "“Orders for Day 2”" in told
    assert "Artillery" in told.partition("Standing orders")[2]


def test_a_pasted_post_for_another_phase_comes_unticked(pasted):  # noqa: F811
    [post] = preview(pasted, f"Ana Lucia:\nOrders for Day 2:\n{ATTACK}")["posts"]
    assert "the open phase is Day 1" in post["doubt"]


def test_pasted_private_messages_add_up(pasted):  # noqa: F811
    text = f"Ana Lucia:\n{ATTACK}\n\nAna Lucia:\n{BUY}"
    for _ in range(2):
        confirm(pasted, preview(pasted, text, private=True))
        assert pasted.orders("Ana") == [ATTACKED, BUY]


@pytest.mark.parametrize(
    ("second", "saved"),
    [("Orders:", ["attack brasil peru 2"]), ("Add:", [ATTACKED, "attack brasil peru 2"])],
)
def test_a_later_block_replaces_the_earlier_unless_it_adds(bridge, second, saved):
    bridge.post("Ana", f"Orders:\n{ATTACK}\n{second}\nattack 2 Brasil > Peru")
    assert bridge.orders("Ana") == saved


def test_an_empty_block_replaces_nothing(bridge):
    bridge.post("Ana", f"Orders:\n{ATTACK}\nready\nOrders:")
    assert bridge.orders("Ana") == [ATTACKED] and bridge.seat("Ana").ready


@pytest.mark.parametrize(
    "emoji",
    [":smile:", ":D", "<:sword:123>", "<a:war:9>", ":+1:t3:", ":crossed_swords::fire:", "xD", "<3"],
)
def test_emoji_do_not_matter_wherever_they_stand(emoji):
    text = f"{emoji} Orders: {emoji}\n{emoji} {ATTACK} {emoji}\nready {emoji}"
    assert parse(text) == Ask([ATTACK], ready=True, marked=True)
    assert parse(f"ready {emoji}") == Ask(ready=True)


def test_a_post_with_emoji_is_saved(bridge):
    text = "@Warbot :scroll: Orders :scroll::\nattack 1 :fire: Brasil > Colombia:smile:\nready :D"
    bridge.post("Ana", text)
    assert bridge.orders("Ana") == [ATTACKED] and bridge.seat("Ana").ready


def test_colons_and_quoted_text_are_not_taken_for_emoji():
    assert parse('Orders:say "hi :D :wave:" at 10:30:15').lines == [
        'say "hi :D :wave:" at 10:30:15'
    ]
    assert parse("Orders:Deploy:Brasil").lines == ["Deploy:Brasil"]


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("<blockquote>", "</blockquote>"),
        ('<BLOCKQUOTE cite="x"><blockquote>a</blockquote>', "</blockquote>"),
        ("<del>", "</del>"),
        ("<s>", "</s>"),
        ("<!--", "-->"),
        ("<!-- <del>", "-->"),
    ],
)
def test_html_that_quotes_strikes_out_or_hides_is_ignored(start, end):
    hidden = f"{start}\nOrders:\n{ATTACK}\n{end}"
    assert parse(hidden) is None and parse(f"{start}\nOrders:\n{ATTACK}") is None
    assert parse(f"<b>Orders:</b><br>{BUY}\n{hidden}") == Ask([BUY], marked=True)


def test_orders_hidden_in_html_get_no_question_either(bridge):
    for text in ("<blockquote>\nOrders:\n{}\n</blockquote>", "<!--\nOrders:\n{}\n-->"):
        assert bridge.post("Ana", text.format(ATTACK)) == ("", "")
    assert bridge.seat("Ana").orders is None
