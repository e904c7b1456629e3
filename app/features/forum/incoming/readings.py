"""Asks a member which reading of an ambiguous sentence they meant."""

import re

from app.engine import Action, Json, Speaker, Viewer
from app.features.forum.incoming.orders import Submission
from app.features.forum.markup import without_emoji
from app.features.forum.models import Member
from app.features.forum.order_result import OrderResult
from app.features.forum.outgoing.blocks import speaker_for
from app.features.forum.questions import NAMING, close_question, open_question, pose_question
from app.features.posts.document import Block
from app.i18n import LANGUAGES, fold, msg
from app.orders import action_from, sentence
from app.orders.syntax import words
from app.server.play import LoadedGame, Seat

KIND = "reading"
_MOST_CHOICES = 8
_LONGEST_ANSWER = 60


def pose(
    game: LoadedGame, seat: Seat, member: Member, post: Submission, result: OrderResult
) -> list[Block]:
    """Ask about the first such sentence, in place of its refusal. The next is asked after it."""
    is_live = bool(game.window and game.window.live)
    askable = (each for each in result.questions if len(each.readings) <= _MOST_CHOICES)
    said = next(askable, None)
    if said is None or not result.refused or (is_live and result.refused[0].text != said.text):
        return []
    result.refused = [each for each in result.refused if each.action or each.text != said.text]
    speaker = speaker_for(game, seat)
    options = ["; ".join(sentence(o, speaker, game.rules) for o in each) for each in said.readings]
    readings = [[order.to_data() for order in each] for each in said.readings]
    data = {
        "post": post.to_data(),
        "text": said.text,
        "readings": readings,
        "new": [each for each in readings if any(o not in (seat.orders or []) for o in each)],
    }
    text = msg("“{text}” is not saved yet. Which of these do you mean?", text=said.text[:120])
    if len(options) == 1:
        text = msg("By “{text}”, do you mean “{order}”?", text=said.text[:120], order=options.pop())
    return pose_question(game, member, KIND, data, text, choices=options, for_this_phase=True)


def forget(game: LoadedGame, member: Member, key: str) -> bool:
    """Close the question about a message that has been edited or deleted."""
    question = open_question(game, member)
    if question is None or question.kind != KIND or question.data["post"]["key"] != key:
        return False
    close_question(member, game.now)
    return True


def close_if_settled(game: LoadedGame, seat: Seat, member: Member) -> None:
    """The member may answer by writing the whole order."""
    question = open_question(game, member)
    if question and question.kind == KIND:
        saved = seat.orders or []
        if any(all(order in saved for order in each) for each in question.data["new"]):
            close_question(member, game.now)


def with_choice(game: LoadedGame, data: Json, choice: int) -> tuple[Submission, list[Action]]:
    post = Submission.of(game.rules, data["post"])
    chosen = [action_from(game.rules, each) for each in data["readings"][choice]]
    return Submission(post.key, post.at, post.ask, {**post.chosen, data["text"]: chosen}), chosen


def choice_in(game: LoadedGame, seat: Seat, member: Member, text: str) -> int | None:
    """Return, from 1, the only choice that has all the words of an answer such as "from Peru"."""
    question = open_question(game, member)
    if not question or question.kind != KIND or "?" in text or len(text) > _LONGEST_ANSWER:
        return None
    given = _words(without_emoji(text)) - words(NAMING)
    if not question.choices or not given or all(map(str.isdigit, given)):
        return None
    speakers = [Speaker(code, game.lexicon(Viewer(seat.number))) for code in LANGUAGES]
    fitting = []
    for number, reading in enumerate(question.data["readings"], 1):
        orders = [action_from(game.rules, each) for each in reading]
        worded = (sentence(order, speaker, game.rules) for order in orders for speaker in speakers)
        if given <= _words(" ".join(worded)):
            fitting.append(number)
    return fitting[0] if len(fitting) == 1 else None


def _words(text: str) -> set[str]:
    return {fold(each) for each in re.findall(r"[^\W_]+", text)}
