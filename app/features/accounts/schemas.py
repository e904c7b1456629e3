from datetime import datetime

from pydantic import BaseModel, Field


class _Credentials(BaseModel):
    name: str
    password: str


class Login(_Credentials):
    """A new account."""

    invitation: str = Field("", max_length=100, description="The key in an invitation's link")


class TokenRequest(_Credentials):
    label: str = ""


class Password(BaseModel):
    password: str


class PasswordChange(Password):
    new: str


class Forgotten(BaseModel):
    name: str


class AccountOut(BaseModel):
    id: int
    name: str


class TokenOut(BaseModel):
    token: str


class KeyOut(BaseModel):
    id: int
    label: str
    created_at: datetime
    current: bool = Field(description="Whether this request used it")
