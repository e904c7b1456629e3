from datetime import datetime

from pydantic import BaseModel, Field


class Login(BaseModel):
    name: str
    password: str


class SignUp(Login):
    invitation: str = Field("", max_length=100, description="The key in an invitation's link")


class TokenRequest(Login):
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
