"""Asks a member whether an account that has opened their seat link may have the seat."""

from datetime import timedelta

from app.features.forum.members import link_of, member_of
from app.features.forum.outgoing.hints import NEW_LINK, long_enough
from app.features.forum.outgoing.seat_link import send_link
from app.features.forum.questions import Answer, ask_question, open_question
from app.features.seat_links import service
from app.i18n import msg
from app.server.auth.credentials import Caller
from app.server.play import LoadedGame, Seat

JOIN_ACCOUNT = "join account"
_SAME_PRESS = timedelta(minutes=5)
"""A button that is pressed again within this time asks nothing more."""


def ask_to_join(game: LoadedGame, seat: Seat, account: Caller) -> None:
    if (link := link_of(game)) and (member := member_of(game, seat)):
        text = msg(
            "Shall I join your seat to the Warpost account “{name}”? Agree only if it is yours:"
            " it will see your secrets and give your orders.",
            name=account.name,
        )
        last = open_question(game, member)
        if not (last and last.text == text.to_data() and game.now - last.asked_at < _SAME_PRESS):
            ask_question(game, link, member, JOIN_ACCOUNT, {"account": account.id}, text)


def answer_join(answer: Answer) -> None:
    game, seat, member = answer.game, answer.seat, answer.member
    if answer.is_yes:
        account = service.join(game, seat, answer.data["account"])
        member.account_id = account.id
        text = msg(
            "Your seat is joined to “{name}”. Log in to use the site, or go on playing here.",
            name=account.name,
        )
    else:
        text = msg(
            "Your seat stays as it is. If someone else has your link, answer “{new_link}”.",
            new_link=long_enough(game, NEW_LINK),
        )
    send_link(game, answer.link, seat, member, text)
