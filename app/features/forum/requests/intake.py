"""Takes the requests out of a post or private message, and answers those who have no seat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from sqlalchemy import select

from app.engine import Refused
from app.engine.names import PLAYER
from app.features.attendance.votes import motions
from app.features.forum import members
from app.features.forum.adapters.base import ForumMessage
from app.features.forum.commands import (
    CODE,
    JOIN,
    STATUS,
    has_marker,
    is_word,
    join_phrase,
    parse_ask,
    parse_public,
)
from app.features.forum.models import THREAD, Link
from app.features.forum.openings import split_opening
from app.features.forum.outgoing.private import contact_of
from app.features.forum.questions import (
    Question,
    choice_named,
    close_question,
    open_question,
    parse_answer,
    pose_question,
    question_again,
)
from app.features.forum.requests import actions, answers
from app.features.forum.requests.answers import reply
from app.features.forum.requests.games import Sender, candidates, in_each_game, titles_of
from app.features.forum.requests.kinds import ENQUIRIES, Kind, Request, Setting
from app.features.forum.requests.message_records import ANSWER, MessageRecords
from app.features.forum.requests.padding import with_game_number, without_address, without_padding
from app.features.forum.requests.recognition import (
    LONGEST_MESSAGE,
    Recognised,
    game_chosen,
    game_named,
    recognise,
)
from app.i18n import fold, msg
from app.server.play import PAUSED, LoadedGame

WHICH_GAME = "which game"
_REFERENCE = re.compile(r"\bWP[0-9A-F]{10}P\d+\s*$")
_ANSWERS_A_DAY = 30
"""To one person, not counting a player's requests that change the game. It ends any loop."""
_GREETINGS_A_DAY = 5
"""A newcomer may need a few tries, and an automatic reply must not be answered for ever."""
_GREETING, _ORDERS = "greeting", "orders"


def take_requests(game: LoadedGame, link: Link, place: str, message: ForumMessage) -> str | None:
    """Carry out the message's requests, once. Return the text that is left for orders, if any."""
    return Intake(Sender(game, link, message.author, place), message).run()


def is_for_bot(link: Link, place: str, text: str) -> bool:
    """Whether a message is answered even if it gives no order."""
    return place != THREAD or has_marker(text) or without_address(text, link.bot_name) != text


def concerns_bot(game: LoadedGame, link: Link, place: str, message: ForumMessage) -> bool:
    """Whether `take_requests` may have work. It changes nothing."""
    if is_for_bot(link, place, message.text):
        return True
    intake = Intake(Sender(game, link, message.author, place), message)
    if intake.seat_with_code() is not None or intake.recognised.requests:
        return True
    return (game.hides_accounts or not intake.sender.player) and intake.gives_orders(message.text)


@dataclass
class Intake:
    sender: Sender
    message: ForumMessage

    @cached_property
    def senders(self) -> list[Sender]:
        return in_each_game(self.sender, self.message)

    @cached_property
    def records(self) -> MessageRecords:
        return MessageRecords(self.sender, self.message)

    @cached_property
    def setting(self) -> Setting:
        game, known = self.sender.game, [each for each in self.senders if each.may_know]
        own = [player[0].name for each in known if (player := each.player)]
        kinds = (names for kind, names in game.lexicon().items() if kind != PLAYER)
        return Setting(
            is_private=self.sender.place != THREAD,
            players=[name for each in known for name in each.game.players if name[:1] != "#"],
            ignored=[self.sender.link.bot_name or "", self.message.author.name, *own],
            titles={each.game.id: each.game.row.title for each in known},
            things=[s for names in kinds for n in names.names.values() for s in n.spellings()],
            is_order=cache(self._is_order),
            is_paused=any(each.game.row.status == PAUSED for each in known),
            awaits_vote=self._awaits_vote(),
        )

    @cached_property
    def recognised(self) -> Recognised:
        text = self.message.text
        if (phrase := join_phrase(text)) and not self.sender.player:
            return Recognised([Request(Kind.JOIN, phrase=phrase)], "")
        found = recognise(text, self.setting)
        if not any(each.is_sure for each in found.requests):
            found = self._opening_request() or found
        is_guess = [(each.kind, each.is_sure) for each in found.requests] == [(Kind.JOIN, False)]
        if is_guess and any(each.player for each in self.senders):
            # A player's "me too" is about something else.
            return replace(found, requests=[], rest=text)
        return found

    def _opening_request(self) -> Recognised | None:
        """A command counts whatever follows it. A player's "In, out…" asks for no seat."""
        words = [STATUS] if self.sender.player else [STATUS, JOIN]
        text = without_address(self.message.text, self.sender.link.bot_name).strip()
        opening = split_opening(text, lambda said: any(is_word(said, each) for each in words))
        if opening is None:
            return None
        command, rest = (recognise(each, self.setting) for each in opening)
        game = game_named(opening[1], self.setting)
        requests = [replace(each, game=game) for each in command.requests]
        return Recognised(requests, opening[1], rest.speaks_of_orders)

    @property
    def is_for_bot(self) -> bool:
        return is_for_bot(self.sender.link, self.sender.place, self.message.text)

    def _plain(self, text: str) -> str:
        return without_padding(without_address(text, self.sender.link.bot_name))

    def _is_order(self, text: str) -> bool:
        """Words such as "leave" are an order wherever the author can give that order."""
        playing = (each.game for each in self.senders if each.player and each.game.has_started)
        return any(_reads_as_orders(game, [text]) for game in playing)

    def gives_orders(self, text: str) -> bool:
        game = self.sender.game
        ask = parse_ask(text, game.rules.actions, private=True)
        if ask is None:
            return False
        if ask.marked or ask.ready is not None or ask.clears or ask.standing:
            return True
        return game.has_started and _reads_as_orders(
            game, ask.lines, or_parts=self.recognised.speaks_of_orders
        )

    def seat_with_code(self) -> int | None:
        """An edited post has none, because a rival could copy a code into an earlier post."""
        text = "" if self.message.edited_at else self.message.text
        codes = {code.upper() for code in CODE.findall(text)}
        pairs = members.members_of(self.sender.game) if codes else ()
        return next((seat.number for seat, member in pairs if member.code in codes), None)

    def run(self) -> str | None:
        sender, text = self.sender, self._plain(self.message.text)
        if not sender.player and self._is_from_a_bot():
            return None
        own = self.records.by_game.get(sender.game.id)
        if own is None and (self._link_by_code() or self._take_answer()):
            return None
        if requests := self.recognised.requests:
            kinds = " ".join(each.kind for each in requests)
            if own is None or own.kind != kinds:
                self._route(requests, kinds)
            text = self._plain(self.recognised.rest)
            if not (sender.player and self._has_more(text)):
                return None
        if sender.player is None:
            self._greet()
            return None
        if sender.place == THREAD and sender.game.hides_accounts:
            if not requests and (self.is_for_bot or self.gives_orders(text)):
                reply(sender, actions.NOT_IN_THREAD)
            return None
        if sender.place != THREAD:
            # A title that is also a territory's name may be part of an order.
            things = set(map(fold, self.setting.things))
            titles = {id: t for id, t in self.setting.titles.items() if fold(t) not in things}
            text = with_game_number(text, titles)
        if not requests and own is None and sender.place != THREAD:
            self.records.add(_ORDERS if self.gives_orders(text) else "", is_taken=True)
        return text

    def _has_more(self, rest: str) -> bool:
        """Whether orders, good or bad, stand beside the requests."""
        return self.gives_orders(rest) or self.recognised.speaks_of_orders

    def _is_from_a_bot(self) -> bool:
        link = self.sender.link
        bots = select(Link.game_id).filter_by(base=link.base, bot_id=self.message.author.id)
        is_ours = self.sender.game.session.scalar(bots.limit(1)) is not None
        return is_ours or bool(_REFERENCE.search(self.message.text[-40:]))

    def _link_by_code(self) -> bool:
        sender, number = self.sender, self.seat_with_code()
        if number is None or sender.player:
            return False
        self.records.add(ANSWER, is_taken=True)
        game = sender.game
        try:
            members.attach(game, sender.link, game.seats[number], sender.user, self.message.at)
        except Refused as error:
            reply(sender, error.reason)
            return True
        reply(sender, msg("Your forum name is linked to your seat."))
        return not self.gives_orders(self.message.text)

    def _route(self, requests: Sequence[Request], kinds: str) -> None:
        sender = self.sender
        games = [sender] if sender.place == THREAD else candidates(self.senders, requests[0])
        is_responsible = self.records.is_responsible(games or self.senders)
        is_over_limit = is_responsible and self._is_over_limit(requests)
        self.records.add(kinds, is_taken=is_responsible)
        if not is_responsible or is_over_limit:
            return
        if len(games) > 1 and sender in games:
            self._ask_which_game(games, requests)
        elif sender in games:
            for request in requests:
                actions.carry_out(sender, request, self.message.at)
        elif any(each.may_know for each in self.senders):
            reply(sender, msg("I cannot tell which game you mean. Ask again, with its title."))
        else:
            answers.greet(sender, self.senders, gave_orders=False)

    def _is_over_limit(self, requests: Sequence[Request]) -> bool:
        if self.sender.player and any(each.kind not in ENQUIRIES for each in requests):
            return False
        count = self.records.taken_today(*(ENQUIRIES if self.sender.player else ()))
        if count == _ANSWERS_A_DAY:
            reply(self.sender, msg("That is too many questions for one day. Ask again tomorrow."))
        return count >= _ANSWERS_A_DAY

    def _ask_which_game(self, games: Sequence[Sender], requests: Sequence[Request]) -> None:
        """The contact holds this question, since the answer may be for another game."""
        sender, game = self.sender, self.sender.game
        contact = contact_of(game, sender.user)
        if (player := sender.player) and open_question(game, player[1]):
            contact.question = player[1].question
            close_question(player[1], self.message.at)
        data = {
            "games": [each.game.id for each in games],
            "requests": [actions.to_data(each) for each in requests],
        }
        text = msg("Which game do you mean?")
        blocks = pose_question(game, contact, WHICH_GAME, data, text, choices=titles_of(games))
        reply(sender, then=blocks, is_titled=False)

    def _last_question(self) -> tuple[Sender, Question] | None:
        """The author's latest open question in any game, if a contact holds it."""
        at, found = self.message.at, []
        for each in self.senders:
            contact, player = each.contact, each.player
            for holder in (contact, player[1] if player else None):
                question = Question.of(holder) if holder else None
                # The game that asked it may have read this answer first, and closed it.
                is_open = question and (question.closed_at or at) >= at
                if question and is_open and not question.has_expired(each.game.row.window, at):
                    found.append((each, question, holder is contact))
        if not found:
            return None
        asker, question, is_ours = max(found, key=lambda each: each[1].asked_at)
        return (asker, question) if is_ours else None

    def _take_answer(self) -> bool:
        sender, at = self.sender, self.message.at
        if sender.place == THREAD:
            return False
        given, last = parse_answer(self.message.text), self._last_question()
        if last is None:
            return given is True and self._ask_about_vote()
        asker, question = last
        ids = question.data.get("games", [])
        if (chosen := game_chosen(self.message.text, self.setting)) in ids:
            is_a_choice = "#" not in self.message.text and given and given <= question.choices
            given = given if is_a_choice else ids.index(chosen) + 1
        if given is None:
            titles = [self.setting.titles.get(id, "") for id in ids]
            given = choice_named(self.message.text, titles)
        if given is None:
            return False
        fits = question.accepts(given)
        if fits and asker is sender and sender.contact:
            close_question(sender.contact, at)
        if fits and given and question.kind == WHICH_GAME:
            asked = map(actions.from_data, question.data["requests"])
            self._route([replace(each, game=ids[given - 1]) for each in asked], ANSWER)
            return True
        self.records.add(ANSWER, is_taken=asker is sender)
        if asker is sender and fits:
            actions.take_answer(sender, question.data, given, at)
        elif asker is sender and not self._is_over_limit([]):
            reply(sender, question_again(sender.game, question))
        return True

    def _ask_about_vote(self) -> bool:
        """A bare "yes" may answer the call for a vote, which is not a question of the bot's."""
        if not self._awaits_vote():
            return False
        self.records.add(ANSWER, is_taken=True)
        actions.carry_out(self.sender, Request(Kind.VOTE, is_sure=False), self.message.at)
        return True

    def _awaits_vote(self) -> bool:
        """Whether a vote lacks the author's, and they have no question of the bot's to answer."""
        player, at = self.sender.player, self.message.at
        seated = [theirs[1] for each in self.senders if (theirs := each.player)]
        questions = [Question.of(member) for member in seated]
        questions += [Question.of(each.contact) for each in self.senders if each.contact]
        if not player or any(q and (q.closed_at or at) >= at for q in questions):
            return False
        game, seat = self.sender.game, player[0]
        backed = (each.backers(game) for each in motions(game) if seat in each.voters(game))
        return any(backers and seat not in backers for backers in backed)

    def _greet(self) -> None:
        """Answer a few times a day, and once more if they give orders."""
        sender, text = self.sender, self.message.text
        gave_orders = self.gives_orders(text)
        has_code = bool(CODE.search(text))
        is_for_another = any(
            each.player or (has_code and Intake(each, self.message).seat_with_code() is not None)
            for each in self.senders
        )
        is_due = (
            not self.records.taken_today(_GREETING + _ORDERS)
            if gave_orders
            else self.records.taken_today(_GREETING) < _GREETINGS_A_DAY
        )
        is_due &= not is_for_another and (gave_orders or self.is_for_bot)
        is_taken = is_due and self.records.is_responsible(self.senders)
        if is_taken:
            answers.greet(sender, self.senders, gave_orders=gave_orders)
        if is_taken or sender.game.id not in self.records.by_game:
            self.records.add(_GREETING + _ORDERS * gave_orders, is_taken=is_taken)


def _reads_as_orders(game: LoadedGame, lines: Sequence[str], *, or_parts: bool = False) -> bool:
    """`or_parts` also counts what only the seat's own position could complete."""
    try:
        said = parse_public(game, [line[:LONGEST_MESSAGE] for line in lines]).said
    except Refused:
        return False
    return any(each.action or (or_parts and each.needs_position) for each in said)
