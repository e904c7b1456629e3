"""Moderators can act only on the public thread."""

from typing import Literal

from pydantic import Field

from app.features.chat.models import EVERYONE, Bookmark, ChatMessage
from app.features.chat.threads import PUBLIC
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.i18n import msg
from app.problems import Conflict, NotFound
from app.server.db import LARGEST_ID


class Hide(ModeratorAction):
    """Hides a message of the public thread from everyone."""

    action: Literal["hide"]
    message: int = Field(ge=1, le=LARGEST_ID, description="The message's number")

    def apply(self, action_ctx: ActionContext) -> None:
        session, thread = action_ctx.game.session, (action_ctx.game.id, EVERYONE, PUBLIC)
        message = session.get(ChatMessage, (*thread, self.message))
        if message is None:
            raise NotFound(msg("There is no such message."))
        if message.hidden:
            raise Conflict(msg("A moderator hid this message."))
        message.hidden = True
        session.get_one(Bookmark, thread).hides += 1
        entry = msg("A message by {name} was hidden.", name=message.author)
        action_ctx.log(entry, number=message.number)
