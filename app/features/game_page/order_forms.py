"""What the order forms do without JavaScript. Each is bound to the phase that its page showed."""

from dataclasses import dataclass, field

from app.engine import Json, Mode
from app.features.game_page.costs import waste_of
from app.features.game_page.service import orders_in, replace_standing
from app.features.game_page.text_form import Answer, answer_to, boxes_of
from app.i18n import msg
from app.orders import Entry, entries_of, offers_of, read_form
from app.problems import BadOrders, Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import (
    play_actions,
    read_plain,
    read_typed,
    require_in_time,
    save_orders,
)
from app.server.web import Fields, RequestContext

_FIELD = "order."
"""Prefix of an order's fields, so that their names never clash with the form's."""


@dataclass(slots=True)
class Outcome:
    unsent: Json = field(default_factory=dict)
    """By mode, the values of each text box that must be filled in again."""
    answer: Answer | None = None
    asks: bool = False
    """Whether the player must first confirm what finishing would waste."""
    unplayed: list[Entry] = field(default_factory=list)

    @property
    def needs_page(self) -> bool:
        return bool(self.unsent or self.answer or self.asks)


def refilled(mode: Mode, form: Fields) -> Json:
    """By mode, the values with which a refused form is shown again."""
    if "adds" not in form:
        return {mode.value: form.values}
    return {each.value: box.values for each, box in boxes_of(mode, form).items() if box["text"]}


def submit(ctx: RequestContext, game: LoadedGame, mode: Mode, form: Fields) -> Outcome:
    """The form holds `text`, one order's fields, an index to `remove` or `raise`, or `ready`.

    With `adds`, the text comes from the boxes, and is answered with its reading.
    """
    seat = ctx.require_seat(game)
    if "adds" not in form:
        entries = _entries(ctx, game, seat, mode, form)
        return Outcome(unplayed=_apply(ctx, game, seat, mode, form, entries))
    outcome, boxes = Outcome(refilled(mode, form)), boxes_of(mode, form)
    if "ready" in form:
        _finish(ctx, game, seat, form, boxes, outcome)
    else:
        _send_text(ctx, game, seat, mode, boxes.get(mode, form), outcome)
    return outcome


def _send_text(
    ctx: RequestContext, game: LoadedGame, seat: Seat, mode: Mode, box: Fields, outcome: Outcome
) -> bool:
    answer = outcome.answer = answer_to(game, seat, mode, box, ctx.speaker(game))
    answer.is_done = answer.may_apply(box)
    if not answer.is_done:
        outcome.unsent[mode.value] = {**box.values, "text": [answer.text]}
        return False
    outcome.unplayed = _apply(ctx, game, seat, mode, box, entries_of(answer.orders))
    outcome.unsent.pop(mode.value, None)
    outcome.answer = None if mode is Mode.LIVE else answer
    return True


def _finish(
    ctx: RequestContext,
    game: LoadedGame,
    seat: Seat,
    form: Fields,
    boxes: dict[Mode, Fields],
    outcome: Outcome,
) -> None:
    """Sends what is typed in every box, and then ends the seat's part in the phase."""
    phase, after = form.number("phase") or 0, form.number("after")
    require_in_time(game, phase)
    if form.number("revision") != seat.revision and not seat.ready:
        raise Conflict(msg("Your orders were changed elsewhere. Check them and try again."))
    for mode in (Mode.STANDING, Mode.SEALED, Mode.LIVE):
        if mode not in boxes or not boxes[mode]["text"].strip():
            outcome.unsent.pop(mode.value, None)
        elif not _send_text(ctx, game, seat, mode, boxes[mode], outcome) or outcome.unplayed:
            return
        elif mode is Mode.LIVE:
            after = None
    outcome.answer = None
    if game.row.window != phase or game.window is None or game.row.pending:
        return
    view = game.view(ctx.viewer(game))
    outcome.asks = form["ready"] != "anyway" and bool(waste_of(game, seat, view, ctx.speaker(game)))
    if outcome.asks:
        return
    offers = offers_of(game.rules, game.match.state, seat.number, Mode.LIVE)
    if endings := [offer.kind.model_validate({}) for offer in offers if offer.kind.ends]:
        play_actions(game, seat, entries_of(endings[:1]), after, phase=phase)
    else:
        entries = entries_of(orders_in(game, seat, Mode.SEALED))
        save_orders(game, seat, entries, phase=phase, ready=True)


def _apply(
    ctx: RequestContext,
    game: LoadedGame,
    seat: Seat,
    mode: Mode,
    form: Fields,
    entries: list[Entry],
) -> list[Entry]:
    if mode is Mode.LIVE:
        unplayed = play_actions(
            game, seat, entries, form.number("after"), phase=form.number("phase")
        )
        ctx.remember_speaker(game)
        return unplayed
    if mode is Mode.STANDING:
        replace_standing(game, seat, entries, form.number("revision"))
    else:
        ready = form["ready"] == "true" if "ready" in form else None
        phase, revision = form.number("phase") or 0, form.number("revision")
        save_orders(game, seat, entries, phase=phase, ready=ready, revision=revision)
    return []


def _entries(
    ctx: RequestContext, game: LoadedGame, seat: Seat, mode: Mode, form: Fields
) -> list[Entry]:
    """Apply the change to the list that the page showed, so that a form sent twice counts once."""
    lexicon = ctx.speaker(game).lexicon
    if "text" in form:
        return read_typed(game, seat, mode, form["text"]).entries
    if "shown" not in form:
        entries = entries_of(orders_in(game, seat, mode))
    else:
        entries = read_plain(game, form["shown"], ctx.viewer(game)).entries
    if "remove" in form:
        return [entry for place, entry in enumerate(entries) if place != form.number("remove")]
    if (place := form.number("raise")) and place < len(entries):
        entries.insert(place - 1, entries.pop(place))
    own = {k.removeprefix(_FIELD): v for k, v in form.values.items() if k.startswith(_FIELD)}
    if own:
        added = read_form(game.rules, own, lexicon)
        added.line = len(entries) + 1
        if added.action is None:
            raise BadOrders([added])
        entries.append(added)
    return entries
