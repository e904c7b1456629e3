from dataclasses import asdict
from typing import Annotated

from fastapi import Body

from app.engine import Json
from app.features.fellowship_decks import service
from app.features.fellowship_decks.schemas import DatabaseOut, DeckIn, DeckOut
from app.games.fellowship.cards import face
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.web import PRACTICE, SEAT_LINK, Context, allow, api_router

router = api_router("Decks")


@router.post("/games/{game_id}/deck", dependencies=[allow(PRACTICE, SEAT_LINK)])
def post_deck(ctx: Context, game_id: int, body: DeckIn) -> DeckOut:
    """Hands in the caller's secret deck list. 422 lists each fault by line; 0 is the whole list."""
    counted = (service.check_list if body.check_only else service.hand_in)(ctx, game_id, body.text)
    to_confirm = ctx.speaker().say(counted.to_confirm) if counted.to_confirm else None
    company = [face(card).name for card in counted.start.pool()]
    return DeckOut(**asdict(counted) | {"to_confirm": to_confirm, "company": company})


@router.put("/games/{game_id}/cards", dependencies=[allow(PRACTICE), queued(FILE_PARSING)])
def put_cards(ctx: Context, game_id: int, body: Annotated[Json, Body()]) -> DatabaseOut:
    """Takes the Council of Elrond's cards.json, from the moderator and before the start.

    The Council offers it for non-profit use, with credit, and asks to be told.
    """
    return DatabaseOut(cards=service.set_database(ctx, game_id, body))
