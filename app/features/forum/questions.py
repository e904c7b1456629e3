"""A member's one open question, which the bot asks privately."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from app.engine import Json
from app.features.forum.markup import without_emoji
from app.features.forum.models import Contact, Link, Member
from app.features.forum.outgoing.blocks import heading_of, speaker_for, word
from app.features.forum.outgoing.hints import long_enough
from app.features.forum.queue import queue_post
from app.features.posts.document import Block, Paragraph, Post
from app.i18n import LANGUAGES, N_, Message, fold, msg, translations
from app.orders.syntax import words
from app.server.play import LoadedGame, Seat

# Translators: what a player answers to agree, divided by |.
YES = N_("yes|y|yeah|yep|yup|sure|confirm|confirmed|I confirm|correct|that's right|go ahead|do it")
# Translators: what a player answers to decline, divided by |.
NO = N_("no|n|nope|nah|no way|never mind|forget it")
# Translators: words that may stand beside an answer without changing it, divided by |.
PADDING = N_(
    "please|thanks|thank you|ok|okay|bot|of course|I do|it is|they are|my orders|those are"
)
# Translators: words that may stand beside a "yes" about an account, divided by |.
OWNING = N_("that's me|that is me|it's me|it is me|it's mine|that's mine|that's my account")
# Translators: words that may stand beside the number of a choice, divided by |.
CHOICE = N_("the|number|option|game|one|I mean")
# Translators: small words that may stand beside the name in an answer such as "from Peru".
NAMING = N_("from|to|the|one|with|it|is|I|mean|meant|please|thanks")
# Translators: the ordinal numbers from 1, in order, divided by |. Spaces divide one number's forms.
ORDINALS = N_("first|second|third|fourth|fifth")

# Translators: the quoted words must be among those that may stand beside an answer.
IF_TOO_SHORT = msg("If the forum finds that too short, add “thank you”.")

_USUAL_LIFE = timedelta(days=2)
_LONGEST_ANSWER = 120


@dataclass(frozen=True, slots=True)
class Question:
    kind: str
    """The key of its handler in `incoming.question_handlers`. It is stored."""
    data: Json
    text: Json
    asked_at: datetime
    expires_at: datetime | None
    window: int | None
    """If set, it ends with this window."""
    choices: int = 0
    """How many numbered choices it has. Without any, the answer is yes or no."""
    closed_at: datetime | None = None

    def to_data(self) -> Json:
        values = asdict(self).items()
        return {
            key: each.isoformat() if isinstance(each, datetime) else each for key, each in values
        }

    @classmethod
    def of(cls, member: Member | Contact) -> "Question | None":
        """Return the member's last question, open or not."""
        values: dict[str, Any] = {
            key: datetime.fromisoformat(each) if each and key.endswith("_at") else each
            for key, each in (member.question or {}).items()
        }
        return cls(**values) if values else None

    def accepts(self, given: bool | int) -> bool:
        """Whether it is one of the choices, or no, or yes to a question without choices."""
        return not (given and self.choices) if isinstance(given, bool) else given <= self.choices

    def has_expired(self, window: int, at: datetime) -> bool:
        is_past = self.expires_at is not None and at >= self.expires_at
        return is_past or self.window not in (None, window)


@dataclass(frozen=True, slots=True)
class Answer:
    """What a handler is given. The question is closed by then."""

    game: LoadedGame
    link: Link
    seat: Seat
    member: Member
    data: Json
    """The question's."""
    is_yes: bool
    choice: int | None
    """From 0, if the question has choices and one was taken."""
    at: datetime


def open_question(game: LoadedGame, member: Member | Contact) -> Question | None:
    last = Question.of(member)
    is_open = last and not last.closed_at and not last.has_expired(game.row.window, game.now)
    return last if is_open else None


def close_question(member: Member | Contact, at: datetime) -> None:
    if (last := Question.of(member)) and not last.closed_at:
        member.question = replace(last, closed_at=at).to_data()


def pose_question(
    game: LoadedGame,
    member: Member | Contact,
    kind: str,
    data: Json,
    text: Message,
    *,
    details: Sequence[Block] = (),
    choices: Sequence[str] = (),
    for_this_phase: bool = False,
) -> list[Block]:
    """Open a question in place of the last, and return the blocks that ask it.

    It lasts two days, or to the end of the phase.
    """
    say, old = speaker_for(game).say, open_question(game, member)
    expires_at, window = (
        (None, game.row.window) if for_this_phase else (game.now + _USUAL_LIFE, None)
    )
    question = Question(kind, data, text.to_data(), game.now, expires_at, window, len(choices))
    member.question = question.to_data()
    blocks = [Paragraph([say(text)]), *details]
    blocks += [Paragraph([f"({number}) {each}"]) for number, each in enumerate(choices, 1)]
    blocks.append(Paragraph([say(how_to_answer(game, question)), " ", say(IF_TOO_SHORT)]))
    if old and old.text != question.text:
        notice = msg("This replaces my earlier question: “{question}”", question=old.text)
        blocks.append(Paragraph([say(notice)]))
    return blocks


def ask_question(
    game: LoadedGame, link: Link, member: Member, kind: str, data: Json, text: Message, **how: Any
) -> None:
    """Send a question as a message of its own. `how` is as for `pose_question`."""
    blocks = pose_question(game, member, kind, data, text, **how)
    queue_post(game, link, Post(heading_of(game), blocks), member)


def how_to_answer(game: LoadedGame, question: Question) -> Message:
    yes, no, one = (long_enough(game, each) for each in (word(game, YES), word(game, NO), "1"))
    if question.choices and one != "1":
        return msg("Answer with the number, as in “{one}”, or with “{no}”.", one=one, no=no)
    if question.choices:
        return msg("Answer with the number, or with “{no}”.", no=no)
    return msg("Answer “{yes}” or “{no}”.", yes=yes, no=no)


def question_again(game: LoadedGame, question: Question) -> Message:
    how = how_to_answer(game, question)
    return msg("My question is now: “{question}” {how}", question=Message(**question.text), how=how)


def choice_named(text: str, choices: Sequence[str]) -> int | None:
    """Return the only choice, from 1, that has all the text's words, as in "the winter one"."""
    small = {*words(PADDING), *words(CHOICE), *words(NAMING)}
    said = set(_keys(text)) - small if len(text) <= _LONGEST_ANSWER and "?" not in text else None
    found = [number for number, each in enumerate(choices, 1) if said and said <= {*_keys(each)}]
    return found[0] if len(found) == 1 else None


def _keys(text: str) -> list[str]:
    return [key for each in re.findall(r"[\w'’]+", without_emoji(text)) if (key := fold(each))]


def parse_answer(text: str) -> bool | int | None:
    """Return yes or no, or a choice from 1, if the text says nothing else."""
    if len(text) > _LONGEST_ANSWER or "?" in text:
        return None
    keys = _keys(text)
    known: dict[str, bool | int | None] = {
        **dict.fromkeys([*words(PADDING), *words(OWNING), *words(CHOICE)]),
        **_ordinals(),
        **{str(number): number for number in range(1, 21)},
        **dict.fromkeys(words(YES), True),
        **dict.fromkeys(words(NO), False),
    }
    if sum(map(str.isdigit, keys)) > 1:
        return None
    found = []
    while keys:
        ends = (end for end in range(len(keys), 0, -1) if fold(" ".join(keys[:end])) in known)
        if (end := next(ends, None)) is None:
            return None
        found.append(known[fold(" ".join(keys[:end]))])
        del keys[:end]
    # By `repr`, since True equals 1.
    answers = {repr(each): each for each in found if each is not None}
    return answers.popitem()[1] if len(answers) == 1 else None


def _ordinals() -> dict[str, int]:
    lists = (translations(code).gettext(ORDINALS).split("|") for code in LANGUAGES)
    return {
        fold(form): number
        for names in lists
        for number, forms in enumerate(names, 1)
        for form in forms.split()
    }
