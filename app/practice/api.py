from pydantic import BaseModel, ConfigDict, Field

from app.accounts.api import AccountOut, Login
from app.games import MAIN_GAME
from app.identity.credentials import SESSION_LIFE, TOKEN, issue
from app.limits import rates
from app.limits.counting import spend
from app.play.tables import GameRow
from app.practice.games import games_of
from app.practice.guests import begin, sign_up
from app.practice.guide import close_guide, lesson_for
from app.web import Visiting, api_router

router = api_router("Practice")


class PracticeAsked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: str = Field(MAIN_GAME, max_length=60)
    afresh: bool = Field(False, description="Deletes the one in play, instead of going on with it")


class PracticeBegun(BaseModel):
    id: int
    token: str | None = Field(description="A new guest's, if the call had none")


class PracticeOut(BaseModel):
    id: int
    game: str
    status: str


@router.post("/practice", status_code=201)
def start_practice(visit: Visiting, body: PracticeAsked) -> PracticeBegun:
    """The caller's game of this variant against bots. It has no deadlines, and needs no account."""
    site, caller = visit.site, visit.caller
    visit.spend(rates.GAMES if caller else rates.GUESTS)
    account_id, game_id = begin(site, caller, body.game, visit.language, afresh=body.afresh)
    token = None if caller else issue(site, account_id, TOKEN, life=SESSION_LIFE)
    return PracticeBegun(id=game_id, token=token)


@router.get("/practice")
def list_practice(visit: Visiting) -> list[PracticeOut]:
    """The caller's practice games, newest first."""
    query = games_of(visit.require_caller().id).where(GameRow.practice)
    with visit.site.db.read() as session:
        rows = session.scalars(query)
        return [PracticeOut(id=row.id, game=row.game, status=row.status) for row in rows]


@router.post("/practice/account")
def sign_guest_up(visit: Visiting, body: Login) -> AccountOut:
    """Gives a guest a name and a password. Its token and its games stay."""
    spend(visit.site, rates.SIGNUPS, visit.address)
    account = sign_up(visit.site, visit.require_caller(), body.name, body.password)
    return AccountOut(id=account.id, name=account.name)


@router.get("/games/{game_id}/practice/guide")
def read_guide(visit: Visiting, game_id: int) -> list[str]:
    """What a first game of Forum War advises now. Any other game has no advice."""
    with visit.reading(game_id) as room:
        lesson, speaker = lesson_for(room, visit.require_seat(room)), visit.speaker(room)
        return [speaker.say(line) for line in lesson.lines] if lesson else []


@router.delete("/games/{game_id}/practice/guide", status_code=204)
def delete_guide(visit: Visiting, game_id: int) -> None:
    """Ends the advice."""
    with visit.locked(game_id) as room:
        close_guide(room)
