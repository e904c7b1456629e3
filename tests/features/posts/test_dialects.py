"""Exports, read back by parsers that we did not write."""

import random
import re
from html.parser import HTMLParser

import bbcode
import pytest
from markdown_it import MarkdownIt

from app.features.forum.adapters import DIALECTS
from app.features.posts.dialects import BBCode, Markdown
from app.features.posts.document import Bold, Grid, Heading, Items, Link, Paragraph, Picture, Post
from app.features.posts.splitter import parts

COMMON = {"b", "u", "url", "img", "list", "code"}
TABLES = {"table", "tr", "td"}
DEFAULT_TAGS = {
    "bbcode": COMMON | {"*"},
    "phpbb": COMMON | {"*", "size"},
    "mybb": COMMON | {"*", "size"},
    "xenforo": COMMON | TABLES | {"*", "size"},
    "smf": COMMON | TABLES | {"li", "size", "member"},
}
HOSTILE = [
    "[url=http://evil.test]x[/url]", "[/code][b]x", "[/td][/list]", "<b>x</b> &amp;", "@everyone",
    "<@123>", "**x** _y_ ~~z~~ ||s||", "![a](http://evil.test)", "a | b", "```", "# x", "> x",
    "- x", "+ x", "12. x", "1) x", "---", "===", "x\n\n    y", "\\*x\\", "www.evil.test", ":smile:",
    "Zé 🎲",
]  # fmt: skip
MARKED_UP = [name for name in DIALECTS if name != "text"]


class Html(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def read(name, text):
    """The tags and the visible words that the forum would find."""
    dialect = DIALECTS[name]
    if isinstance(dialect, Markdown):
        found = Html(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))
        return found.tags, words(found.text)
    parser, tags, depth, visible = bbcode.Parser(), [], [], ""
    for tag in ("size", "img", "table", "tr", "td", "li"):
        parser.add_simple_formatter(tag, "%(value)s")
    for kind, tag, _, raw in parser.tokenize(text):
        if kind == parser.TOKEN_TAG_START:
            tags.append(tag)
            depth += [tag] * (tag != "*")
        elif kind == parser.TOKEN_TAG_END:
            assert depth.pop() == tag
        visible += raw if kind == parser.TOKEN_DATA else " " * (tag in ("td", None))
    assert not depth
    return tags, words(visible)


def words(text):
    return " ".join(re.sub("[\u200b\u2060]", "", text).split())


def post_with(text):
    blocks = [
        Heading(text),
        Paragraph([text]),
        Paragraph([Bold(f"a {text} a"), " ", Link(text, "http://testserver/games/1")]),
        Items([text, text]),
        Grid([text, "b"], [[text, "1"]]),
        Picture("http://testserver/map.png?phase=1&key=a_b", "Map"),
    ]
    return Post(text, blocks)


@pytest.mark.parametrize("name", MARKED_UP)
def test_users_text_stays_text(name):
    harmless, _ = read(name, DIALECTS[name].render(post_with("plain")))
    for text in HOSTILE:
        tags, visible = read(name, DIALECTS[name].render(post_with(text)))
        assert tags == harmless, text
        assert visible.count(words(text)) >= 9, text


@pytest.mark.parametrize("name", MARKED_UP)
def test_text_makes_no_mention_emoji_or_link(name):
    text = "@everyone <@123> :smile: http://evil.test www.evil.test"
    marked = DIALECTS[name].render(Post(text, [Items([text])]))
    assert not re.search(r"@\w|:smile|://|evil\.t", marked)


def test_smf_gets_no_character_that_it_would_replace():
    names = ["Dr.Who", "@Ana #1", "8)", "[b]a:b", "so\u00adft\u200bly\u2060so", "/me wins"]
    marked = DIALECTS["smf"].render(Post("", [Paragraph([name]) for name in names]))
    assert not re.search(r"[\u00ad\u200b]|\w\u2060\w|/me |r\.W", marked)
    assert words(marked) == "Dr.Who @Ana #1 8) [b]a:b softlyso /me wins"


@pytest.mark.parametrize("name", MARKED_UP)
def test_a_real_report_uses_only_default_tags(war, name):
    war.order(war.players[0], "attack 4 brasil > colombia")
    war.time_out()
    war.time_out()
    for phase in (1, 3, 4):
        text = war.moderator.get(f"{war.path}/export", format=name, phase=phase).text
        tags, visible = read(name, text)
        assert "Standings" in visible
        if isinstance(DIALECTS[name], BBCode):
            assert set(tags) <= DEFAULT_TAGS[name]
        else:
            assert ("table" in tags) == (name in ("markdown", "discourse", "nodebb"))


@pytest.mark.parametrize("name", MARKED_UP)
@pytest.mark.parametrize("seed", range(4))
def test_a_long_post_is_split_with_balanced_markup_and_nothing_cut(name, seed):
    rng, numbers = random.Random(seed), iter(range(10**6))

    def sentence(longest):
        return " ".join(f"w{next(numbers)}🎲" for _ in range(rng.randint(1, longest)))

    blocks = []
    for _ in range(8):
        blocks += [
            Heading(sentence(3)),
            Paragraph([sentence(120), " ", Bold(sentence(4))]),
            Items([sentence(70) for _ in range(rng.randint(1, 5))]),
            Grid(["a", "b"], [[sentence(2), sentence(2)] for _ in range(rng.randint(1, 30))]),
        ]
    limit, total = rng.choice([300, 2000]), next(numbers)
    split = parts(Post("Title", blocks), DIALECTS[name], limit)
    assert all(DIALECTS[name].size(part) <= limit for part in split)
    visible = " ".join(read(name, part)[1] for part in split)
    assert list(map(int, re.findall(r"w(\d+)🎲", visible))) == list(range(total))


def test_a_post_is_split_between_sections_where_it_can_be():
    blocks = [block for n in range(5) for block in (Heading(f"S{n}"), Items(["x" * 300] * 3))]
    split = parts(Post("", blocks), DIALECTS["discord"])
    assert [part.partition("\n")[0] for part in split] == ["### S0", "### S2", "### S4"]
