"""Editing the position without showing it to anyone who may not see it."""

import json
from dataclasses import dataclass

from app.engine import PUBLIC, REFEREE, Effects, Json, Refused, Viewer
from app.features.moderation.position_patches import (
    carried_over,
    changes,
    holds,
    merged,
    respelled,
    spelled,
)
from app.i18n import msg
from app.problems import Forbidden
from app.referee.inputs import Edit
from app.server.play.loaded_game import LoadedGame
from app.server.play.steps import play
from app.typed_text import clean_text

LARGEST_PATCH = 100_000


@dataclass(frozen=True, slots=True)
class Draft:
    """A patch, tried on what one viewer sees."""

    before: Json
    edited: Json
    effects: list[str]


def position_of(game: LoadedGame, viewer: Viewer) -> Json:
    return game.rules.to_position(game.view(viewer), game.players)


def draft_in_public(game: LoadedGame, patch: Json) -> Draft:
    """Reads only the public position, so neither its result nor a refusal can tell a secret."""
    before = position_of(game, PUBLIC)
    edited = merged(before, _checked(game, patch))
    old, new = _as_read(game, before), _as_read(game, edited)
    for path, _, _ in changes(before, edited):
        if path[0] != "territories" and not (holds(before, path) or holds(new, path)):
            fault = msg("This edit touches a secret.")
            raise Forbidden(msg("{where}: {fault}", where=".".join(path), fault=fault))
    effects = [spelled(*change) for change in changes(old, new)]
    if not effects:
        raise Refused(msg("That changes nothing."))
    return Draft(before, edited, effects)


def edit_in_public(game: LoadedGame, patch: Json) -> None:
    draft = draft_in_public(game, patch)
    try:
        whole = carried_over(draft.before, draft.edited, position_of(game, REFEREE))
        play(game, Edit(whole, game.players))
    except Refused:
        # Its own reason might name a hidden card.
        raise Forbidden(msg("This edit touches a secret.")) from None


def edit_anything(game: LoadedGame, patch: Json) -> None:
    before = position_of(game, REFEREE)
    edited = merged(before, _checked(game, patch))
    if edited == before:
        raise Refused(msg("That changes nothing."))
    play(game, Edit(edited, game.players))


def _checked(game: LoadedGame, patch: Json) -> Json:
    try:
        text = json.dumps(patch, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise Refused(msg("This is not valid ({detail}).", detail=str(error))) from None
    clean_text(text.replace("\\u0000", "\0"), msg("Changes"), LARGEST_PATCH)
    return respelled(patch, game.lexicon(), game.players)


def _as_read(game: LoadedGame, position: Json) -> Json:
    """The public position once the rules have read it, with made-up secrets."""
    rules = game.rules
    state = rules.from_position(position, game.players, Effects.for_window(bytes(32), "", 0))
    return rules.to_position(rules.view(state, PUBLIC), game.players)
