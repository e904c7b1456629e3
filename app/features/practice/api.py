from app.features.accounts.schemas import AccountOut, Login
from app.features.practice.forum_war_guide import close_guide, lesson_for
from app.features.practice.owners import games_of
from app.features.practice.schemas import PracticeAsked, PracticeBegun, PracticeOut
from app.features.practice.service import begin_practice, opponents_of, sign_up
from app.server.auth.credentials import SESSION_LIFE, TOKEN, issue_credential
from app.server.limits import rates
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.limits.counters import spend
from app.server.play import GameRow
from app.server.web import PRACTICE, VISITORS, Context, allow, api_router

router = api_router("Practice")


@router.post("/practice", status_code=201, dependencies=[allow(PRACTICE)])
def start_practice(ctx: Context, body: PracticeAsked) -> PracticeBegun:
    """The caller's game of this variant against bots. It has no deadlines, and needs no account."""
    site, caller = ctx.site, ctx.caller
    ctx.spend(rates.GAMES if caller else rates.GUESTS)
    account_id, game_id = begin_practice(
        site, caller, body.game, ctx.language, afresh=body.afresh, bot=body.bot
    )
    token = None if caller else issue_credential(site, account_id, TOKEN, life=SESSION_LIFE)
    return PracticeBegun(id=game_id, token=token)


@router.get("/practice", dependencies=[allow(PRACTICE)])
def list_practice(ctx: Context) -> list[PracticeOut]:
    """The caller's practice games, newest first."""
    query = games_of(ctx.require_caller().id).where(GameRow.practice)
    with ctx.site.db.read() as session:
        rows = session.scalars(query)
        return [
            PracticeOut(id=row.id, game=row.game, status=row.status, bot=opponents_of(row))
            for row in rows
        ]


@router.post(
    "/practice/account", dependencies=[allow(VISITORS, PRACTICE), queued(PASSWORD_HASHING)]
)
def sign_guest_up(ctx: Context, body: Login) -> AccountOut:
    """Gives a guest a name and a password. Its token and its games stay."""
    spend(ctx.site, rates.SIGNUPS, ctx.address)
    account = sign_up(ctx.site, ctx.require_caller(), body.name, body.password)
    return AccountOut(id=account.id, name=account.name)


@router.get("/games/{game_id}/practice/guide", dependencies=[allow(PRACTICE)])
def read_guide(ctx: Context, game_id: int) -> list[str]:
    """The guide's current advice in a first game of Forum War. Empty in any other game."""
    with ctx.read_game(game_id) as game:
        lesson, speaker = lesson_for(game, ctx.require_seat(game)), ctx.speaker(game)
        return [speaker.say(line) for line in lesson.lines] if lesson else []


@router.delete("/games/{game_id}/practice/guide", status_code=204, dependencies=[allow(PRACTICE)])
def delete_guide(ctx: Context, game_id: int) -> None:
    """Hides the guide for the rest of the game."""
    with ctx.change_game(game_id) as game:
        close_guide(game)
