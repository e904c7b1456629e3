"""Checks a table or a case file against a game's rules. Nothing here is saved."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from app.engine import PUBLIC, REFEREE, AnyGame, Effects, Json, Refused
from app.features.imports.questions import Question
from app.features.imports.roster import player_key
from app.features.imports.sheets import Sheet
from app.games import bind
from app.i18n import Message, msg, nmsg
from app.kit.limits import capped, require_small_counts
from app.orders import Entry
from app.problems import BadOrders
from app.referee.case_file import load_case
from app.server.auth.accounts import LONGEST_NAME
from app.typed_text import clean_line, name_key

_CASE = re.compile(r"""^[^\w\n#]{0,20}(code\])?game["']?\s{0,20}=\s{0,20}["'“]""", re.MULTILINE)
_MOST_FAULTS, _MOST_NOTES = 100, 20


class BadRows(BadOrders):
    def __init__(self, faults: Sequence[Entry]) -> None:
        super().__init__(faults[:_MOST_FAULTS])
        self.reason = nmsg(
            "{n} row cannot be read, so nothing was imported.",
            "{n} rows cannot be read, so nothing was imported.",
            len(faults),
        )


@dataclass(slots=True)
class Opening:
    rules: AnyGame
    players: list[str]
    state: Any
    given: Json = field(default_factory=dict)
    """The file's values for each seat, by player name."""
    notes: list[Message] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    exposed: set[str] = field(default_factory=set)
    """The players whose secrets the file holds."""

    def position(self) -> Json:
        """The complete position, with objectives dealt to the seats that had none."""
        position = self.rules.to_position(self.rules.view(self.state, REFEREE), self.players)
        out = self.rules.status(self.state).out
        living = [seat for seat in range(len(self.players)) if seat not in out]
        self.rules.deal_missing(position, self.players, living, _random_effects())
        # Load it once more now, so that it cannot be refused when the game starts.
        state = self.rules.from_position(position, self.players, _random_effects())
        return self.rules.to_position(self.rules.view(state, REFEREE), self.players)


def is_case(text: str) -> bool:
    return bool(_CASE.search(text))


def _random_effects() -> Effects:
    return Effects.for_window(secrets.token_bytes(32), "", 0)


def from_case(text: str) -> Opening:
    case = load_case(text)
    players = [clean_line(name, msg("Player"), LONGEST_NAME) for name in case.players]
    keys = [player_key(name) for name in players]
    if twice := [name for at, name in enumerate(players) if keys[at] in ("", *keys[:at])]:
        raise Refused(msg("The player {name} is listed twice.", name=twice[0]))
    if fault := case.game.seats_fault(len(players)):
        raise Refused(fault)
    # It becomes a new game, so its settings must be within today's limits.
    rules = bind(case.game.key, case.game.settings.model_dump(mode="json", by_alias=True))
    state = rules.from_position(case.position, case.players, _random_effects())
    opening = _opening(rules, players, case.position, state)
    if case.phases or case.standing:
        opening.notes.append(msg("Only the position is imported, without the file's orders."))
    return opening


def from_table(text: str, rules: AnyGame, answers: Mapping[str, str] | None = None) -> Opening:
    sheet = Sheet(text, rules, answers or {})
    if (game := sheet.position.pop("game", rules.key)) != rules.key:
        raise Refused(msg("This table is for the game “{key}”.", key=str(game)[:40]))
    if sheet.reading.faults:
        raise BadRows(sheet.reading.faults)
    if not sheet.players:
        raise Refused(msg("No player was found. Give each territory's owner and armies."))
    if fault := rules.seats_fault(len(sheet.players)):
        raise Refused(msg("{fault} The table names {names}.", fault=fault, names=sheet.players))
    position = capped(_completed(sheet, rules))
    try:
        state = rules.from_position(position, sheet.players, _random_effects())
        require_small_counts(rules.to_position(rules.view(state, REFEREE), sheet.players))
    except Refused as error:
        raise _at_its_row(sheet, error) from None
    opening = _opening(rules, sheet.players, position, state)
    listed = position.get("territories", {})
    if bare := [place for place, keys in listed.items() if "armies" not in keys]:
        opening.notes.append(msg("No armies are given for {places:territory}.", places=bare))
    notes = sheet.reading.all_notes()
    opening.notes[:0] = notes[:_MOST_NOTES]
    if (more := len(notes) - _MOST_NOTES) > 0:
        opening.notes.insert(_MOST_NOTES, msg("Further notes, not shown: {n}.", n=more))
    opening.questions = list(sheet.reading.questions.asked.values())
    return opening


def _completed(sheet: Sheet, rules: AnyGame) -> Json:
    position = sheet.position
    for place in sheet.capitals:
        position.setdefault("territories", {}).setdefault(place, {})["capital"] = True
    if "turn" in position:
        position[rules.turn_key] = position.pop("turn")
    if "game.turn" in position:
        position["turn"] = position.pop("game.turn")
    return position


def _at_its_row(sheet: Sheet, error: Refused) -> Refused:
    """Attach an error of the rules, which names a key or an id, to the row that caused it."""
    params = error.reason.params
    where = f"{params.get('where')}."
    subjects = {str(params[key]) for key in ("id", "name", "text", "n") if key in params}
    for path, line in sheet.sources.items():
        if where.startswith(".".join(path) + "."):
            return BadRows([Entry(line.number, line.text, reason=error.reason)])
    for path, line in reversed(sheet.sources.items()):
        value = reduce(lambda table, key: table.get(key, {}), path, sheet.position)
        given = set() if isinstance(value, int) else set(re.findall(r"[\w-]+", str(value)))
        if subjects & {*path[1:2], *given}:
            return BadRows([Entry(line.number, line.text, reason=error.reason)])
    return error


def _opening(rules: AnyGame, players: list[str], position: Json, state: Any) -> Opening:
    if rules.status(state).window is None:
        raise Refused(msg("The game is over."))
    whole, public = (rules.to_position(rules.view(state, v), players) for v in (REFEREE, PUBLIC))
    typed = {name_key(name): keys for name, keys in position.get("seats", {}).items()}
    opening = Opening(rules, players, state)
    for name in players:
        known, shown = (each.get("seats", {}).get(name, {}) for each in (whole, public))
        given = {k: v for k, v in typed.get(name_key(name), {}).items() if _is_known(v)}
        opening.given[name] = given
        if any(known.get(key) != shown.get(key) != value for key, value in given.items()):
            opening.exposed.add(name)
    decks, open_decks = position.get("decks", {}), public.get("decks", {})
    if any(_is_known(cards) and cards != open_decks.get(k) for k, cards in decks.items()):
        opening.exposed.update(players)
    if missing := len(whole.get("territories", ())) - len(position.get("territories", ())):
        note = nmsg(
            "{n} territory is not listed, and is neutral.",
            "{n} territories are not listed, and are neutral.",
            missing,
        )
        opening.notes.append(note)
    return opening


def _is_known(value: Any) -> bool:
    """A "?" stands for a card that the writer could not see."""
    return any(each != "?" for each in value) if isinstance(value, list) else bool(value)
