"""Sentences held as data until their reader is known."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Message:
    """An English template and its values.

    `{target:territory}` prints the reader's name for an id of that kind. A list prints as
    "a, b and c", and a value may itself be a Message.
    """

    template: str
    params: dict[str, Any] = field(default_factory=dict)
    plural: str | None = None

    def to_data(self) -> dict[str, Any]:
        """The message as JSON, to carry a reason inside an event."""
        params = {key: _plain(value) for key, value in self.params.items()}
        return {"template": self.template, "params": params, "plural": self.plural}


Text = Message | str
"""A plain string is shown as it is: users wrote it."""


def msg(template: str, /, **params: Any) -> Message:
    return Message(template, params)


def nmsg(singular: str, plural: str, n: int, /, **params: Any) -> Message:
    """A message whose form depends on `n`, which the templates print as `{n}`."""
    return Message(singular, {"n": n, **params}, plural)


def N_(template: str) -> str:
    """Marks a string for the catalogues without translating it here."""
    return template


def _plain(value: Any) -> Any:
    if isinstance(value, Message):
        return value.to_data()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value
