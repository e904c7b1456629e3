"""Splits a long post into parts with balanced markup, without dropping text."""

from collections.abc import Sequence
from dataclasses import replace

from app.features.posts.dialects import Dialect
from app.features.posts.document import (
    Block,
    Bold,
    Grid,
    Heading,
    Items,
    Link,
    Paragraph,
    Post,
    SmallPrint,
)

_GAP = "\n\n"


def parts(post: Post, dialect: Dialect, limit: int | None = None) -> list[str]:
    """Split between sections, and within a section only if it is too long by itself."""
    limit = limit or dialect.limit
    done = [dialect.render(Post(post.title, []))]
    for section in _sections(post.blocks):
        whole = dialect.render(Post("", section))
        pieces = [whole]
        if dialect.size(whole) > limit:
            pieces = [piece for block in section for piece in _pieces(block, dialect, limit)]
        for piece in filter(None, pieces):
            joined = done[-1] + _GAP + piece if done[-1] else piece
            if dialect.size(joined) <= limit:
                done[-1] = joined
            else:
                done.append(piece)
    return [part for part in done if part]


def _sections(blocks: Sequence[Block]) -> list[list[Block]]:
    sections: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, Heading | SmallPrint):
            sections.append([])
        sections[-1].append(block)
    return sections


def _pieces(block: Block, dialect: Dialect, limit: int) -> list[str]:
    text = dialect.block(block)
    halves = _halves(block) if dialect.size(text) > limit else None
    if halves is None:
        return [text]
    return [piece for half in halves for piece in _pieces(half, dialect, limit)]


def _halves(block: Block) -> Sequence[Block] | None:
    match block:
        case Items(lines) if len(lines) > 1:
            return Items(lines[: len(lines) // 2]), Items(lines[len(lines) // 2 :])
        case SmallPrint(facts) if len(facts) > 1:
            return SmallPrint(facts[: len(facts) // 2]), SmallPrint(facts[len(facts) // 2 :])
        case SmallPrint([text]):
            return [Paragraph([text])]
        case Grid(_, rows) if len(rows) > 1:
            middle = len(rows) // 2
            return replace(block, rows=rows[:middle]), replace(block, rows=rows[middle:])
        case Grid(headings, rows):
            return [Items([" · ".join(row) for row in (headings, *rows)])]
        case Paragraph(spans) if len(spans) > 1:
            return Paragraph(spans[: len(spans) // 2]), Paragraph(spans[len(spans) // 2 :])
        case Paragraph([Link()]):
            return None
        case Items([text]) | Heading(text) | Paragraph([str(text) | Bold(text)]) if len(text) > 1:
            space = text.rfind(" ", len(text) // 4 + 1, len(text) // 2 + 1)
            cut = space if space > 0 else len(text) // 2
            return Paragraph([text[:cut]]), Paragraph([text[cut:].lstrip()])
    return None
