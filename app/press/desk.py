"""What the post's page and its API share."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.i18n import msg
from app.play.room import Room, reading
from app.press.document import Post
from app.press.posts import phase_post, signup_post
from app.press.tables import Letterhead
from app.typed_text import clean_text
from app.web import Visit
from app.web.keeping import keep, keep_for_anyone
from app.web.visits import same_secret

LONGEST_LETTERHEAD = 1000


@contextmanager
def reading_with_key(visit: Visit, game_id: int, key: str | None) -> Iterator[Room]:
    """A private game's key opens its public posts and maps to readers who are not logged in.

    The answer is kept until the game changes.
    """
    if key:
        with reading(visit.site, game_id) as room:
            if same_secret(key, room.row.press_key):
                keep_for_anyone(visit, room)
                yield room
                return
    with visit.reading(game_id) as room:
        keep(visit, room)
        yield room


def post_for(room: Room, account_id: int | None, number: int | None) -> Post:
    if not room.has_started and number is None:
        return signup_post(room, with_invitation=room.is_moderator(account_id))
    return phase_post(room, room.row.window if number is None else number)


def set_letterhead(visit: Visit, game_id: int, header: str, footer: str) -> Letterhead:
    with visit.locked(game_id) as room:
        visit.require_moderator(room)
        own = Letterhead(
            game_id=room.id,
            header=clean_text(header, msg("Header"), LONGEST_LETTERHEAD, required=False),
            footer=clean_text(footer, msg("Footer"), LONGEST_LETTERHEAD, required=False),
        )
        return room.session.merge(own)
