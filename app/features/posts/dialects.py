"""Each forum's markup, with only the tags that it has by default."""

import html
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from app.features.posts.document import (
    Block,
    Bold,
    Grid,
    Heading,
    Items,
    Link,
    Paragraph,
    Picture,
    Post,
)
from app.server.escaping import ZWSP, for_bbcode, for_markdown, for_misago, one_line

_WIDEST_COLUMNS = 100


@dataclass(frozen=True, kw_only=True)
class Dialect(ABC):
    name: str
    limit: int
    """The forum's default for one post."""
    has_tables: bool = False
    counts_bytes: bool = False

    def size(self, text: str) -> int:
        """Forums written in JavaScript count an emoji as two."""
        return len(text.encode()) if self.counts_bytes else len(text.encode("utf-16-le")) // 2

    def render(self, post: Post) -> str:
        title = [self.title(self.escape(post.title))] if post.title else []
        return "\n\n".join([*title, *filter(None, map(self.block, post.blocks))])

    def block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return self.heading(self.escape(text))
            case Paragraph(spans):
                return self.paragraph("".join(map(self._span, spans)))
            case Items(lines):
                return self.items([self.escape(line) for line in lines]) if lines else ""
            case Picture(url, text):
                return self.picture(url, self.escape(text))
            case Grid():
                return self._grid(block)

    def _span(self, span: str | Bold | Link) -> str:
        if isinstance(span, Link):
            return self.link(span.url, self.escape(span.text))
        if isinstance(span, Bold):
            return self.bold(self.escape(span.text.strip()))
        return self.escape(span)

    def _grid(self, grid: Grid) -> str:
        rows = [grid.headings, *grid.rows]
        if self.has_tables:
            return self.table([[self.escape(cell) for cell in row] for row in rows])
        lines = _aligned(rows)
        if max(map(len, lines)) <= _WIDEST_COLUMNS:
            return self.code(lines)
        # Sentences do not fit in columns.
        return self.block(Items([_as_sentence(grid.headings, row) for row in grid.rows]))

    @abstractmethod
    def escape(self, text: str) -> str: ...

    def title(self, text: str) -> str:
        return f"{text}\n{'=' * min(len(text), 60)}"

    def heading(self, text: str) -> str:
        return f"{text}\n{'-' * min(len(text), 60)}"

    def paragraph(self, text: str) -> str:
        return text

    def bold(self, text: str) -> str:
        return text

    def link(self, url: str, text: str) -> str:
        return f"{text}: {url}"

    def picture(self, url: str, text: str) -> str:
        return self.link(url, text)

    def items(self, lines: Sequence[str]) -> str:
        return "\n".join(f"- {line}" for line in lines)

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        return self.code(_aligned(rows))

    def code(self, lines: Sequence[str]) -> str:
        """Unlike the others, it gets text that is not yet escaped."""
        return "\n".join(lines)


class PlainText(Dialect):
    def escape(self, text: str) -> str:
        return one_line(text)


@dataclass(frozen=True, kw_only=True)
class BBCode(Dialect):
    large: str | None = None
    """Each forum counts sizes in its own way."""
    bullet: str = "[*]{}"

    def escape(self, text: str) -> str:
        return for_bbcode(text)

    def title(self, text: str) -> str:
        return f"[size={self.large}][b]{text}[/b][/size]" if self.large else self.bold(text)

    def heading(self, text: str) -> str:
        return f"[b][u]{text}[/u][/b]"

    def bold(self, text: str) -> str:
        return f"[b]{text}[/b]"

    def link(self, url: str, text: str) -> str:
        return f"[url={url}]{text}[/url]"

    def picture(self, url: str, text: str) -> str:
        return f"[img]{url}[/img]"

    def items(self, lines: Sequence[str]) -> str:
        return "\n".join(["[list]", *map(self.bullet.format, lines), "[/list]"])

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        cells = [[self.bold(cell) for cell in rows[0]], *rows[1:]]
        lines = ("[tr]" + "".join(f"[td]{cell}[/td]" for cell in row) + "[/tr]" for row in cells)
        return "\n".join(["[table]", *lines, "[/table]"])

    def code(self, lines: Sequence[str]) -> str:
        return "\n".join(["[code]", *(line.replace("[", f"[{ZWSP}") for line in lines), "[/code]"])


@dataclass(frozen=True, kw_only=True)
class Markdown(Dialect):
    has_images: bool = True

    def escape(self, text: str) -> str:
        return for_markdown(text)

    def title(self, text: str) -> str:
        return f"## {text}"

    def heading(self, text: str) -> str:
        return f"### {text}"

    def bold(self, text: str) -> str:
        return f"**{text}**"

    def link(self, url: str, text: str) -> str:
        return f"[{text}]({url})"

    def picture(self, url: str, text: str) -> str:
        # Discord shows the image of a bare address.
        return f"![{text}]({url})" if self.has_images else url

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        ruled = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
        return "\n".join(f"| {' | '.join(row)} |" for row in ruled)

    def code(self, lines: Sequence[str]) -> str:
        # Discord ends a block at any three backticks, and notifies from inside one.
        safe = (line.replace("`", f"`{ZWSP}").replace("@", f"@{ZWSP}") for line in lines)
        return "\n".join(["```", *(line.replace("[", f"[{ZWSP}") for line in safe), "```"])


class MisagoMarkdown(Markdown):
    def escape(self, text: str) -> str:
        return for_misago(text)


class Html(Dialect):
    """For the preview and the feed."""

    def escape(self, text: str) -> str:
        return html.escape(one_line(text))

    def title(self, text: str) -> str:
        return f"<h2>{text}</h2>"

    def heading(self, text: str) -> str:
        return f"<h3>{text}</h3>"

    def paragraph(self, text: str) -> str:
        return f"<p>{text}</p>"

    def bold(self, text: str) -> str:
        return f"<b>{text}</b>"

    def link(self, url: str, text: str) -> str:
        return f'<a href="{html.escape(url)}">{text}</a>'

    def picture(self, url: str, text: str) -> str:
        return f'<p><img src="{html.escape(url)}" alt="{text}"></p>'

    def items(self, lines: Sequence[str]) -> str:
        return "<ul>" + "".join(f"<li>{line}</li>" for line in lines) + "</ul>"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        head = "".join(f"<th>{cell}</th>" for cell in rows[0])
        body = ("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows[1:])
        return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(body)}</tbody></table>"

    def code(self, lines: Sequence[str]) -> str:
        return "<pre>" + html.escape("\n".join(lines)) + "</pre>"


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=False)]
    return [
        "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=False)).rstrip()
        for row in cells
    ]


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(char) in "WF" for char in text)


def _as_sentence(headings: Sequence[str], row: Sequence[str]) -> str:
    pairs = zip(headings[1:], row[1:], strict=False)
    return " · ".join([row[0], *(f"{heading}: {cell}" for heading, cell in pairs if cell)])


DIALECTS: dict[str, Dialect] = {
    "bbcode": BBCode(name="BBCode", limit=20_000),
    "markdown": Markdown(name="Markdown", limit=32_000, has_tables=True),
    "text": PlainText(name="Text", limit=1_000_000),
    "phpbb": BBCode(name="phpBB", limit=60_000, large="150"),
    "xenforo": BBCode(name="XenForo", limit=10_000, large="6", has_tables=True),
    "mybb": BBCode(name="MyBB", limit=65_535, large="large", counts_bytes=True),
    "smf": BBCode(name="SMF", limit=20_000, large="14pt", has_tables=True, bullet="[li]{}[/li]"),
    "discourse": Markdown(name="Discourse", limit=32_000, has_tables=True),
    "nodebb": Markdown(name="NodeBB", limit=32_767, has_tables=True),
    "misago": MisagoMarkdown(name="Misago", limit=60_000),
    "discord": Markdown(name="Discord", limit=2_000, has_images=False),
}
