"""A child process that turns SVG into PNG."""

import io
import sys

from PIL import Image

from app.kit.drawing import to_png
from app.server.subprocesses import lower_priority

# NodeBB shrinks an image of over 2,000 pixels, and phpBB accepts at most 256 KiB.
_WIDE, _UPRIGHT = 1600, 800
_COLOURS = 192


def render_png(svg: str) -> bytes:
    is_upright = 'class="upright"' in svg.partition(">")[0]
    drawn = Image.open(io.BytesIO(to_png(svg, _UPRIGHT if is_upright else _WIDE)))
    small = io.BytesIO()
    drawn.quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(small, "PNG")
    return small.getvalue()


if __name__ == "__main__":
    lower_priority()
    sys.stdout.buffer.write(render_png(sys.stdin.buffer.read().decode()))
