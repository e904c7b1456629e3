from datetime import datetime

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from app.features.notifications.models import Channel, Kind


class NoticeOut(BaseModel):
    kind: Kind
    game: int
    title: str = Field(description="The game's title")
    text: str = Field(description="Plain text; it may have several lines")
    url: str
    at: datetime
    deadline: datetime | None = Field(description="Set while the notice's phase is open")
    read: bool


class Seen(BaseModel):
    until: AwareDatetime | None = Field(None, description="Later notices stay unread")


class Choices(BaseModel):
    """Omitted fields and channels are not changed."""

    model_config = ConfigDict(extra="forbid")

    kinds: dict[Channel, list[Kind]] = Field({}, description="The kinds wanted on each channel")
    webhook: str | None = Field(None, description="An address; null removes it")


class ChoicesOut(Choices):
    webhook_secret: str | None = Field(description="Signs each call: see standardwebhooks.com")
    webhook_on: bool = Field(description="False after many failures, until it is saved again")
    webhook_error: str | None
    calendar: str = Field(description="The address of an iCalendar feed of the caller's deadlines")


class AddressIn(BaseModel):
    address: str | None = Field(description="Null removes it")
    password: str = Field(description="Required, because the address can reset it")


class AddressOut(BaseModel):
    address: str | None
    confirmed: bool
