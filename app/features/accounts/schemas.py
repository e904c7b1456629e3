from datetime import datetime

from pydantic import BaseModel, Field


class Login(BaseModel):
    name: str
    password: str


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
