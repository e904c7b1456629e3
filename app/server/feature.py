"""What a feature declares, and the same declarations indexed for lookup."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from fastapi import APIRouter
from markupsafe import Markup
from pydantic import BaseModel
from sqlalchemy.orm import InstrumentedAttribute

from app.server.signal import Listener, P, R, Signal


@dataclass(frozen=True, slots=True)
class Fragment:
    """HTML for a template's `slot(name, …)`. `render` gets the request and those arguments."""

    slot: str
    render: Callable[..., Markup | None]
    order: int = 50


@dataclass(frozen=True, slots=True)
class Job:
    """A periodic task that takes the site. Every process may run it, so it locks its rows."""

    work: Callable[..., object]
    seconds: float
    at_once: int = 1
    """How many runs may overlap. Above 1, a run that waits for a host does not delay the next."""


@dataclass(frozen=True, slots=True)
class Feature:
    routers: Sequence[APIRouter] = ()
    listeners: Sequence[Listener] = ()
    fragments: Sequence[Fragment] = ()
    jobs: Sequence[Job] = ()
    senders: Mapping[str, Callable[..., None]] = field(default_factory=dict)
    """By outbox channel. A sender takes the site and a message, outside any transaction."""
    moderator_actions: Sequence[type[BaseModel]] = ()
    timers: Sequence[InstrumentedAttribute[Any]] = ()
    """Columns of times that work waits for. They move with a system clock that is set back."""
    large_bodies: Mapping[str, int] = field(default_factory=dict)
    """By a regular expression of the whole path, the bytes of a body above the usual limit."""


class Wiring:
    def __init__(self, features: Sequence[Feature]) -> None:
        self.jobs = [job for each in features for job in each.jobs]
        self.timers = [column for each in features for column in each.timers]
        self.large_bodies = {path: n for each in features for path, n in each.large_bodies.items()}
        self.senders = {name: send for each in features for name, send in each.senders.items()}
        self.moderator_actions: dict[str, Any] = {
            get_args(kind.model_fields["action"].annotation)[0]: kind
            for each in features
            for kind in each.moderator_actions
        }
        self.listeners: defaultdict[object, list[Callable[..., Any]]] = defaultdict(list)
        for listener in (listener for each in features for listener in each.listeners):
            self.listeners[listener.signal].append(listener.call)
        self.fragments: defaultdict[str, list[Fragment]] = defaultdict(list)
        fragments = [fragment for each in features for fragment in each.fragments]
        for fragment in sorted(fragments, key=lambda fragment: fragment.order):
            self.fragments[fragment.slot].append(fragment)

    def listeners_of(self, signal: Signal[P, R]) -> Sequence[Callable[P, R]]:
        return self.listeners[signal]
