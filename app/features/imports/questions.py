"""What a table leaves open, and the moderator's answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.features.imports.grids import Line
from app.i18n import Message, Text, nmsg
from app.problems import Problem

_MOST_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Question:
    key: str
    """Made from the table's words, so that an answer outlives an edit of other rows."""
    line: Line
    text: Message
    choices: Mapping[str, Text]
    answer: str | None


class Unanswered(Problem):
    def __init__(self, questions: list[Question]) -> None:
        self.open = [each for each in questions if each.answer is None][:_MOST_SHOWN]
        self.questions = [each for each in questions if each.answer or each in self.open]
        super().__init__(
            nmsg(
                "The table can be read in more than one way. Answer {n} question.",
                "The table can be read in more than one way. Answer {n} questions.",
                len(self.open),
            )
        )


@dataclass
class Questions:
    answers: Mapping[str, str]
    asked: dict[str, Question] = field(default_factory=dict)

    def ask(self, key: str, line: Line, text: Message, choices: Mapping[str, Text]) -> str:
        """Return the answer. Without one, reading goes on by the first choice, to find the rest."""
        answer = self.answers.get(key) if self.answers.get(key) in choices else None
        self.asked.setdefault(key, Question(key, line, text, choices, answer))
        return answer or next(iter(choices))

    def require_answers(self) -> None:
        if any(each.answer is None for each in self.asked.values()):
            raise Unanswered(list(self.asked.values()))
