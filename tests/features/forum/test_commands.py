"""Parsing the orders in a post."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.features.forum.commands import Ask, parse_ask
from app.features.forum.incoming.page_parser import posts_in
from app.features.forum.markup import from_bbcode, from_html, from_markdown
from app.games.forum_war.actions import ACTIONS

A, B = "attack 1 Peru > Chile", "buy trenches"
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


@pytest.mark.parametrize(
    ("plain", "text"),
    [
        (from_bbcode, f"My order[s]!\r\n\r\nORDERS :\r\n{A}\r\n\r\n\r\n{B}\r\n\r\nSee you"),
        (from_bbcode, f"Orders:\n{A}\n{B}\n\nSe der certo, ótimo\n\nIf only\n\nAll the best"),
        (from_bbcode, f"[b][color=red]My orders[/color][/b][list=1][*]{A}[*]{B}[/list]"),
        (from_bbcode, f"Orders for Day 3: {A}\n[s]leave[/s]\n{B}\n--\nattack at dawn, my motto"),
        (
            from_bbcode,
            f"[quote=a][quote]x[/quote]Orders: leave[/quote]Orders:[code]{A}\n{B}[/code]",
        ),
        (from_bbcode, f'[QUOTE="a]b, post: 1"]Orders: leave[/QUOTE]Or\u200bders：{A}\n{B}'),
        (from_markdown, f"### Orders\n```text\n{A}\n{B}\n```"),
        (from_markdown, f"> Orders:\n> leave\n\n**Orders:** ||{A}||\n~~leave~~\n`{B}`\n>>> leave"),
        (from_markdown, f"Orders:\n{A.replace('>', '&gt;')}\n{B}"),
        (from_html, f"<blockquote><p>Orders: leave</p></blockquote><p>Orders:<br>\n{A}<br>{B}</p>"),
        (from_html, f"<h2>Orders</h2><pre><code>{A}\n{B}</code></pre><del>leave</del>"),
        (from_html, f'<p>Orders:</p><blockquote class="spoiler-body"><p>{A}</p>{B}</blockquote>'),
    ],
)
def test_orders_as_people_write_them(plain, text):
    assert parse_ask(plain(text), ACTIONS) == Ask([A, B], marked=True)


@pytest.mark.parametrize(
    "text",
    [
        A,
        "Orders are due tonight: hurry up",
        "Orders are due at 9",
        "Orders close in 2 hours",
        f"In order to win: {A}",
        "Orders?",
        "Ready?",
        "I am ready for anything",
        "Add me next time",
        f"[quote]Orders: {A}",
    ],
)
def test_chat_is_not_orders(text):
    assert parse_ask(from_bbcode(text), ACTIONS) is None


PIECES = [
    *[
        "Orders:",
        "Add",
        "Standing orders:",
        "ready",
        "none",
        "#12",
        ";",
        ":",
        "--",
        " ",
        "\n",
        "\n",
    ],
    *[
        "[quote]",
        "[/quote]",
        "[s]",
        "[b]",
        "[*]",
        "> ",
        "~~",
        "```",
        "\\",
        "\u200b",
        "\0",
        "\ud800",
    ],
    *[
        "<div class='post'>",
        "<p class=author>",
        "</div>",
        "<br>",
        "<![",
        "<!--",
        "&#",
        "&#99999999;",
    ],
    *["Ana", "by Ana » ", "Posts: 1", "From: ", A, B],
]
posts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join)


@seeded
@given(posts, st.booleans())
def test_any_post_can_be_read_and_stored(text, private):
    pasted = ["\n".join(post.lines) for post in posts_in(text, {"ana"})]
    for plain in (from_bbcode(text), from_markdown(text), from_html(text), *pasted):
        assert b"\0" not in plain.encode()
        ask = parse_ask(plain, ACTIONS, private=private) or Ask()
        assert all(piece in plain for line in ask.lines for piece in line.split(";"))


@seeded
@given(posts)
def test_nothing_inside_a_quote_changes_the_orders_after_it(text):
    own = f"Orders:\n{A}"
    balanced = text.replace("[quote]", "").replace("[/quote]", "")
    marked = "".join(f"> {line}\n" for line in text.splitlines())
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    for plain in (
        from_bbcode(f"[quote]{balanced}[/quote]{own}"),
        from_markdown(f"{marked}\n{own}"),
        from_html(f"<blockquote>{escaped}</blockquote><p>Orders:<br>{A}</p>"),
    ):
        assert parse_ask(plain, ACTIONS) == Ask([A], marked=True)
