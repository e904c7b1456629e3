from app.features.forum import connections, schemas, service
from app.features.forum.members import link_of
from app.i18n import msg
from app.problems import NotFound
from app.server.limits.concurrency import FILE_PARSING, FORUM_CALLS, queued
from app.server.web import Context, api_router

router = api_router("Forum")


@router.get("/games/{game_id}/forum")
def read_forum_link(ctx: Context, game_id: int) -> schemas.LinkOut:
    """The game's thread, and for the moderator the link's status."""
    with ctx.read_game(game_id) as game:
        link = link_of(game)
        if link is None:
            raise NotFound(msg("This game is not linked to a forum."))
        return service.describe(ctx, game, link)


@router.put("/games/{game_id}/forum", dependencies=[queued(FORUM_CALLS)])
def link_forum(ctx: Context, game_id: int, given: schemas.LinkIn) -> schemas.LinkOut:
    """Links the game to a thread. Nothing but a new thread is posted until the link's test."""
    service.save(ctx, game_id, given)
    return read_forum_link(ctx, game_id)


@router.delete("/games/{game_id}/forum", status_code=204, dependencies=[queued(FORUM_CALLS)])
def unlink_forum(ctx: Context, game_id: int) -> None:
    """Removes the thread, the keys and the players' forum names."""
    service.unlink(ctx, game_id)


@router.post("/games/{game_id}/forum/test", dependencies=[queued(FORUM_CALLS)])
def test_forum_link(ctx: Context, game_id: int) -> schemas.LinkOut:
    """Names each missing permission. A pass starts the link, and retries what is waiting."""
    service.test(ctx, game_id)
    return read_forum_link(ctx, game_id)


@router.post("/games/{game_id}/forum/me")
def link_own_forum_name(ctx: Context, game_id: int, given: schemas.OwnName) -> schemas.LinkOut:
    """Gives a seated player the code to post on the forum."""
    service.link_own_name(ctx, game_id, given.name)
    return read_forum_link(ctx, game_id)


@router.post("/games/{game_id}/forum/members", dependencies=[queued(FORUM_CALLS)])
def seat_forum_member(ctx: Context, game_id: int, given: schemas.MemberIn) -> schemas.LinkOut:
    """The moderator seats a forum member who has no account here."""
    service.seat_member(ctx, game_id, given.name, given.seat)
    return read_forum_link(ctx, game_id)


@router.delete("/games/{game_id}/forum/members/{seat}", status_code=204)
def forget_forum_member(ctx: Context, game_id: int, seat: int) -> None:
    """Removes the forum name from a seat: one's own, or any for the moderator."""
    service.forget_member(ctx, game_id, seat)


@router.get("/games/{game_id}/forum/members/{seat}/secrets")
def read_secrets_to_relay(ctx: Context, game_id: int, seat: int) -> schemas.Answer:
    """On a forum without an API: the private message for a player without an account."""
    return service.secrets_to_relay(ctx, game_id, seat)


@router.post("/games/{game_id}/forum/paste", dependencies=[queued(FILE_PARSING)])
def preview_paste(ctx: Context, game_id: int, given: schemas.Paste) -> schemas.Preview:
    """Lists the orders found in a pasted page, and changes nothing."""
    return service.preview(ctx, game_id, given.text, private=given.private)


@router.post("/games/{game_id}/forum/confirm")
def confirm_paste(ctx: Context, game_id: int, given: schemas.Confirmation) -> list[schemas.Answer]:
    """Applies the orders of the posts chosen from a preview."""
    return service.confirm(ctx, game_id, given)


@router.get("/forum-connections")
def list_forum_connections(ctx: Context) -> list[schemas.ConnectionOut]:
    """Your saved connections. Nobody else can see or use them."""
    return connections.list_own(ctx)


@router.post("/forum-connections", status_code=201, dependencies=[queued(FORUM_CALLS)])
def save_forum_connection(ctx: Context, given: schemas.ConnectionIn) -> schemas.ConnectionOut:
    """Logs in, and saves the login. For a bot that is saved already, it replaces the key."""
    return connections.save(ctx, given)


@router.delete("/forum-connections/{connection_id}", status_code=204)
def delete_forum_connection(ctx: Context, connection_id: int) -> None:
    """Its games go on until they are unlinked."""
    connections.delete(ctx, connection_id)
