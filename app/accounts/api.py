from pydantic import BaseModel

from app.i18n import msg
from app.identity.accounts import authenticate, create_account
from app.identity.credentials import TOKEN, issue
from app.typed_text import clean_line
from app.web import Visiting, api_router

router = api_router("Accounts")


class Login(BaseModel):
    name: str
    password: str


class TokenRequest(Login):
    label: str = ""


class AccountOut(BaseModel):
    id: int
    name: str


class TokenOut(BaseModel):
    token: str


@router.post("/accounts", status_code=201)
def sign_up(visit: Visiting, body: Login) -> AccountOut:
    account = create_account(visit.site, body.name, body.password)
    return AccountOut(id=account.id, name=account.name)


@router.post("/tokens", status_code=201)
def make_token(visit: Visiting, body: TokenRequest) -> TokenOut:
    """Send the token as `Authorization: Bearer TOKEN`. It is shown once."""
    label = clean_line(body.label, msg("Name"), 60, required=False)
    account = authenticate(visit.site, body.name, body.password)
    return TokenOut(token=issue(visit.site, account.id, TOKEN, label))


@router.get("/me")
def who_am_i(visit: Visiting) -> AccountOut:
    caller = visit.require_caller()
    return AccountOut(id=caller.id, name=caller.name)
