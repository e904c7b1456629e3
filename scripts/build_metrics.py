"""Tabulate the fonts' letter widths, so that the server measures text without an image library."""

import json

from PIL import ImageFont

from app.kit.drawing.text import ADVANCES, BOLD_FONT, REGULAR_FONT, UNITS_PER_EM

# Every block in which the fonts have anything. A character that is not in the table is not drawn.
BLOCKS = (range(0x20, 0x500), range(0x1D00, 0x2F00), range(0xA700, 0xAC00), range(0xFB00, 0xFB10))


def main() -> None:
    fonts = [
        ImageFont.truetype(path, UNITS_PER_EM, layout_engine=ImageFont.Layout.BASIC)
        for path in (REGULAR_FONT, BOLD_FONT)
    ]
    missing = bytes(fonts[0].getmask("\uffff"))
    table = {
        letter: [round(font.getlength(letter)) for font in fonts]
        for letter in (chr(code) for block in BLOCKS for code in block)
        if letter.isprintable() and bytes(fonts[0].getmask(letter)) != missing
    }
    ADVANCES.write_text(json.dumps(table, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
