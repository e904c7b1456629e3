"""A child process that turns a JSON list of SVG pictures into a GIF."""

import io
import json
import sys

from PIL import Image, ImageOps

from app.kit.drawing import to_png
from app.kit.drawing.palette import PAPER
from app.server.subprocesses import lower_priority

_WIDE, _UPRIGHT = 1000, 560
_FRAME_MS, _LAST_FRAME_MS = 700, 3500


def animate(pictures: list[str]) -> bytes:
    width = _UPRIGHT if 'class="upright"' in pictures[0].partition(">")[0] else _WIDE
    drawn = [Image.open(io.BytesIO(to_png(svg, width))).convert("RGB") for svg in pictures]
    size = (width, max(each.height for each in drawn))
    drawn = [ImageOps.pad(each, size, color=PAPER, centering=(0, 0)) for each in drawn]
    palette = _palette([drawn[0], drawn[len(drawn) // 2], drawn[-1]])
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in drawn)
    made, lengths = io.BytesIO(), [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(made, "GIF", save_all=True, append_images=rest, duration=lengths, loop=0)
    return made.getvalue()


def _palette(samples: list[Image.Image]) -> Image.Image:
    """Build one palette for all frames, so that nothing flickers and only changes are stored."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for place, sample in enumerate(samples):
        sheet.paste(sample, (0, place * height))
    return sheet.quantize(255, Image.Quantize.FASTOCTREE)


if __name__ == "__main__":
    lower_priority()
    sys.stdout.buffer.write(animate(json.load(sys.stdin.buffer)))
