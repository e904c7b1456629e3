"""The figures as one SVG, narrow enough for a phone."""

from textwrap import wrap

from app.engine import Speaker
from app.features.balance.figures import LOPSIDED, Balance, Share
from app.features.balance.labels import (
    decimal,
    length_title,
    notes,
    rate_text,
    span_text,
    widest_rate,
)
from app.i18n import msg
from app.kit.drawing.palette import INK, PAPER
from app.kit.drawing.svg import Svg, document, el, text

_WIDTH, _MARGIN = 400, 14
_BAR_START, _BAR_WIDTH = 58, 186
_SIZE, _LINE, _CHARS_A_LINE = 15, 21, 52
_BAR, _LOPSIDED_BAR = "#8fb0c9", "#e59a78"


class _Canvas:
    """SVG elements, added from the top down."""

    def __init__(self) -> None:
        self.parts: list[Svg] = []
        self.y = 0.0

    def write(self, words: str) -> None:
        for line in wrap(words, _CHARS_A_LINE, max_lines=3, placeholder="…"):
            self.y += _LINE
            self.parts.append(text(line, _MARGIN, self.y, _SIZE))

    def heading(self, words: str) -> None:
        self.y += _LINE + 14
        self.parts.append(text(words, _MARGIN, self.y, _SIZE + 2, font_weight=600))

    def bar(self, label: str, part: float, figure: str, colour: str = _BAR) -> None:
        if len(label) > 5:
            self.write(label)
        self.y += _LINE
        self.parts += [
            text(label if len(label) <= 5 else "", _MARGIN, self.y, _SIZE),
            el("rect", x=_BAR_START, y=self.y - 7, width=_BAR_WIDTH * part, height=14, fill=colour),
            text(figure, _WIDTH - _MARGIN, self.y, _SIZE, text_anchor="end"),
        ]

    def share(self, share: Share, even: float, scale: float, language: str) -> None:
        figure = f"{rate_text(share)}  {decimal(share.times, language)}×"
        self.bar(
            share.label,
            share.rate / scale,
            figure,
            _LOPSIDED_BAR if share.times > LOPSIDED else _BAR,
        )
        low, high, fair = (
            _BAR_START + _BAR_WIDTH * x / scale for x in (share.low, share.high, even)
        )
        whisker = f"M{low:.1f} {self.y - 4}v8m0-4H{high:.1f}m0-4v8"
        self.parts += [
            el("path", d=whisker, stroke=INK, stroke_width=1.3, fill="none"),
            el("path", d=f"M{fair:.1f} {self.y - 10}v{_LINE}", stroke=INK, stroke_dasharray="2 2"),
        ]


def chart(balance: Balance, speaker: Speaker) -> Svg:
    canvas, scale = _Canvas(), widest_rate(balance)
    for note in notes(balance):
        canvas.write(speaker.say(note))
    for group in balance.groups:
        canvas.heading(group.title)
        for share in group.shares:
            canvas.share(share, balance.even, scale, speaker.language)
    canvas.heading(speaker.say(length_title(balance, speaker.language)))
    tallest = max(games for _, _, games in balance.length.bars)
    for first, last, games in balance.length.bars:
        canvas.bar(span_text(first, last), games / tallest, str(games))
    height = canvas.y + _LINE
    return document(
        _WIDTH,
        height,
        el("rect", width=_WIDTH, height=height, rx=8, fill=PAPER),
        el("g", *canvas.parts, fill=INK),
        class_="balance",
        role="group",
        aria_label=speaker.say(msg("Balance")),
    )
