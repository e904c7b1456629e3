"""The limit on the work that one message may cause."""

UNITS = 50_000
"""A unit is one or two microseconds' work. Counting it, and not the time, gives every machine
the same answer."""


class Exhausted(Exception):
    pass


class Budget:
    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = UNITS

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise Exhausted
