"""What a member can ask for, and what the words of a message can refer to."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from app.features.forum.words import Table, key_of


class Kind(StrEnum):
    """The values are tags in the vocabularies, and are stored in questions."""

    JOIN = "join"
    """Before the start, a new seat. After it, a vacant one."""
    LEAVE = "leave"
    """Before the start, a withdrawal. After it, a resignation."""
    BACK = "back"
    EXTENSION = "extension"
    VOTE = "vote"
    HELP = "help"
    STATUS = "status"
    AWAITED = "awaited"
    LINK = "link"
    NEW_LINK = "new_link"


ENQUIRIES = frozenset({Kind.HELP, Kind.STATUS, Kind.AWAITED, Kind.LINK})
"""The kinds that change nothing."""


@dataclass(frozen=True, slots=True)
class Request:
    kind: Kind
    is_sure: bool = True
    """If not, its author is asked before anything changes."""
    motion: str | None = None
    in_favour: bool = True
    name: str | None = None
    """The seat to take, or to concede to."""
    game: int | None = None
    phrase: str = ""
    """The dice phrase of one who joins."""


@dataclass(frozen=True, slots=True)
class Setting:
    """What the words of a message can refer to."""

    is_private: bool = True
    players: Collection[str] = ()
    ignored: Collection[str] = ()
    """The names of the bot and of the author."""
    titles: Mapping[int, str] = field(default_factory=dict)
    things: Collection[str] = ()
    """The names that orders use, such as territories and cards."""
    is_order: Callable[[str], bool] = lambda text: False
    is_paused: bool = False
    awaits_vote: bool = False
    """Whether a plain "fine by me" can only answer a call for a vote."""

    def names(self) -> Table:
        named = {
            "order": self.things,
            "filler": self.ignored,
            "title": self.titles.values(),
            "player": self.players,
        }
        table = {key_of(name): frozenset({tag}) for tag, names in named.items() for name in names}
        both = {key_of(name) for name in self.ignored} & {key_of(name) for name in self.players}
        return table | dict.fromkeys(both, frozenset({"player", "filler"}))
