"""Changes to a position: merging them in, and telling what they were."""

import json
from collections.abc import Iterator
from typing import Any

from app.engine import PLAYER, Json, Lexicon, Refused
from app.i18n import fold, msg

Path = tuple[str, ...]
_DEEPEST = 8
_KEYED_BY = {"territories": "territory", "seats": PLAYER}


def respelled(patch: Json, lexicon: Lexicon, players: list[str]) -> Json:
    """With territories and seats under the keys that a position has for them."""

    def key_of(kind: str, name: str) -> str:
        if kind == PLAYER and name in players:
            return name
        found = lexicon[kind].exact(fold(name))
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


def merged(position: Any, patch: Any, depth: int = 0) -> Any:
    """RFC 7386. TOML has no null, so an owner of "" is none."""
    if not isinstance(patch, dict):
        return patch
    if depth > _DEEPEST:
        raise Refused(msg("This is not a known key."))
    result = dict(position) if isinstance(position, dict) else {}
    for key, value in patch.items():
        if value is None or (value == "" and key == "owner"):
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), value, depth + 1)
    return result


def changes(before: Any, after: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    before, after = _by_id(before) or before, _by_id(after) or after
    if before == after:
        return
    if isinstance(before or {}, dict) and isinstance(after or {}, dict) and (before or after):
        before, after = before or {}, after or {}
        for key in before | after:
            yield from changes(before.get(key), after.get(key), (*path, key))
    else:
        yield path, before, after


def holds(position: Any, path: Path) -> bool:
    for key in path:
        position = _by_id(position) or position
        if not isinstance(position, dict) or key not in position:
            return False
        position = position[key]
    return True


def carried_over(public: Any, edited: Any, whole: Any) -> Any:
    """`whole` with the changes that made `edited` of `public`, and its secrets as they were."""
    if edited == public:
        return whole
    if whole == public:
        return edited
    if isinstance(whole, dict) and isinstance(edited or {}, dict):
        public, edited = public if isinstance(public, dict) else {}, edited or {}
        parts = {
            k: carried_over(public.get(k), edited.get(k), whole.get(k)) for k in whole | edited
        }
        return {key: part for key, part in parts.items() if part is not None}
    if _by_id(whole) and (not edited or _by_id(edited)):
        public, edited = _by_id(public), _by_id(edited)
        kept = {k: item for k, item in _by_id(whole).items() if k in edited or k not in public}
        return [carried_over(public.get(k), edited.get(k), kept.get(k)) for k in kept | edited]
    raise Refused(msg("This edit touches a secret."))


def spelled(path: Path, before: Any, after: Any) -> str:
    def shown(value: Any) -> str:
        if value is None or isinstance(value, str):
            return value or "–"
        return json.dumps(value, ensure_ascii=False)

    return f"{'.'.join(path)}: {shown(before)} → {shown(after)}"


def _by_id(items: Any) -> Json:
    """A list of things that have ids, such as pieces, as a table. Empty for anything else."""
    if isinstance(items, list) and all(isinstance(i, dict) and "id" in i for i in items):
        return {str(item["id"]): item for item in items}
    return {}
