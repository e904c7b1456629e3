"""A child process that draws a board, since that holds the interpreter's lock for seconds."""

import json
import os
import sys

from app.engine import Invalid, Json
from app.kit.drawing.own import draw_here


def answer_for(board: Json) -> Json:
    try:
        return {"drawing": draw_here(board).model_dump(mode="json")}
    except Invalid as error:
        return {"fault": error.reason.to_data()}


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    json.dump(answer_for(json.load(sys.stdin)), sys.stdout)
