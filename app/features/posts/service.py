"""What the post's page and its API share."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.features.posts.document import Post
from app.features.posts.models import Letterhead
from app.features.posts.reports import phase_post, signup_post
from app.i18n import msg
from app.server.play.loaded_game import LoadedGame, read_game
from app.server.web import RequestContext
from app.server.web.context import same_secret
from app.server.web.response_cache import mark_cacheable, mark_cacheable_for_anyone
from app.typed_text import clean_text

LONGEST_LETTERHEAD = 1000


@contextmanager
def reading_with_key(ctx: RequestContext, game_id: int, key: str | None) -> Iterator[LoadedGame]:
    """A private game's key opens its public posts and maps to readers who are not logged in.

    The answer is kept until the game changes.
    """
    if key:
        with read_game(ctx.site, game_id) as game:
            if same_secret(key, game.row.press_key):
                mark_cacheable_for_anyone(ctx, game)
                yield game
                return
    with ctx.read_game(game_id) as game:
        mark_cacheable(ctx, game)
        yield game


def post_for(game: LoadedGame, account_id: int | None, number: int | None) -> Post:
    if not game.has_started and number is None:
        return signup_post(game, with_invitation=game.is_moderator(account_id))
    return phase_post(game, game.row.window if number is None else number)


def set_letterhead(ctx: RequestContext, game_id: int, header: str, footer: str) -> Letterhead:
    with ctx.change_game(game_id) as game:
        ctx.require_moderator(game)
        own = Letterhead(
            game_id=game.id,
            header=clean_text(header, msg("Header"), LONGEST_LETTERHEAD, required=False),
            footer=clean_text(footer, msg("Footer"), LONGEST_LETTERHEAD, required=False),
        )
        return game.session.merge(own)
