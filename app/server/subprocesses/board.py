"""A child process that draws a board, which takes seconds."""

import json
import sys

from app.engine import Invalid
from app.kit.drawing.own import draw_here
from app.server.subprocesses import lower_priority

if __name__ == "__main__":
    lower_priority()
    try:
        output = {"drawing": draw_here(json.load(sys.stdin)).model_dump(mode="json")}
    except Invalid as error:
        output = {"fault": error.reason.to_data()}
    json.dump(output, sys.stdout)
