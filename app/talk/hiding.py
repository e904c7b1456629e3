"""The moderator's power over the public thread. Nothing else is open to them."""

from typing import Literal

from pydantic import Field

from app.i18n import msg
from app.moderation.powers import Deed, Power, power
from app.problems import Conflict, NotFound
from app.store import LARGEST_ID
from app.talk.tables import EVERYONE, Bookmark, Said
from app.talk.threads import PUBLIC


@power
class Hide(Power):
    """Hides a message of the public thread from everyone."""

    action: Literal["hide"]
    message: int = Field(ge=1, le=LARGEST_ID, description="Its number")

    def use(self, deed: Deed) -> None:
        session, thread = deed.room.session, (deed.room.id, EVERYONE, PUBLIC)
        said = session.get(Said, (*thread, self.message))
        if said is None:
            raise NotFound(msg("There is no such message."))
        if said.hidden:
            raise Conflict(msg("A moderator hid this message."))
        said.hidden = True
        session.get_one(Bookmark, thread).hides += 1
        deed.log(msg("A message by {name} was hidden.", name=said.author), number=said.number)
