"""The positions of a phrase set, built and read without a server, for quick tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app.engine import Action, AnyGame, Lexicon, Mode, Refused, Viewer
from app.orders import Position, Reading, check, read_message, read_text
from app.referee.cases import lexicon_for, load_case
from app.referee.inputs import Act, Close, Edit
from app.referee.match import Match
from scripts.phrase_sets import PhraseSet


@dataclass(frozen=True)
class Writer:
    """One seat of a game, which stays as it is whatever is read."""

    match: Match
    players: Sequence[str]
    seat: int
    mode: Mode
    saved: Sequence[Action] = ()
    disclosed: Sequence[tuple[int, Action]] = ()

    @property
    def game(self) -> AnyGame:
        return self.match.game

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_for(self.game, self.match.state, Viewer(self.seat), self.players)

    def read(self, text: str, *, adds: bool = False) -> Reading:
        state, saved, disclosed = self.match.state, lambda: self.saved, lambda: self.disclosed
        position = Position(state, self.seat, self.mode, saved, disclosed, adds)
        return read_message(self.game, text, self.lexicon, position)

    def send(self, text: str) -> list[Action] | None:
        """The orders that would be saved or played, or None if the text would be refused."""
        try:
            entries = self.read(text).entries
        except Refused:
            return None
        if self.mode is not Mode.LIVE:
            checked = check(self.game, self.match.state, self.seat, self.mode, entries)
            return None if checked.refused else checked.accepted
        # A later live action is judged only when its turn comes.
        first = check(self.game, self.match.state, self.seat, self.mode, entries[:1])
        actions = [entry.action for entry in entries if entry.action]
        return actions if first.accepted and len(actions) == len(entries) else None

    def commands(self, text: str) -> list[Action]:
        actions = []
        for entry in read_text(self.game, text, self.lexicon):
            if entry.action is None:
                raise ValueError(f"{entry.text!r} is no command")
            actions.append(entry.action)
        return actions


def writer_in(phrases: PhraseSet, name: str) -> Writer:
    """With the position's own `earlier` orders saved."""
    history = phrases.history(name)
    case = load_case(history[0].case or "")
    game, players, position = case.game, case.players, history[-1]
    match, _ = Match.deal(game, len(players), bytes(32), "", Edit(case.position, players))
    writers = {name: Writer(match, players, seat, Mode.SEALED) for seat, name in enumerate(players)}

    def by_seat(orders: dict[str, list[str]]) -> dict[int, list[Action]]:
        return {writers[k].seat: writers[k].commands("\n".join(v)) for k, v in orders.items()}

    given: dict[int, list[Action]] = {}
    for each in history:
        if each.closing:
            match.step(Close(given | by_seat(each.closing)))
            given = {}
        given |= by_seat(each.given)
        for seat, actions in by_seat(each.played).items():
            for action in actions:
                match.step(Act(seat, action))
    me = writers[position.player]
    disclosed = [
        (seat, order)
        for seat, orders in given.items()
        for order in orders
        if seat != me.seat and game.discloses(match.state, seat, order, Viewer(me.seat))
    ]
    saved = me.commands("\n".join(position.earlier))
    return Writer(match, players, me.seat, Mode(position.mode), saved, disclosed)
