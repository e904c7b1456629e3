"""Signals about a game.

A listener runs in the game's transaction, under its lock. It may change the game and write to the
outbox. It must not use the network or open a session. If it raises, the change is rolled back.
"""

from datetime import datetime

from sqlalchemy.orm import Session

from app.engine import AnyGame
from app.i18n import Message
from app.referee.match import Step
from app.server.auth.models import Account
from app.server.play.loaded_game import GameSignal
from app.server.play.loaded_game import logged as logged
from app.server.play.models import Seat
from app.server.signal import Signal
from app.server.site import Site

settings_chosen = Signal[[Site, AnyGame], AnyGame | None]()
"""Sent outside any lock, as a game is created or its settings change.

A listener may return the same rules with data of the site's added.
"""
stepped = GameSignal[[Step], None]()
"""Sent after the deal and after every input, before `window_opened`."""
window_opened = GameSignal[[], None]()
"""Sent when a window opens, including the unnamed last window of a finished game."""
between_steps = GameSignal[[], None]()
"""Sent before bots move or a window closes. A listener may pause or end the game."""
seat_changed = GameSignal[[Seat], None]()
"""Sent when a started game's seat loses or changes its player. Revoke the old player's access."""
player_left = GameSignal[[int], None]()
"""Sent with the id of an account that loses its seat in a started game."""
account_joined = GameSignal[[int, int], None]()
"""Sent with the ids of a seat link's hidden account, and of the account that takes its place."""
went_absent = GameSignal[[Seat], None]()
"""Sent when a seat is offered to others because its player has missed too many turns."""
eliminated = GameSignal[[Seat], None]()
"""Sent when an input puts a seat out of the game."""
clock_changed = GameSignal[[], None]()
"""Sent when the clock stops or starts again, or the open window's deadline moves."""
dice_needed = GameSignal[[], None]()
"""Sent when an input starts to wait for the moderator's dice."""
delay_close = GameSignal[[], datetime | None]()
"""Sent before the clock closes a window. A listener may return a time to be asked again."""
fetch_orders = Signal[[Site, int], Message | None]()
"""Sent with a game's id, outside any lock, before a moderator ends its phase.

A listener may use the network for a few seconds. It returns a warning if it failed.
"""
describe_fetch = GameSignal[[], Message | None]()
"""Asks what `fetch_orders` would do, for the moderator's preview."""
before_close = GameSignal[[bool], None]()
"""Sent as a window closes, while seats still hold its orders. The flag means it timed out."""
orders_saved = GameSignal[[Seat], None]()
"""Sent when a person saves sealed or standing orders, or plays a live action.

If a moderator did it for them, `game.by_moderator` is true.
"""
bot_ordered = GameSignal[[Seat], None]()
"""Sent when a bot saves sealed orders."""
before_unseat = GameSignal[[Seat], None]()
"""Sent before a seat of an unstarted game is removed. Later seats then move up one number."""
account_deleted = Signal[[Session, Account], None]()
"""Sent after a deleted account has left its games. Remove rows that `ondelete` does not cover."""
