"""Reads the files of sentences, and names what the recogniser finds as their keys do."""

import tomllib
from pathlib import Path

from app.features.forum.requests.kinds import Setting
from app.features.forum.requests.recognition import recognise

THINGS = ["Brazil", "Brasil", "Brasile", "Peru", "Artillery", "Artilharia"]


def sentences(name):
    data = tomllib.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))
    return [(code, key, text) for code in data for key in data[code] for text in data[code][key]]


def found(text, *, private=True, is_order=False, **state):
    players, ignored = ["Ana", "Bruno", "Carla"], ["Warbot", "Ana"]
    setting = Setting(
        private, players, ignored, {7: "The War"}, THINGS, lambda text: is_order, **state
    )
    return " + ".join(map(_key, recognise(text, setting).requests)) or "nothing"


def _key(request):
    parts = (request.kind, request.motion, not request.in_favour and "against", request.name)
    return " ".join(filter(None, parts)) + "?" * (not request.is_sure)
