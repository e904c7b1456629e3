from app.engine import Speaker
from app.kit.drawing.making.geometry import from_rings
from app.kit.map_files import Choices
from app.kit.map_files.convert import convert
from tests.support.map_files import NAMES, NEAR

BORDERS = {name: {NAMES[n] for n in near} for name, near in zip(NAMES, NEAR, strict=True)}


class Converted:
    def __init__(self, data, **choices):
        self.result = convert(
            data if isinstance(data, bytes) else data.encode(), Choices(**choices)
        )
        self.fault = self.result.fault and Speaker().say(self.result.fault)
        self.repairs = " ".join(map(Speaker().say, self.result.repairs))
        self.board = self.result.board
        self.lands = {each["name"]: each for each in self.board.get("territories", ())}
        names = {each["id"]: name for name, each in self.lands.items()}
        self.borders = {n: {names[b] for b in each["borders"]} for n, each in self.lands.items()}
        self.bonuses = {each["name"]: each["bonus"] for each in self.board.get("regions", ())}

    def shape(self, name):
        return from_rings(self.lands[name]["shape"])
