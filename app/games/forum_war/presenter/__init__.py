"""How Forum War is shown."""

from collections.abc import Iterable, Mapping, Sequence

from app.engine import (
    Action,
    Card,
    Column,
    Cue,
    Event,
    Fight,
    Funds,
    Goal,
    Holding,
    Holdings,
    KeyEntry,
    Line,
    Luck,
    Mode,
    Odds,
    Panel,
    Presenter,
    Speaker,
)
from app.games.forum_war.actions import Ally, Attack, Leave, Play, Use
from app.games.forum_war.armies import deploy_site, income
from app.games.forum_war.presenter import faces, forecast, panels, picture, spending
from app.games.forum_war.presenter.cues import cue_of
from app.games.forum_war.presenter.day_report import day_lines
from app.games.forum_war.presenter.night_report import night_lines
from app.games.forum_war.presenter.picks import skipped_picks
from app.games.forum_war.presenter.wording import armies_text
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import View
from app.i18n import Message, Text, msg
from app.kit.drawing import draw_map
from app.kit.objectives import objective_goal


class WarPresenter(Presenter[View]):
    luck_unit = msg("Battles won")

    def __init__(self, rules: WarSettings) -> None:
        self.rules = rules

    def phase_title(self, name: str, turn: int) -> Message:
        if name == "setup":
            return msg("Setup")
        return msg("Day {n}", n=turn) if name == "day" else msg("Night {n}", n=turn)

    def prompt(self, view: View) -> Message:
        if view.winners:
            return msg("{seats:player} has won.", seats=view.winners)
        if view.seat is None or view.seat in view.out:
            return {
                "setup": msg("The players are picking their starting territories."),
                "day": msg("The players are talking and writing their orders."),
                "night": msg("The players are naming combat cards. Battles are fought at dawn."),
            }[view.phase]
        if view.phase == "setup":
            return msg(
                "Pick two territories beside your capital, {capital:territory}. "
                "Name more, best first, in case someone else wants them.",
                capital=view.first_capitals[view.seat],
            )
        if view.phase == "day":
            return msg(
                "Move, attack, buy cards and make allies. You get {armies} today, "
                "in {site:territory} unless you deploy elsewhere.",
                armies=armies_text(income(self.rules, view, view.seat)),
                site=deploy_site(view, view.seat, ()),
            )
        return self._night_prompt(view, view.seat)

    def _night_prompt(self, view: View, seat: int) -> Message:
        sides = {side for battle in view.battles if (side := battle.side_of(seat))}
        if not sides:
            return msg("You are in no battle tonight. Wait for dawn.")
        held = [card for card in self.rules.combat_cards if card.id in view.secrets[seat].cards]
        if any(card.serves(side) for card in held for side in sides):
            return msg("Name combat cards for your battles, in secret, or keep them for later.")
        return msg("You hold no card for tonight's battles. They are fought at dawn.")

    def describe(self, event: Event) -> Sequence[Line]:
        return night_lines(self.rules, event) or day_lines(self.rules, event)

    def holdings(self, view: View) -> Holdings:
        owner, armies = view.owner, view.armies
        return {place: Holding(owner[place], armies[place]) for place in sorted(owner)}

    def cues(self, view: View, events: Sequence[Event], holdings: Holdings) -> Iterable[Cue]:
        return (cue_of(self.rules, event, holdings) for event in events)

    def standings(self, view: View) -> Sequence[Column]:
        return panels.standings(view)

    def panels(self, view: View) -> Sequence[Panel]:
        return list(panels.panels(self.rules, view))

    def goal(self, view: View, seat: int) -> Goal | None:
        if objective := view.secrets[seat].objective:
            return objective_goal(objective, self.rules.board, view.owner, view.armies, seat)
        return None

    def key(self, view: View, speaker: Speaker) -> Sequence[KeyEntry]:
        return picture.key_of(self.rules.board, view, speaker)

    def shops(self, view: View) -> Sequence[Panel]:
        is_playing = view.seat is not None and view.seat not in view.out and not view.winners
        return [faces.shop(self.rules)] if is_playing and self.rules.prices else []

    def fights(self, view: View) -> Sequence[Fight]:
        return faces.fights(self.rules, view)

    def card(self, card: str) -> Card | None:
        return faces.face(self.rules, card)

    def reference(self) -> Sequence[Panel]:
        return [*panels.reference(self.rules), *self.rules.board.credit()]

    def draw(
        self,
        view: View,
        speaker: Speaker,
        *,
        events: Sequence[Event] = (),
        orders: Sequence[Action] = (),
        poster: Text | None = None,
    ) -> str:
        scene = picture.scene_of(self.rules.board, view, speaker, events, orders, poster)
        return draw_map(self.rules.board.picture(), scene)

    def preview(self, view: View, orders: Sequence[Action]) -> Mapping[str, int]:
        return forecast.preview(self.rules, view, orders)

    def remark(self, view: View, orders: Sequence[Action], index: int) -> Message | None:
        return forecast.remark(self.rules, view, orders[index])

    def purse(self, view: View, orders: Sequence[Action], mode: Mode) -> Sequence[Funds]:
        if view.mine is None or mode is Mode.STANDING:
            return ()
        return [Funds(msg("War Points"), spending.points_left(self.rules, view.mine, orders))]

    def price(self, view: View, orders: Sequence[Action], index: int) -> Message | None:
        is_leaving = isinstance(orders[index], Leave)
        return msg("You gain no War Points this turn.") if is_leaving else None

    def obstacle(
        self, view: View, order: Action, mode: Mode, sealed: Sequence[Action]
    ) -> Message | None:
        return spending.obstacle(view, view.mine, order, sealed) if view.mine else None

    def odds(
        self, view: View, orders: Sequence[Action], index: int, cards: Sequence[str] = ()
    ) -> Odds | None:
        return forecast.odds(self.rules, view, orders, index, cards)

    def luck(self, event: Event) -> Sequence[Luck]:
        return forecast.luck(self.rules, event)

    def threatened(self, event: Event) -> int | None:
        return event.data["defender"] if event.kind == "declared" else None

    def passed_over(
        self, events: Sequence[Event], orders: Mapping[int, Sequence[Action]]
    ) -> Sequence[tuple[int, Message]]:
        return list(skipped_picks(events, orders))

    def sample_order(self, view: View) -> Action | None:
        cards = [card.id for card in self.rules.combat_cards if card.serves("attack")]
        return Use(card=cards[0], battle=1) if view.battles and cards else None

    def target_of(self, view: View, order: Action) -> int | None:
        if not isinstance(order, Attack | Play):
            return None
        return order.target if isinstance(order.target, int) else view.owner.get(order.target)

    def allies(self, view: View, seat: int) -> Sequence[int]:
        return view.allies(seat)

    def offer_text(self, seat: int, order: Action) -> Message:
        return msg("{who:player} has offered you an alliance.", who=seat)

    def reply(self, view: View, seat: int, order: Action) -> Action | None:
        is_offer = isinstance(order, Ally) and order.player == view.seat
        return Ally(player=seat) if is_offer and view.seat not in view.allies(seat) else None
