"""The forums that have an API, by the names of their dialects."""

from app.forum.adapters.base import Forum
from app.forum.adapters.discord import Discord
from app.forum.adapters.discourse import Discourse
from app.forum.adapters.misago import Misago
from app.forum.adapters.nodebb import NodeBB
from app.forum.adapters.xenforo import XenForo

ADAPTERS: dict[str, type[Forum]] = {
    "discourse": Discourse,
    "xenforo": XenForo,
    "nodebb": NodeBB,
    "misago": Misago,
    "discord": Discord,
}
