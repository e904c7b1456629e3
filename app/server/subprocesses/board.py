"""A child process that draws a board, since that holds the interpreter's lock for seconds."""

import json
import sys

from app.engine import Invalid, Json
from app.kit.drawing.own import draw_here
from app.server.subprocesses import lower_priority


def answer_for(board: Json) -> Json:
    try:
        return {"drawing": draw_here(board).model_dump(mode="json")}
    except Invalid as error:
        return {"fault": error.reason.to_data()}


if __name__ == "__main__":
    lower_priority()
    json.dump(answer_for(json.load(sys.stdin)), sys.stdout)
