"""The supported forums. docs/add-a-forum.md explains how to add one."""

from app.features.forum.adapters.base import ApiForum, Forum
from app.features.forum.adapters.discord import Discord
from app.features.forum.adapters.discourse import Discourse
from app.features.forum.adapters.misago import Misago
from app.features.forum.adapters.mybb import MyBB
from app.features.forum.adapters.nodebb import NodeBB
from app.features.forum.adapters.phpbb import PhpBB
from app.features.forum.adapters.smf import SMF
from app.features.forum.adapters.xenforo import XenForo
from app.features.posts.dialects import BBCode, Dialect, Markdown

_ALL: list[type[Forum]] = [Discourse, PhpBB, XenForo, MyBB, SMF, NodeBB, Misago, Discord]

API_FORUMS = {each.kind: each for each in _ALL if issubclass(each, ApiForum)}
FORUMS = {each.kind: each for each in (*API_FORUMS.values(), *_ALL)}
"""Those with an API first."""
DIALECTS: dict[str, Dialect] = {
    "bbcode": BBCode(name="BBCode", limit=20_000),
    "markdown": Markdown(name="Markdown", limit=32_000, has_tables=True),
    "text": Dialect(name="Text", limit=1_000_000),
    **{each.kind: each.dialect for each in _ALL if isinstance(each.dialect, BBCode)},
    **{each.kind: each.dialect for each in _ALL},
}
"""The export formats: the generic ones, then the BBCode forums, then the rest."""
