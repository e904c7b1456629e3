from pydantic import BaseModel, Field


class Played(BaseModel):
    # Keeps the schema name that /openapi.json has published.
    __module__ = "app.attendance.profiles"
    id: int
    title: str
    status: str


class Profile(BaseModel):
    name: str
    games_playing: int
    games_finished: int
    games_won: int
    games_left: int = Field(description="By resigning, or by missing turns")
    turns_missed: int
    share_kept: int = Field(description="Turns kept in the last 10 games, in percent")
    games: list[Played] = Field(description="The latest public games")


class Ranked(BaseModel):
    game: str
    rank: int = Field(description="From 1. Equal ratings share a rank.")
    account_id: int
    name: str
    rating: int
    games: int
    wins: int
