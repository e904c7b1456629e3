"""Fetches a game's thread and its bot's conversations, with as few requests as it can."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from app.features.forum.adapters.base import ApiForum, ForumError, ForumMessage, MustWait, User
from app.features.forum.budget import Budget, Use
from app.features.forum.client import CLOCK_SLACK
from app.features.forum.incoming.groups import readers_of
from app.features.forum.incoming.inbox import Copy, Inbox, Listing, next_listing
from app.features.forum.incoming.plan import Plan
from app.features.forum.incoming.shown_links import without_keys
from app.features.forum.models import THREAD


@dataclass
class Read:
    """One read of a game's forum. If a request limit interrupts it, it goes on from there."""

    plan: Plan
    reread_after: datetime
    """A conversation that was fetched after this time counts as read again."""
    answers: dict[str, Any] = field(default_factory=dict)
    """The forum's answers so far."""
    listing: Listing | None = None
    copies: dict[str, Copy] = field(default_factory=dict)
    writers: set[str] = field(default_factory=set)
    """Those whose private messages this read was the first to see."""
    is_complete: bool = False
    """False while some rereads wait for room in the budget. What is new has been fetched."""

    @property
    def at(self) -> datetime:
        """Every message from before this time has been fetched."""
        return min(self.plan.began, self.listing.at) if self.listing else self.plan.began

    def fetch_thread(self, forum: ApiForum) -> None:
        forum.answers, plan = self.answers, self.plan
        if THREAD not in self.copies:
            self.copies[THREAD] = Copy(forum.read(None, plan.since), plan.since, plan.began)

    def fetch_conversations(self, forum: ApiForum, bot: User, inbox: Inbox, budget: Budget) -> None:
        plan = self.plan
        listing = self.listing = self.listing or self._list(forum, inbox)
        places = plan.conversations
        if listing.changes is not None:
            places = [place for place, (_, at) in listing.changes.items() if at >= plan.new_since]
        fetched = set()
        for place in places:
            copy, stamp = inbox.copies.get(place), listing.stamp_of(place)
            is_current = copy is not None and (copy.stamp == stamp or copy.at > listing.at)
            if copy and is_current and copy.since <= plan.new_since:
                self.copies[place] = copy
            else:
                self._fetch(forum, bot, inbox, listing, place)
                fetched.add(place)
        if budget.use is Use.READ:
            budget.use = Use.REREAD if plan.is_whole else Use.RECHECK
        for place in (each for each in plan.rereads if each not in fetched):
            copy = inbox.copies.get(place)
            if copy and copy.at > self.reread_after and copy.since <= plan.since:
                self.copies[place] = copy
                continue
            try:
                self._fetch(forum, bot, inbox, listing, place)
            except ForumError as error:
                if not is_request_limit(error) or budget.use is Use.MODERATOR:
                    raise
                return
        self.is_complete = True

    def _list(self, forum: ApiForum, inbox: Inbox) -> Listing:
        plan, last, since = self.plan, inbox.listing, self.plan.others_since
        if last and last.since <= plan.new_since:
            if last.at > plan.fresh_after:
                return last
            if not forum.keeps_messages:
                # Elsewhere, the listing brings the messages with it.
                since = max(since, min(last.at, plan.began) - CLOCK_SLACK)
        try:
            listed = forum.inbox(since)
        except ForumError as error:
            if error.status != 403 or plan.conversations:
                raise
            return Listing(since, plan.began, {})
        listing = next_listing(last, listed, since, plan.began)
        # Each game must learn for itself that messages are missing.
        inbox.listing = None if forum.is_holding_back else listing
        return listing

    def _fetch(
        self, forum: ApiForum, bot: User, inbox: Inbox, listing: Listing, place: str
    ) -> None:
        """Skip a conversation that the bot may not read."""
        plan, old = self.plan, inbox.copies.get(place)
        since = min(plan.others_since, plan.since) if place in plan.rereads else plan.others_since
        try:
            messages = forum.read(place, since)
        except ForumError as error:
            if error.status not in (403, 404):
                raise
            return
        known = {each.id for each in old.messages} if old else set()
        new = [each for each in messages if each.id not in known and each.at >= plan.new_since]
        self.writers |= {each.author.id for each in new} - {bot.id}
        kept = without_keys([_without_own_text(each, bot) for each in messages])
        readers, at = readers_of(forum, bot.id, place, messages), max(plan.began, listing.at)
        copy = Copy(kept, since, at, readers, listing.stamp_of(place))
        self.copies[place] = inbox.copies[place] = copy


def is_request_limit(error: ForumError) -> bool:
    return isinstance(error, MustWait) or error.status == 429


def _without_own_text(message: ForumMessage, bot: User) -> ForumMessage:
    """The bot's messages are long, and nothing reads them."""
    return replace(message, text="", source="") if message.author.id == bot.id else message
