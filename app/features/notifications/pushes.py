"""Turns notices into pushes. A notice may hold a secret, so a push says only its kind."""

from typing import Literal

from sqlalchemy.orm import Session

from app.engine import Speaker
from app.features.notifications.models import ABOUT_ONE_PHASE, OFFER_TOPIC, Kind, Notice
from app.features.notifications.notice_text import path_of
from app.features.push.service import live_subscriptions
from app.features.push.tasks import Push, queue_push
from app.i18n import Message, msg
from app.server.auth.models import Account, Credential
from app.server.play import GameRow
from app.server.site import Site

_BY_KIND: dict[Kind, tuple[Message, Literal["low", "normal", "high"]]] = {
    "phase": (msg("The game awaits your orders."), "high"),
    "attack": (msg("You are under attack."), "high"),
    "deadline": (msg("The deadline is near."), "high"),
    "message": (msg("You have a new message."), "normal"),
    "thread": (msg("There is new public talk."), "low"),
    "end": (msg("The game is over."), "normal"),
    "seat": (msg("There is news for you."), "normal"),
    "moderation": (msg("The game needs its moderator."), "normal"),
}
_OFFER = msg("You have a new offer.")


def queue_pushes(site: Site, session: Session, account: Account, notices: list[Notice]) -> None:
    """`notices` are oldest first. Of those with one tag, only the latest is pushed."""
    query = live_subscriptions(site).where(Credential.account_id == account.id)
    latest = {_tag(notice): notice for notice in notices}
    for subscription in session.scalars(query).all() if latest else ():
        speaker = Speaker(account.language or subscription.language)
        for tag, notice in latest.items():
            row = session.get_one(GameRow, notice.game_id)
            is_offer = notice.topic.startswith(OFFER_TOPIC)
            window = notice.window if is_offer or notice.kind in ABOUT_ONE_PHASE else None
            text, urgency = _BY_KIND[notice.kind]
            said = speaker.say(_OFFER if is_offer else text)
            push = Push(row.title, said, _public_path(notice, row), tag, urgency, row.id, window)
            queue_push(site, session, subscription, push, row.deadline if window else None)


def _tag(notice: Notice) -> str:
    """A game's notices about play share one tag, so each push replaces the last."""
    is_play = notice.kind in (*ABOUT_ONE_PHASE, "attack", "end")
    return f"{notice.game_id}:{'play' if is_play else notice.kind}"


def _public_path(notice: Notice, row: GameRow) -> str:
    """The game's page or tab, without the part that would name a correspondent."""
    return "/".join(path_of(notice, row).split("/")[:4])
