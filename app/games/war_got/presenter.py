"""What War shows: the Throne Track, the flags, the event in force and the objectives."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine import Action, Card, Column, Cue, Event, Goal, Holdings, Json, Panel, Speaker, Table
from app.engine.cards import Emblem
from app.engine.cues import shifted
from app.games.war_got.actions import Flag, FlagAttack
from app.games.war_got.board import SYMBOLS
from app.games.war_got.cards import REACHES, EventCard
from app.games.war_got.settings import WarSettings
from app.games.war_got.state import EVENT_SPACES, FLAGS, VICTORY, WarState
from app.games.war_got.track import PLANTED, Flagging
from app.games.war_got.turn import FIRST_SETS, HANDICAPS, set_value
from app.i18n import Message, Text, msg, nmsg
from app.kit.drawing import Drawing, Marker
from app.kit.objectives import objective_face, objective_goal, objective_text, told_objective
from app.kit.risk import outlook
from app.kit.risk.actions import Strike
from app.kit.risk.attacking import Attacking
from app.kit.risk.cues import card_cue
from app.kit.risk.forecast import Forecast
from app.kit.risk.presenter import RiskPresenter
from app.kit.risk.reasons import retell, skipped_lines
from app.kit.risk.report import SENTENCES
from app.kit.risk.state import DAY, TURN, View

_EMBLEMS: dict[str, Emblem] = {
    "gain": "helm",
    "lose": "skull",
    "rally": "banner",
    "discard": "dagger",
    "income": "coins",
    "attack": "sword",
    "defence": "tower",
    "toll": "barrier",
    "no-sea": "ship",
    "no-regions": "snow",
}


def _event_face(card: EventCard) -> Card:
    return Card(
        card.as_name().label,
        _EMBLEMS.get(card.effect, "scroll"),
        "purple",
        card.wording,
        msg("Until the next event") if card.lasts else msg("At once"),
        numbers=[(msg("Applies to"), REACHES[card.reach])],
    )


def _flag(data: Json) -> list[Message]:
    lines = [msg("{seat:player} plants flag {space} of 9 in {territory:territory}.", **data)]
    if data["replaced"] is not None:
        lines.append(msg("It replaces the flag of {replaced:player}.", **data))
    if data["toll"]:
        lines.append(msg("{source:territory} pays a toll of {toll}.", **data))
    return lines


def _no_flag(data: Json) -> Message:
    reason = retell(Message(**data["reason"]), data["seat"], Flagging.retold)
    return msg("No flag is planted. {reason}", reason=reason)


def _event(data: Json) -> list[Message]:
    line = msg("{seat:player} draws the event {card:event}. For {seats:player}: {effect}", **data)
    return [line, msg("It lasts until the next event.")] if data["lasts"] else [line]


class WarPresenter(RiskPresenter[WarState]):
    symbols = SYMBOLS
    sentences = {
        **SENTENCES,
        "skipped": lambda e: skipped_lines(e, Flagging.retold),
        "flag": _flag,
        "no-flag": _no_flag,
        "event": _event,
        "event-over": lambda e: msg("{card:event} is over.", **e),
        "discarded": lambda e: msg("{seat:player} discards {cards:territory-card}.", **e),
        "objective": lambda e: msg("Your objective: {text}", text=told_objective(e["objective"])),
    }

    @property
    def settings(self) -> WarSettings:
        settings: WarSettings = self.game.settings
        return settings

    def map_of(self, state: WarState) -> Drawing:
        return self.settings.board.picture()

    def markers(self, state: WarState, territory: str, speaker: Speaker) -> Sequence[Marker]:
        if (seat := state.flags.get(territory)) is None:
            return ()
        return [
            Marker("flag", seat=seat, title=speaker.say(msg("Flag of {seat:player}", seat=seat)))
        ]

    def own_cue(self, event: Event, cue: Cue, holdings: Holdings) -> Cue:
        data = event.data
        if event.kind == "event":
            return replace(card_cue(cue, "event", data["card"]), others=data["seats"])
        if event.kind != "flag":
            return cue
        target = data["territory"]
        cost = min(1 if data["replaced"] is None else 2, holdings[target].armies - 1)
        after = shifted(holdings, (target, -cost), (data["source"], -data["toll"]))
        return Cue("note", cue.seat, [data["replaced"]], [target], after)

    def seat_note(self, state: WarState, seat: int, speaker: Speaker) -> str:
        house = super().seat_note(state, seat, speaker)
        return f"{house} {state.space(seat)}/{VICTORY}" if self.settings.has_track else house

    def prompt(self, view: View[WarState]) -> Message:
        state, seat, rules = view.state, view.viewer.seat, self.game.rules(view.state)
        is_playing = state.phase == TURN and state.now.seat == seat
        if state.round == 1 and seat is not None and (is_playing or state.phase == DAY):
            turn = state.now if is_playing else rules.new_turn(state, seat)
            if turn.unplaced:
                return msg("Deploy {n} armies. Attacks begin next round.", n=turn.unplaced)
            return msg("End your turn when you are done.")
        return super().prompt(view)

    def remark(self, view: View[WarState], orders: Sequence[Action], index: int) -> Message | None:
        remark = super().remark(view, orders, index)
        if remark or not (flag := self._planned_flag(view, orders, index)):
            return remark
        return self.game.rules(view.state).step(Flagging).foreseen_fault(view.state, *flag)

    def price(self, view: View[WarState], orders: Sequence[Action], index: int) -> Message | None:
        state = view.state
        if flag := self._planned_flag(view, orders, index):
            turn, target = flag[0].turn, flag[1].target
        elif isinstance(orders[index], Flag) and state.turn and state.turn.conquests:
            turn, target = state.turn, state.turn.conquests[-1].target
        else:
            return None
        flagging = self.game.rules(state).step(Flagging)
        cost, toll = flagging.price(state, turn.seat, turn.marks.get(PLANTED, 0), target)
        if toll:
            return msg("The flag costs {cost}, and a toll of {toll}.", cost=cost, toll=toll)
        return nmsg("The flag costs {n} army.", "The flag costs {n} armies.", cost)

    def _planned_flag(
        self, view: View[WarState], orders: Sequence[Action], index: int
    ) -> tuple[Forecast, Strike] | None:
        """If `orders[index]` plants a flag after a planned attack: the turn by then, and that."""
        state, seat, order = view.state, view.viewer.seat, orders[index]
        if not self.settings.has_track or seat is None or not state.held(seat):
            return None
        rules = self.game.rules(state)
        strikes = [each for each in orders[:index] if isinstance(each, Strike)]
        if isinstance(order, Flag) and strikes:
            return outlook.before(rules, state, seat, orders, index), strikes[-1]
        if not (isinstance(order, FlagAttack) and order.flag):
            return None
        forecast = outlook.before(rules, state, seat, orders, index)
        rules.step(Attacking).foresee(state, forecast, order.model_copy(update={"flag": False}))
        return forecast, order

    def goal(self, view: View[WarState], seat: int) -> Goal | None:
        state = view.state
        if self.settings.has_track:
            return Goal.counted(msg("Plant the ninth flag"), state.space(seat), VICTORY)
        if seat not in state.objectives:
            return None
        owner = {name: land.owner for name, land in state.lands.items()}
        armies = {name: land.armies for name, land in state.lands.items()}
        return objective_goal(state.objectives[seat], self.settings.board, owner, armies, seat)

    def standings(self, view: View[WarState]) -> Sequence[Column]:
        house, *others = super().standings(view)
        spaces = [view.state.space(seat) for seat in range(len(view.state.seats))]
        track = [Column(msg("Throne Track"), spaces, charted=True)] * self.settings.has_track
        return [house, *track, *others]

    def panels(self, view: View[WarState]) -> Sequence[Panel]:
        state = view.state
        own = self._track(state) if self.settings.has_track else self._objectives(view)
        found = [own, self._bound(view), *super().panels(view), self._sets(state)]
        return [panel for panel in found if panel]

    def _track(self, state: WarState) -> Panel:
        lines = [msg("The ninth flag wins.")]
        if self.settings.events:
            lines = [msg("The ninth flag wins. Each ◇ draws an event.")]
        if state.event:
            effect = self.settings.event[state.event].wording
            values = {"card": state.event, "seats": state.touched, "effect": effect}
            lines.append(msg("In force for {seats:player}: {card:event}. {effect}", **values))
        rows: list[list[Text | int]] = []
        for seat in sorted(state.living(), key=lambda seat: -state.space(seat)):
            reached, flags = state.space(seat), state.flagged(seat)
            spaces = [self._space(space, space <= reached) for space in range(1, VICTORY + 1)]
            track = f"{''.join(spaces)} {reached}/{VICTORY}"
            rows.append([msg("{seat:player}", seat=seat), track, FLAGS - len(flags)])
            if flags:
                lines.append(msg("Flags of {seat:player}: {at:territory}.", seat=seat, at=flags))
        headings = [msg("Player"), msg("Track"), msg("Flags left")]
        return Panel(msg("Throne Track"), lines, Table(headings, rows))

    def _space(self, space: int, is_reached: bool) -> str:
        return ("◇◆" if self.settings.events and space in EVENT_SPACES else "○●")[is_reached]

    def _objectives(self, view: View[WarState]) -> Panel | None:
        state, seat = view.state, view.viewer.seat
        if state.over or view.viewer.sees_all:
            rows = [
                [msg("{seat:player}", seat=each), objective_text(objective)]
                for each, objective in sorted(state.objectives.items())
            ]
            table = Table([msg("Player"), msg("Objective")], rows)
            return Panel(msg("Objectives"), table=table, private=not state.over) if rows else None
        if seat is None or seat not in state.objectives:
            return None
        goal = objective_face(state.objectives[seat])
        return Panel(msg("Your objective"), private=True, cards=[goal])

    def _bound(self, view: View[WarState]) -> Panel | None:
        state, seat = view.state, view.viewer.seat
        if seat is None or state.over:
            return None
        is_playing = state.turn and state.turn.seat == seat
        turn = state.now if is_playing else self.game.rules(state).new_turn(state, seat)
        rows: list[list[Text | int]] = [
            [msg("{region:region}", region=region), armies]
            for region, armies in turn.bound.items()
            if armies
        ]
        table = Table([msg("Where"), msg("Armies")], [[msg("Anywhere"), turn.reserve], *rows])
        return Panel(msg("Armies to place"), table=table, private=True) if rows else None

    def _sets(self, state: WarState) -> Panel:
        values = {"next": set_value(state.sets), "after": set_value(state.sets + 1)}
        line = msg("The next set gives {next} armies, and the one after it {after}.", **values)
        return Panel(msg("Sets of three cards"), [line])

    def card(self, card: str) -> Card | None:
        return _event_face(self.settings.event[card]) if card in self.settings.event else None

    def reference(self) -> Sequence[Panel]:
        sets = [[earlier + 1, set_value(earlier)] for earlier in range(len(FIRST_SETS) + 2)]
        objectives = [objective_text(card.objective()) for card in self.settings.board.objectives]
        handicaps: list[list[Text | int]] = [
            [seats, ", ".join(map(str, armies))] for seats, armies in HANDICAPS.items()
        ]
        return [
            Panel(msg("Sets of three cards"), table=Table([msg("Set"), msg("Armies")], sets)),
            Panel(
                msg("Handicap"), table=Table([msg("Players"), msg("Armies, by seat")], handicaps)
            ),
            Panel(msg("Events"), cards=[*map(_event_face, self.settings.event_deck)]),
            Panel(msg("Objectives"), objectives),
        ]
