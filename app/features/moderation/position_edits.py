"""Edit a game's position without revealing its secrets."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from app.engine import PLAYER, PUBLIC, REFEREE, Effects, Json, Lexicon, Refused, Viewer
from app.i18n import msg
from app.kit.limits import capped, require_small_counts
from app.problems import Forbidden
from app.referee.inputs import Edit
from app.server.play import LoadedGame
from app.server.play.steps import play
from app.typed_text import clean_text

LARGEST_PATCH = 100_000
Path = tuple[str, ...]
Change = tuple[Path, Any, Any]
"""A place in a position, with its old and its new value."""
_MAX_DEPTH = 8
_KEYED_BY = {"territories": "territory", "seats": PLAYER}
_TOUCHES_A_SECRET = msg(
    "This edit touches a secret. Only a moderator who has opened the secrets can make it."
)


@dataclass(frozen=True, slots=True)
class Draft:
    """A patch applied to a position, and not yet saved."""

    before: Json
    edited: Json
    changes: list[Change]


def position_of(game: LoadedGame, viewer: Viewer) -> Json:
    return game.rules.to_position(game.view(viewer), game.players)


def draft_in_public(game: LoadedGame, patch: Json) -> Draft:
    """Read only the public position, so neither the result nor a refusal reveals a secret."""
    before = position_of(game, PUBLIC)
    edited = merge_patch(before, _clean_patch(game, patch))
    old, new = _normalized(game, before), _normalized(game, capped(edited, before))
    require_small_counts(new, old)
    for path, _, _ in changes(before, edited):
        if path[0] != "territories" and not (has_path(before, path) or has_path(new, path)):
            raise Forbidden(msg("{where}: {fault}", where=".".join(path), fault=_TOUCHES_A_SECRET))
    effects = list(changes(old, new))
    if not effects:
        raise Refused(msg("That changes nothing."))
    return Draft(before, edited, effects)


def edit_in_public(game: LoadedGame, patch: Json) -> None:
    draft = draft_in_public(game, patch)
    try:
        whole = keep_secrets(draft.before, draft.edited, position_of(game, REFEREE))
        play(game, Edit(whole, game.players))
    except Refused:
        # The original error might name a hidden card.
        raise Forbidden(_TOUCHES_A_SECRET) from None


def draft_with_secrets(game: LoadedGame, patch: Json) -> Draft:
    before = position_of(game, REFEREE)
    edited = merge_patch(before, _clean_patch(game, patch))
    if edited == before:
        raise Refused(msg("That changes nothing."))
    require_small_counts(_normalized(game, capped(edited, before), REFEREE), before)
    return Draft(before, edited, list(changes(before, edited)))


def edit_with_secrets(game: LoadedGame, patch: Json) -> None:
    play(game, Edit(draft_with_secrets(game, patch).edited, game.players))


def _clean_patch(game: LoadedGame, patch: Json) -> Json:
    try:
        text = json.dumps(patch, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise Refused(msg("This is not valid ({detail}).", detail=str(error))) from None
    clean_text(text.replace("\\u0000", "\0"), msg("Changes"), LARGEST_PATCH)
    return with_canonical_keys(patch, game.lexicon(), game.players)


def _normalized(game: LoadedGame, position: Json, viewer: Viewer = PUBLIC) -> Json:
    """Load a position through the rules, with missing secrets made up, as the viewer sees it."""
    rules = game.rules
    state = rules.from_position(position, game.players, Effects.for_window(bytes(32), "", 0))
    return rules.to_position(rules.view(state, viewer), game.players)


def with_canonical_keys(patch: Json, lexicon: Lexicon, players: list[str]) -> Json:
    """Replace typed names of territories and seats with the keys that a position uses."""

    def key_of(kind: str, name: str) -> str:
        if kind == PLAYER and name in players:
            return name
        found = lexicon[kind].named(name)
        if len(found) != 1:
            noun = lexicon[kind].noun
            raise Refused(msg("“{text}” is not a known {noun}.", text=name[:60], noun=noun))
        return players[int(found[0])] if kind == PLAYER else str(found[0])

    tables = {
        key: {key_of(kind, name): value for name, value in patch[key].items()}
        for key, kind in _KEYED_BY.items()
        if kind in lexicon and isinstance(patch.get(key), dict)
    }
    return patch | tables


def merge_patch(position: Any, patch: Any, depth: int = 0) -> Any:
    """Apply an RFC 7386 merge patch. TOML has no null, so an owner of "" removes the owner."""
    if not isinstance(patch, dict):
        return patch
    if depth > _MAX_DEPTH:
        raise Refused(msg("This is not a known key."))
    result = dict(position) if isinstance(position, dict) else {}
    for key, value in patch.items():
        if value is None or (value == "" and key == "owner"):
            result.pop(key, None)
        else:
            result[key] = merge_patch(result.get(key), value, depth + 1)
    return result


def changes(before: Any, after: Any, path: Path = ()) -> Iterator[Change]:
    before, after = _by_id(before) or before, _by_id(after) or after
    if before == after:
        return
    if isinstance(before or {}, dict) and isinstance(after or {}, dict) and (before or after):
        before, after = before or {}, after or {}
        for key in before | after:
            yield from changes(before.get(key), after.get(key), (*path, key))
    else:
        yield path, before, after


def has_path(position: Any, path: Path) -> bool:
    for key in path:
        position = _by_id(position) or position
        if not isinstance(position, dict) or key not in position:
            return False
        position = position[key]
    return True


def keep_secrets(public: Any, edited: Any, whole: Any) -> Any:
    """Apply the changes from `public` to `edited` to `whole`, leaving its secrets unchanged."""
    if edited == public:
        return whole
    if whole == public:
        return edited
    if isinstance(whole, dict) and isinstance(edited or {}, dict):
        public, edited = public if isinstance(public, dict) else {}, edited or {}
        parts = {
            k: keep_secrets(public.get(k), edited.get(k), whole.get(k)) for k in whole | edited
        }
        return {key: part for key, part in parts.items() if part is not None}
    if _by_id(whole) and (not edited or _by_id(edited)):
        public, edited = _by_id(public), _by_id(edited)
        kept = {k: item for k, item in _by_id(whole).items() if k in edited or k not in public}
        return [keep_secrets(public.get(k), edited.get(k), kept.get(k)) for k in kept | edited]
    raise Refused(_TOUCHES_A_SECRET)


def describe_change(path: Path, before: Any, after: Any) -> str:
    """Write a change with the position's own keys, for programs that read the log's `detail`."""

    def shown(value: Any) -> str:
        if value is None or isinstance(value, str):
            return value or "–"
        return json.dumps(value, ensure_ascii=False)

    return f"{'.'.join(path)}: {shown(before)} → {shown(after)}"


def _by_id(items: Any) -> Json:
    """Index a list of items that have ids, such as pieces. Return {} for anything else."""
    if isinstance(items, list) and all(isinstance(i, dict) and "id" in i for i in items):
        return {str(item["id"]): item for item in items}
    return {}
