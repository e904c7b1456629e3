"""The error for input that a person can correct."""

from app.engine.speaker import Speaker
from app.i18n import Message


class Refused(Exception):
    """Carries its cause as a message, for the reader's language."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return Speaker().say(self.reason)
