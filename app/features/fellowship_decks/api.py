"""Deck lists and the card database through the API."""

from dataclasses import asdict
from typing import Annotated

from fastapi import Body
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.features.fellowship_decks import service
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.web import PRACTICE, Context, allow, api_router

router = api_router("Decks")


class DeckIn(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(description="A list from GCCG, NetMECCG or Cardnum, or lines like `2x Name`")
    check_only: bool = Field(False, description="Works before the game starts, too")


class DeckOut(BaseModel):
    hazards: int
    resources: int = Field(description="With the characters")
    pool: int
    sideboard: int
    sites: int
    to_confirm: str | None = Field(description="The checks that are left to the moderator")


class DatabaseOut(BaseModel):
    cards: int


@router.post("/games/{game_id}/deck", dependencies=[allow(PRACTICE)])
def post_deck(ctx: Context, game_id: int, body: DeckIn) -> DeckOut:
    """Hands in the caller's secret deck list. 422 lists each fault by line; 0 is the whole list."""
    counted = (service.check_list if body.check_only else service.hand_in)(ctx, game_id, body.text)
    to_confirm = ctx.speaker().say(counted.to_confirm) if counted.to_confirm else None
    return DeckOut(**asdict(counted) | {"to_confirm": to_confirm})


@router.put("/games/{game_id}/cards", dependencies=[allow(PRACTICE), queued(FILE_PARSING)])
def put_cards(ctx: Context, game_id: int, body: Annotated[Json, Body()]) -> DatabaseOut:
    """Takes the Council of Elrond's cards.json, from the moderator and before the start.

    The Council offers it for non-profit use, with credit, and asks to be told.
    """
    return DatabaseOut(cards=service.set_database(ctx, game_id, body))
