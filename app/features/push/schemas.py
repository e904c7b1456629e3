from pydantic import BaseModel, Field


class PushKeys(BaseModel):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=100)


class PushTarget(BaseModel):
    """A browser's `PushSubscription`, as its `toJSON` gives it."""

    endpoint: str
    keys: PushKeys


class PushOut(BaseModel):
    key: str = Field(description="The `applicationServerKey` with which to subscribe")
    on: bool = Field(description="Whether this login has a subscription")
    endpoint: str | None
    language: str | None = Field(description="The language in which it was made")
