"""The forums that have an API, by the names of their dialects."""

from app.features.forum.adapters.base import Forum
from app.features.forum.adapters.discord import Discord
from app.features.forum.adapters.discourse import Discourse
from app.features.forum.adapters.misago import Misago
from app.features.forum.adapters.nodebb import NodeBB
from app.features.forum.adapters.xenforo import XenForo

ADAPTERS: dict[str, type[Forum]] = {
    "discourse": Discourse,
    "xenforo": XenForo,
    "nodebb": NodeBB,
    "misago": Misago,
    "discord": Discord,
}
