"""The box for typed orders without JavaScript: its reading is the answer page."""

import hashlib
from collections import Counter
from dataclasses import dataclass

from app.engine import Action, Mode, Speaker
from app.features.game_page.reading import reading_of
from app.features.game_page.schemas import ClauseOut
from app.features.game_page.service import orders_in
from app.orders import action_from, phrase
from app.orders.budget import units_to_check
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import reading_inputs
from app.server.play.postponing import worked_out
from app.server.web import Fields


@dataclass(slots=True)
class Answer:
    mode: Mode
    text: str
    ok: bool
    clauses: list[tuple[ClauseOut, dict[str, str]]]
    """Each with the sentences that could replace it, and the whole text that each would give."""
    orders: list[Action]
    has_saved: bool
    removed: list[str]
    is_done: bool = False

    @property
    def digest(self) -> str:
        """Sent back with the form, as proof that this reading was shown."""
        shown = repr(([order.to_data() for order in self.orders], self.removed))
        return hashlib.sha256(shown.encode()).hexdigest()[:16]

    def may_apply(self, form: Fields) -> bool:
        """What is played at once, or removes a saved order, waits until it has been shown."""
        if not self.ok or "check" in form or "rewritten" in form:
            return False
        return not (self.mode is Mode.LIVE or self.removed) or form["seen"] == self.digest


def boxes_of(mode: Mode, form: Fields) -> dict[Mode, Fields]:
    """The text boxes of all modes are one form, so that Ready sends them. This splits it by mode.

    `mode` is the box whose button was pressed. A form that names no `box` is that box alone.
    """
    if "box" not in form:
        return {mode: form}
    boxes = {}
    for name, text in zip(form.values["box"], form.values.get("text", ()), strict=False):
        if name in tuple(Mode):
            own = {**form.values, "text": [text], "revision": [form[f"revision.{name}"]]}
            if name not in own.get("replace", ()):
                own.pop("replace", None)
            boxes[Mode(name)] = Fields(own)
    return boxes


def answer_to(game: LoadedGame, seat: Seat, mode: Mode, form: Fields, speaker: Speaker) -> Answer:
    text = (form["rewritten"] or form["text"]).replace("\r\n", "\n")
    add = "replace" not in form
    reading = worked_out(
        game,
        lambda: ("answer", mode, text, add, reading_inputs(game, seat)),
        lambda: reading_of(game, seat, mode, text, speaker, add),
        2 * len(text) + units_to_check(len(orders_in(game, seat, mode))),
    )
    orders = [action_from(game.rules, data) for data in reading.orders]
    saved = orders_in(game, seat, mode)
    kept = Counter(repr(order) for order in orders)
    removed = []
    for order in saved:
        kept[repr(order)] -= 1
        if kept[repr(order)] < 0:
            removed.append(phrase(order, speaker))
    clauses = [(clause, _choices(text, clause)) for clause in reading.clauses]
    return Answer(mode, text, reading.ok, clauses, orders, bool(saved), removed)


def _choices(text: str, clause: ClauseOut) -> dict[str, str]:
    lines = text.split("\n")
    before, rest = lines[: clause.line - 1], "\n".join(lines[clause.line - 1 :])
    return {
        sentence: "\n".join([*before, rest.replace(clause.text, sentence, 1)])
        for sentence in clause.readings or filter(None, [clause.example])
    }
