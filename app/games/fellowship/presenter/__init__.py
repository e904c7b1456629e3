"""How the table is shown."""

from collections.abc import Iterable, Sequence

from app.engine import (
    Action,
    Card,
    Column,
    Cue,
    Event,
    Funds,
    Goal,
    Holdings,
    KeyEntry,
    Line,
    Luck,
    Mode,
    Odds,
    Panel,
    Presenter,
    Speaker,
    Table,
)
from app.engine.card_table import CardTable
from app.games.fellowship import tally
from app.games.fellowship.actions import Hazard, Move, Ride
from app.games.fellowship.base_rules import hazard_queue, organization, plans, site_phase
from app.games.fellowship.base_rules.combat_actions import Modify
from app.games.fellowship.cards import has
from app.games.fellowship.doubles import trial_for
from app.games.fellowship.names import STEPS, Names, joined
from app.games.fellowship.plot import PLOTS
from app.games.fellowship.presenter import (
    combat,
    event_cards,
    faces,
    journey,
    picture,
    prompts,
    report,
    table,
)
from app.games.fellowship.presenter.chances import odds_of
from app.games.fellowship.presenter.cues import cue_of
from app.games.fellowship.presenter.luck import luck_of
from app.games.fellowship.presenter.panels import Panels
from app.games.fellowship.sides import SIDE_NAMES, SIDES
from app.games.fellowship.state import View
from app.games.fellowship.table_actions import Play
from app.i18n import Message, Text, msg

_LASTS = {
    "permanent": msg("Permanent"),
    "long": msg("One round"),
    "short": msg("At once"),
    "agent": msg("Agent"),
    "end": msg("Ends the game"),
}


class FellowshipPresenter(Presenter[View]):
    luck_unit = msg("successful rolls")

    def __init__(self, names: Names) -> None:
        self.names = names

    def phase_title(self, name: str, turn: int) -> Message:
        if name in ("setup", "council"):
            return STEPS[name]
        return msg("Round {n}: {step}", n=turn, step=STEPS.get(name, name))

    def prompt(self, view: View) -> Message:
        return prompts.prompt(view)

    def describe(self, event: Event) -> Sequence[Line]:
        return report.describe(event, self.names)

    def goal(self, view: View, seat: int) -> Goal:
        best = max(tally.council_total(view, side) for side in SIDES if side != seat)
        return Goal.against(msg("Lead at the Council"), tally.council_total(view, seat), best)

    def key(self, view: View, speaker: Speaker) -> Sequence[KeyEntry]:
        return picture.key_of(speaker)

    def holdings(self, view: View) -> Holdings:
        return {}

    def cues(self, view: View, events: Sequence[Event], holdings: Holdings) -> Iterable[Cue]:
        return (cue_of(event, self.names) for event in events)

    def standings(self, view: View) -> Sequence[Column]:
        hands = [f"{len(view.hand(s))}/{tally.hand_size(view, s)}" for s in SIDES]
        return [
            Column(msg("Side"), SIDE_NAMES),
            Column(msg("Hand"), ["–"] * 3 if view.step == "setup" else hands),
            Column(msg("Points"), [tally.council_total(view, s) for s in SIDES], charted=True),
        ]

    def panels(self, view: View) -> Sequence[Panel]:
        return Panels(view, self.names).all()

    def card_table(self, view: View) -> CardTable:
        return table.card_table(view, self.names)

    def draw(
        self,
        view: View,
        speaker: Speaker,
        *,
        events: Sequence[Event] = (),
        orders: Sequence[Action] = (),
        poster: Text | None = None,
    ) -> str:
        return picture.draw(view, self.names, speaker, events, poster)

    def card(self, card: str) -> Card | None:
        return faces.card_face(self.names, card)

    def reference(self) -> Sequence[Panel]:
        rows: list[list[Text | int]] = [
            [plot.round, plot.label, _LASTS[plot.lasts]] for plot in PLOTS.values()
        ]
        return [Panel(msg("Plot"), table=Table([msg("Round"), msg("Card"), msg("Lasts")], rows))]

    def purse(self, view: View, orders: Sequence[Action], mode: Mode) -> Sequence[Funds]:
        fight = view.encounter
        if view.seat is None or not fight or not view.acts(view.seat, "hazards", "hand-on"):
            return ()
        played = sum(isinstance(order, Hazard) for order in orders)
        return [Funds(msg("Hazards to play"), hazard_queue.room(view, view.seat) - played)]

    def waste(self, view: View, sealed: Sequence[Action]) -> Sequence[Message]:
        """The table does not know whether a creature was fought, so any that is left counts."""
        if view.base_rules and view.seat == view.active:
            if view.acts(view.active, "organization"):
                return organization.warnings(view)
            if view.acts(view.active, "site"):
                return site_phase.warnings(view)
        if view.seat != view.active or not view.acts(view.active, "adjust", "end"):
            return ()
        return [
            msg(
                "{card} is still on the table. Has it been fought?",
                card=self.names.label(piece.card),
            )
            for piece in view.pieces
            if not (piece.hidden or piece.on or piece.site) and has(piece.card, "creature")
        ]

    def odds(
        self, view: View, orders: Sequence[Action], index: int, cards: Sequence[str] = ()
    ) -> Odds | None:
        order = orders[index]
        if not isinstance(order, Move | Ride) or not (company := view.company(order.company)):
            return odds_of(view, order)
        trial = trial_for(view, company, order.site)
        return Odds(trial.chance, msg("to reach {site:site}", site=order.site)) if trial else None

    def luck(self, event: Event) -> Sequence[Luck]:
        return luck_of(event)

    def calls_moderator(self, event: Event) -> bool:
        return event.kind in ("called", "claimed")

    def remark(self, view: View, orders: Sequence[Action], index: int) -> Message | None:
        order = orders[index]
        lines = journey.preview(view, order) if isinstance(order, Move) else []
        if isinstance(order, Modify):
            lines += combat.modifier_notes(view, order)
        if isinstance(order, Play):
            lines += prompts.play_notes(view, order)
        if isinstance(order, Play | Hazard):
            lines += event_cards.notes(view, order)
        if warning := plans.warning(view, order):
            lines.insert(0, warning)
        return joined(lines, " ") if lines else None

    def route(self, view: View, orders: Sequence[Action], index: int) -> Sequence[str]:
        order = orders[index]
        return list(dict.fromkeys(journey.path_of(view, order))) if isinstance(order, Move) else ()

    def threatened(self, event: Event) -> int | None:
        return event.data["target"] if event.kind == "hazard" else None
