"""The forum bridge."""

from pydantic import BaseModel, Field

from app.forum import desk
from app.forum.desk import LinkOut
from app.forum.linking import LinkIn
from app.forum.members import link_of
from app.forum.pasting import Answer, Confirmation, Preview
from app.i18n import msg
from app.problems import NotFound
from app.web import Visiting, api_router

router = api_router("Forum")


class MemberIn(BaseModel):
    name: str = Field(description="On the forum")
    seat: int | None = Field(None, description="A seat that nobody plays. Without it, a new one.")


class OwnName(BaseModel):
    name: str = Field("", description="Only for a forum without an API")


class Paste(BaseModel):
    text: str = Field(description="A page's source, or its text")
    private: bool = Field(False, description="Private messages need no marker")


@router.get("/games/{game_id}/forum")
def read_forum_link(visit: Visiting, game_id: int) -> LinkOut:
    """The game's thread, and for the moderator how the link is doing."""
    with visit.reading(game_id) as room:
        link = link_of(room)
        if link is None:
            raise NotFound(msg("This game is not linked to a forum."))
        return desk.describe(visit, room, link)


@router.put("/games/{game_id}/forum")
def link_forum(visit: Visiting, game_id: int, given: LinkIn) -> LinkOut:
    """Links the game to a thread. Nothing is posted until the link has passed its test."""
    desk.save(visit, game_id, given)
    return read_forum_link(visit, game_id)


@router.delete("/games/{game_id}/forum", status_code=204)
def unlink_forum(visit: Visiting, game_id: int) -> None:
    """Forgets the thread, the keys and the players' forum names."""
    desk.unlink(visit, game_id)


@router.post("/games/{game_id}/forum/test")
def test_forum_link(visit: Visiting, game_id: int) -> LinkOut:
    """Names each missing permission. A pass starts the link, and retries what is waiting."""
    desk.test(visit, game_id)
    return read_forum_link(visit, game_id)


@router.post("/games/{game_id}/forum/me")
def link_own_forum_name(visit: Visiting, game_id: int, given: OwnName) -> LinkOut:
    """Gives a seated player the code to post on the forum."""
    desk.link_own_name(visit, game_id, given.name)
    return read_forum_link(visit, game_id)


@router.post("/games/{game_id}/forum/members")
def seat_forum_member(visit: Visiting, game_id: int, given: MemberIn) -> LinkOut:
    """The moderator seats a forum member who has no account here."""
    desk.seat_member(visit, game_id, given.name, given.seat)
    return read_forum_link(visit, game_id)


@router.delete("/games/{game_id}/forum/members/{seat}", status_code=204)
def forget_forum_member(visit: Visiting, game_id: int, seat: int) -> None:
    """Takes the forum name from a seat: one's own, or any for the moderator."""
    desk.forget_member(visit, game_id, seat)


@router.get("/games/{game_id}/forum/members/{seat}/secrets")
def read_secrets_to_relay(visit: Visiting, game_id: int, seat: int) -> Answer:
    """On a forum without an API: the private message for a player without an account."""
    return desk.secrets_to_relay(visit, game_id, seat)


@router.post("/games/{game_id}/forum/paste")
def preview_paste(visit: Visiting, game_id: int, given: Paste) -> Preview:
    """Whose orders a pasted page holds. It changes nothing."""
    return desk.preview(visit, game_id, given.text, private=given.private)


@router.post("/games/{game_id}/forum/confirm")
def confirm_paste(visit: Visiting, game_id: int, given: Confirmation) -> list[Answer]:
    """Gives the orders of the chosen posts of a preview."""
    return desk.confirm(visit, game_id, given)
