from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class ClockStatus(BaseModel):
    works: bool
    lag_seconds: int = Field(description="How long the most overdue game has waited")
    last_beat: datetime | None


class StuckDeliveries(BaseModel):
    channel: str
    host: str
    waiting: int
    failed: int = Field(description="Given up within the last two days")
    since: datetime
    error: str | None


class StalledGame(BaseModel):
    id: int
    title: str
    error: str | None = Field(description="The type of the error that paused it")


class DiskStatus(BaseModel):
    free_bytes: int
    total_bytes: int
    is_low: bool


class MailStatus(BaseModel):
    state: Literal["off", "unknown", "works", "fails"] = Field(
        description="How the latest message went"
    )
    error: str | None = None


class AlertOut(BaseModel):
    topic: str
    text: str
    at: datetime


class SiteStatus(BaseModel):
    """Other features add fields, such as the last good backup."""

    model_config = ConfigDict(extra="allow")

    alerts: list[AlertOut]
    clock: ClockStatus
    deliveries: list[StuckDeliveries]
    paused_games: list[StalledGame] = Field(description="Paused by an error")
    abandoned_games: list[StalledGame] = Field(description="Unfinished, with no active moderator")
    disk: DiskStatus | None = Field(description="Of the SQLite file, or else of the data folder")
    mail: MailStatus
