"""Moderators can act only on the public thread."""

from typing import Literal

from pydantic import Field

from app.features.chat.models import EVERYONE, Bookmark, ChatMessage
from app.features.chat.threads import PUBLIC
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.features.notifications import with_reason
from app.i18n import Message, msg
from app.problems import Conflict, NotFound
from app.server.db import LARGEST_ID
from app.server.play import LoadedGame

_QUOTED = 200


class Hide(ModeratorAction):
    """Hides a message of the public thread from everyone."""

    action: Literal["hide"]
    message: int = Field(ge=1, le=LARGEST_ID, description="The message's number")

    def _message(self, game: LoadedGame) -> ChatMessage:
        message = game.session.get(ChatMessage, (game.id, EVERYONE, PUBLIC, self.message))
        if message is None:
            raise NotFound(msg("There is no such message."))
        if message.hidden:
            raise Conflict(msg("A moderator hid this message."))
        return message

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        message = self._message(action_ctx.game)
        text = msg("A message by {name} will be hidden from everyone:", name=message.author)
        return [with_reason(text, message.text[:_QUOTED])]

    def apply(self, action_ctx: ActionContext) -> None:
        game, message = action_ctx.game, self._message(action_ctx.game)
        message.hidden = True
        game.session.get_one(Bookmark, (game.id, EVERYONE, PUBLIC)).hides += 1
        author = game.seat_of(message.sender) or message.sender
        action_ctx.tell(author, msg("A moderator hid a message of yours."), path="/talk")
        entry = msg("A message by {name} was hidden.", name=message.author)
        action_ctx.log(entry, number=message.number)
