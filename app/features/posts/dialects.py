"""Renders a post as BBCode, Markdown, HTML or text. A forum's adapter configures one of them."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.features.posts import document
from app.server.escaping import ZWSP, for_bbcode, for_markdown, one_line

_WIDEST_COLUMNS = 100
_HANDLE = re.compile(r"[^\W_]+(?:[-._][^\W_]+)*")


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """Plain text. Subclasses add markup, using only tags that forums enable by default."""

    name: str
    limit: int
    """The forum's default limit on the size of a post."""
    shortest_post: int = 1
    shortest_message: int = 1
    """The least that the forum lets a member write, in the thread and in private."""
    escape: Callable[[str], str] = one_line
    has_tables: bool = False
    counts_bytes: bool = False
    bold: str = "{}"
    paragraph: str = "{}"
    small: str = "{}"
    """Wraps the small print: small type, or a spoiler."""
    mention_form: str | None = None
    """A mention, from `{id}`, the escaped `{name}`, or the `{handle}` that follows an @."""

    def size(self, text: str) -> int:
        """Forums written in JavaScript count an emoji as two."""
        return len(text.encode()) if self.counts_bytes else len(text.encode("utf-16-le")) // 2

    def render(self, post: document.Post) -> str:
        title = [self.title(self.escape(post.title))] if post.title else []
        return "\n\n".join([*title, *filter(None, map(self.block, post.blocks))])

    def with_reference(self, text: str, reference: str, *, has_small_print: bool) -> str:
        """Put the reference in the small print that ends the text, or on a small line after it."""
        start, end = self.small.split("{}")
        if has_small_print and text.rpartition("\n\n")[2].startswith(start) and text.endswith(end):
            return f"{text.removesuffix(end)} · {reference}{end}"
        return f"{text}\n\n{self.small.format(reference)}"

    def block(self, block: document.Block) -> str:
        match block:
            case document.Heading(text):
                return self.heading(self.escape(text))
            case document.Paragraph(spans):
                return self.paragraph.format("".join(map(self._span, spans)))
            case document.Items(lines):
                return self.items([self.escape(line) for line in lines]) if lines else ""
            case document.Picture(url, text):
                return self.picture(url, self.escape(text))
            case document.SmallPrint(facts):
                return self.small.format(self.escape(" · ".join(facts))) if facts else ""
            case document.Grid():
                return self._grid(block)

    def _span(self, span: document.Span) -> str:
        if isinstance(span, document.Link):
            return self.link(span.url, self.escape(span.text))
        if isinstance(span, document.Bold):
            return self.bold.format(self.escape(span.text.strip()))
        if isinstance(span, document.Mention):
            return self._mention(span)
        return self.escape(span)

    def _mention(self, who: document.Mention) -> str:
        """A name that could be read as markup, or as another member's, is only shown in bold."""
        form, handle = self.mention_form, who.name.replace(" ", "-")
        is_safe = "{handle}" not in (form or "") or _HANDLE.fullmatch(handle)
        if form and is_safe and who.user_id.isdecimal():
            return form.format(id=who.user_id, name=self.escape(who.name), handle=handle)
        return self._span(document.Bold(who.name))

    def _grid(self, grid: document.Grid) -> str:
        rows = [grid.headings, *grid.rows]
        if self.has_tables:
            return self.table([[self.escape(cell) for cell in row] for row in rows])
        lines = _aligned(rows)
        if max(map(len, lines)) <= _WIDEST_COLUMNS:
            return self.code(lines)
        # Sentences do not fit in columns.
        return self.block(document.Items([_as_sentence(grid.headings, row) for row in grid.rows]))

    def title(self, text: str) -> str:
        return f"{text}\n{'=' * min(len(text), 60)}"

    def heading(self, text: str) -> str:
        return f"{text}\n{'-' * min(len(text), 60)}"

    def link(self, url: str, text: str) -> str:
        return f"{text}: {url}"

    def picture(self, url: str, text: str) -> str:
        return self.link(url, text)

    def items(self, lines: Sequence[str]) -> str:
        return "\n".join(f"- {line}" for line in lines)

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        return self.code(_aligned(rows))

    def code(self, lines: Sequence[str]) -> str:
        """Unlike the other methods, this one receives unescaped text."""
        return "\n".join(lines)


@dataclass(frozen=True, kw_only=True)
class BBCode(Dialect):
    escape: Callable[[str], str] = for_bbcode
    large: str | None = None
    """The `[size]` of a title. Its unit differs between forums."""
    bold: str = "[b]{}[/b]"
    bullet: str = "[*]{}"
    cell: str = "[td]{}[/td]"

    def title(self, text: str) -> str:
        return f"[size={self.large}][b]{text}[/b][/size]" if self.large else f"[b]{text}[/b]"

    def heading(self, text: str) -> str:
        return f"[b][u]{text}[/u][/b]"

    def link(self, url: str, text: str) -> str:
        return f"[url={url}]{text}[/url]"

    def picture(self, url: str, text: str) -> str:
        return f"[img]{url}[/img]"

    def items(self, lines: Sequence[str]) -> str:
        return "\n".join(["[list]", *map(self.bullet.format, lines), "[/list]"])

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        cells = [[self.bold.format(cell) for cell in rows[0]], *rows[1:]]
        lines = ("[tr]" + "".join(map(self.cell.format, row)) + "[/tr]" for row in cells)
        return "\n".join(["[table]", *lines, "[/table]"])

    def code(self, lines: Sequence[str]) -> str:
        return "\n".join(["[code]", *(line.replace("[", f"[{ZWSP}") for line in lines), "[/code]"])


@dataclass(frozen=True, kw_only=True)
class Markdown(Dialect):
    escape: Callable[[str], str] = for_markdown
    bold: str = "**{}**"
    has_images: bool = True
    """If false, a picture is a bare URL, which the forum expands."""

    def title(self, text: str) -> str:
        return f"## {text}"

    def heading(self, text: str) -> str:
        return f"### {text}"

    def link(self, url: str, text: str) -> str:
        return f"[{text}]({url})"

    def picture(self, url: str, text: str) -> str:
        return f"![{text}]({url})" if self.has_images else url

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        ruled = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
        return "\n".join(f"| {' | '.join(row)} |" for row in ruled)

    def code(self, lines: Sequence[str]) -> str:
        # Some forums end a block at any three backticks, and notify mentions inside one.
        safe = (line.replace("`", f"`{ZWSP}").replace("@", f"@{ZWSP}") for line in lines)
        return "\n".join(["```", *(line.replace("[", f"[{ZWSP}") for line in safe), "```"])


@dataclass(frozen=True, kw_only=True)
class Html(Dialect):
    """For the preview and the feed."""

    escape: Callable[[str], str] = lambda text: html.escape(one_line(text))
    bold: str = "<b>{}</b>"
    paragraph: str = "<p>{}</p>"
    small: str = "<p><small>{}</small></p>"

    def title(self, text: str) -> str:
        return f"<h2>{text}</h2>"

    def heading(self, text: str) -> str:
        return f"<h3>{text}</h3>"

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
