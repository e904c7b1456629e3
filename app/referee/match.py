"""A game in play: its state, its numbered window and its dice."""

from dataclasses import dataclass, field, replace
from typing import Any

from app.engine import Action, AnyGame, Effects, Event, Mode, Refused, Status
from app.engine.dice import Dice
from app.i18n import msg
from app.orders import Entry, check, entries_of, refusal
from app.referee.inputs import Act, Close, Edit, End, Input, Rollback, Stand

DEAL = 0
"""The window whose keys serve `setup`. Play opens in window 1."""


@dataclass(slots=True)
class Step:
    window: int
    """The window in which it happened."""
    events: list[Event]
    rolled: list[tuple[int, int]]
    turned: bool
    """Whether it closed that window."""
    dropped: list[tuple[int, Entry]] = field(default_factory=list)
    """Sealed orders that were no longer legal, with their seats."""


@dataclass(slots=True)
class Match:
    game: AnyGame
    state: Any
    secret: bytes
    salt: str
    window: int = 1
    dice_used: int = 0
    draws_used: int = 0
    ended: tuple[int, ...] | None = None
    """The winners, if the game was ended outside its rules."""

    @classmethod
    def deal(
        cls, game: AnyGame, seats: int, secret: bytes, salt: str, edit: Edit | None = None
    ) -> tuple["Match", Step]:
        """With `edit`, an imported position replaces the deal before anybody hears of it."""
        if fault := game.seats_fault(seats):
            raise Refused(fault)
        fx = Effects.for_window(secret, salt, DEAL)
        match = cls(game, game.setup(seats, fx), secret, salt)
        if edit:
            fx.events.clear()
            match.state = game.from_position(edit.position, edit.players, fx)
        return match, Step(DEAL, fx.events, fx.rolled, turned=True)

    @property
    def status(self) -> Status:
        status = self.game.status(self.state)
        return status if self.ended is None else replace(status, window=None, winners=self.ended)

    def step(self, given: Input, dice: Dice | None = None, draws: Dice | None = None) -> Step:
        """Plays one input, with `dice` and secret `draws` in place of the committed ones if given.

        An illegal action or standing order raises `Refused` and changes nothing. After any other
        error, `OutOfDice` included, the match is half changed and must be thrown away.
        """
        before = self.status.window
        if before is None and not isinstance(given, Rollback):
            raise Refused(msg("The game is over."))
        fx = Effects.for_window(
            self.secret, self.salt, self.window, self.dice_used, self.draws_used
        )
        fx.dice, fx.hidden = dice or fx.dice, draws or fx.hidden
        dropped = self._play(given, fx)
        turned = (
            before is None
            or isinstance(given, Close | Rollback)
            or not before.continues(self.status.window)
        )
        step = Step(self.window, fx.events, fx.rolled, turned, dropped)
        if turned:
            self.window, self.dice_used, self.draws_used = self.window + 1, 0, 0
        else:
            self.draws_used = fx.hidden.used
            if dice is None:
                self.dice_used = fx.dice.used
        return step

    def _play(self, given: Input, fx: Effects) -> list[tuple[int, Entry]]:
        game = self.game
        match given:
            case Close():
                return self._close(given, fx)
            case Act(seat, order):
                if reason := refusal(game, self.state, seat, Mode.LIVE, order):
                    raise Refused(reason)
                game.apply(self.state, seat, order, fx)
            case Stand(seat, orders, is_checked=True):
                game.stand(self.state, seat, orders, fx)
            case Stand(seat, orders):
                checked = check(game, self.state, seat, Mode.STANDING, entries_of(orders))
                if checked.refused and checked.refused[0].reason:
                    raise Refused(checked.refused[0].reason)
                game.stand(self.state, seat, checked.accepted, fx)
            case Edit(position, players):
                self.state = game.from_position(position, players, fx)
            case Rollback(_, checkpoint):
                self.state, self.ended = game.load(checkpoint), None
                game.reshuffle(self.state, fx)
            case End(winners):
                self.ended = tuple(winners)
        return []

    def _close(self, given: Close, fx: Effects) -> list[tuple[int, Entry]]:
        """Checks again, since an edit or a live action may have come after the saving."""
        legal: dict[int, list[Action]] = {}
        dropped: list[tuple[int, Entry]] = []
        for seat in sorted(given.orders):
            entries = entries_of(given.orders[seat])
            checked = check(self.game, self.state, seat, Mode.SEALED, entries)
            legal[seat] = checked.accepted
            dropped += [(seat, entry) for entry in checked.refused]
        self.game.close(self.state, legal, fx)
        return dropped
