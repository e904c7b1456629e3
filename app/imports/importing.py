"""From what a moderator brings to a preview, or to a game that waits for its players."""

import secrets
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from app.attendance.tables import Insider
from app.engine import PUBLIC, Json, Refused
from app.games import MAIN_GAME, bind
from app.i18n import msg
from app.imports.claims import new_key
from app.imports.openings import Opening, from_case, from_table, is_case
from app.imports.tables import Claim
from app.limits import rates
from app.orders import decode
from app.play.options import Options, split_settings
from app.play.seating import create_game
from app.play.tables import Seat
from app.web import Visit
from app.workshop.files import require_small
from app.workshop.presets import with_preset
from app.workshop.samples import speaker_for


class Import(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(description="A table, a CSV file or a case file")
    game: str = Field(MAIN_GAME, description="A case file names its own, and its rules")
    title: str = ""
    preset: str | None = None
    settings: Json = {}


@dataclass(frozen=True, slots=True)
class Preview:
    """Its position and its map show only what anybody may see."""

    game: str
    phase: str
    players: list[str]
    position: Json
    secrets_of: list[str]
    notes: list[str]
    svg: str


def read_import(visit: Visit, given: Import) -> tuple[Opening, Options]:
    visit.require_caller()
    visit.spend(rates.UPLOADS)
    require_small(len(given.text))
    text = decode(given.text.encode(errors="replace"))
    if text.startswith(("PK\x03\x04", "ÐÏ\x11")):
        raise Refused(msg("Save the spreadsheet as CSV first, or copy its cells and paste them."))
    options, own = split_settings(with_preset(visit, given.game, given.preset, given.settings))
    if options.anonymous:
        raise Refused(msg("An imported game cannot be anonymous."))
    opening = from_case(text) if is_case(text) else from_table(text, bind(given.game, own))
    return opening, options.model_copy(update={"seats": len(opening.players)})


def preview_of(opening: Opening, language: str) -> Preview:
    rules, players = opening.rules, opening.players
    view, window = rules.view(opening.state, PUBLIC), rules.status(opening.state).window
    assert window
    speaker = speaker_for(rules, view, players, language)
    return Preview(
        game=rules.key,
        phase=speaker.say(rules.presenter.phase_title(window.name, window.turn)),
        players=players,
        position=rules.to_position(view, players),
        secrets_of=[name for name in players if name in opening.exposed],
        notes=[speaker.say(note) for note in opening.notes],
        svg=rules.presenter.draw(view, speaker),
    )


def import_game(visit: Visit, given: Import) -> int:
    caller, (opening, options) = visit.require_caller(), read_import(visit, given)
    visit.spend(rates.GAMES)
    position, out = opening.position(), opening.rules.status(opening.state).out
    with visit.site.db.write() as session:
        room = create_game(visit.site, session, caller.id, given.title, opening.rules, options)
        room.row.opening = position
        for number, name in enumerate(opening.players):
            phrase = secrets.token_hex(8)
            room.seats.append(Seat(number=number, name=name, phrase=phrase, out=number in out))
        session.flush()
        for seat in room.seats:
            session.add(Claim(seat_id=seat.id, key=new_key(), exposed=seat.name in opening.exposed))
        room.log("import", msg("{name} imported the position.", name=caller.name), by=caller.name)
        if exposed := [name for name in opening.players if name in opening.exposed]:
            session.add(Insider(game_id=room.id, account_id=caller.id, window=0))
            told = msg("{name} has seen the secrets of {names}.", name=caller.name, names=exposed)
            room.log("secrets", told, by=caller.name)
        return room.id
