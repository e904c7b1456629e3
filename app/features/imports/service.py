"""Turns an imported file into a preview, or into a game that waits for its players."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from app.engine import PUBLIC, Refused
from app.engine.decoding import decode_upload
from app.features.attendance.models import Insider
from app.features.game_settings.files import require_small
from app.features.game_settings.presets import with_preset
from app.features.game_settings.samples import speaker_for
from app.features.imports.claims import new_key
from app.features.imports.models import Claim
from app.features.imports.openings import Opening, from_case, from_table, is_case
from app.features.imports.schemas import Import, Preview
from app.games import bind
from app.i18n import msg
from app.server.limits import rates
from app.server.play import LoadedGame, Seat
from app.server.play.options import Options, split_settings
from app.server.play.seats import create_game
from app.server.web import RequestContext
from app.server.web.idempotency import Once


def read_import(ctx: RequestContext, given: Import) -> tuple[Opening, Options]:
    ctx.require_caller()
    ctx.spend(rates.UPLOADS)
    require_small(len(given.text))
    text = decode_upload(given.text.encode(errors="replace"))
    options, own = split_settings(with_preset(ctx, given.game, given.preset, given.settings))
    if options.anonymous:
        raise Refused(msg("An imported game cannot be anonymous."))
    opening = (
        from_case(text) if is_case(text) else from_table(text, bind(given.game, own), given.answers)
    )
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


@contextmanager
def imported_game(ctx: RequestContext, given: Import, once: Once) -> Iterator[LoadedGame]:
    """Create the game. It is committed when the block ends."""
    caller, (opening, options) = ctx.require_caller(), read_import(ctx, given)
    ctx.spend(rates.GAMES)
    position, out = opening.position(), opening.rules.status(opening.state).out
    with ctx.site.db.write() as session:
        once.claim(session)
        game = create_game(ctx.site, session, caller.id, given.title, opening.rules, options)
        game.row.opening = position
        for number, name in enumerate(opening.players):
            phrase = secrets.token_hex(8)
            game.seats.append(Seat(number=number, name=name, phrase=phrase, out=number in out))
        session.flush()
        for seat in game.seats:
            session.add(Claim(seat_id=seat.id, key=new_key(), exposed=seat.name in opening.exposed))
        game.log("import", msg("{name} imported the position.", name=caller.name), by=caller.name)
        if exposed := [name for name in opening.players if name in opening.exposed]:
            session.add(Insider(game_id=game.id, account_id=caller.id, window=0))
            text = msg("{name} has seen the secrets of {names}.", name=caller.name, names=exposed)
            game.log("secrets", text, by=caller.name)
        yield game
