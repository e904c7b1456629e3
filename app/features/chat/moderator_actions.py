"""The moderator's power over the public thread. Nothing else is open to them."""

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
    message: int = Field(ge=1, le=LARGEST_ID, description="Its number")

    def use(self, action_ctx: ActionContext) -> None:
        session, thread = action_ctx.game.session, (action_ctx.game.id, EVERYONE, PUBLIC)
        said = session.get(ChatMessage, (*thread, self.message))
        if said is None:
            raise NotFound(msg("There is no such message."))
        if said.hidden:
            raise Conflict(msg("A moderator hid this message."))
        said.hidden = True
        session.get_one(Bookmark, thread).hides += 1
        action_ctx.log(msg("A message by {name} was hidden.", name=said.author), number=said.number)
