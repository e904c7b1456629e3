"""Why a player did not get a territory that they picked."""

from collections.abc import Iterator, Mapping, Sequence

from app.engine import Action, Event
from app.games.forum_war.actions import Pick
from app.games.forum_war.setup import PICKS
from app.i18n import Message, msg


def skipped_picks(
    events: Sequence[Event], orders: Mapping[int, Sequence[Action]]
) -> Iterator[tuple[int, Message]]:
    picked = [event.data for event in events if event.kind == "picked"]
    owners = {place: each["seat"] for each in picked for place in each["territories"]}
    for seat in (each["seat"] for each in picked):
        granted = 0
        for wish in _wishes(orders, seat):
            owner = owners.get(wish)
            if granted == PICKS:
                break
            if owner == seat:
                granted += 1
            elif owner is not None and owner < seat and wish in _wishes(orders, owner):
                yield (
                    seat,
                    msg(
                        "Your pick of {place:territory} was skipped: {who:player} picks before you,"
                        " and took it.",
                        place=wish,
                        who=owner,
                    ),
                )
            else:
                yield (
                    seat,
                    msg(
                        "Your pick of {place:territory} was skipped: another player would have been"
                        " left short of territories.",
                        place=wish,
                    ),
                )


def _wishes(orders: Mapping[int, Sequence[Action]], seat: int) -> list[str]:
    picks = (order for order in orders.get(seat, ()) if isinstance(order, Pick))
    return [place for pick in picks for place in pick.territories]
