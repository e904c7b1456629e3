"""The offers that `describe_offers` writes, as types. Only /openapi.json reads them."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.engine import Mode
from app.engine.actions import Shape
from app.engine.schemas import about

Values = Annotated[
    list[str | int | bool], about("Ids, numbers or flags. A player is a seat number")
]
IsOptional = Annotated[bool, about("Whether the field may be left out")]


class _Choice(TypedDict):
    kind: Annotated[str | None, about("What the values name. It may depend on an earlier field")]


class OneOfChoice(_Choice):
    """One of `values`."""

    type: Literal["one_of"]
    values: Values
    optional: IsOptional


class BetweenChoice(_Choice):
    """A whole number from `low` to `high`."""

    type: Literal["between"]
    low: int
    high: int
    usual: Annotated[int, about("A good default")]
    optional: IsOptional
    unlimited: NotRequired[Annotated[bool, about("True if `high` is not worth showing")]]


class SomeOfChoice(_Choice):
    """A list of from `least` to `most` of `values`, each as often as it is listed."""

    type: Literal["some_of"]
    values: Values
    least: int
    most: int
    counts: NotRequired[Annotated[list[int], about("If given, the only lengths that are allowed")]]


class SpreadChoice(_Choice):
    """An object with a number for some of `values`."""

    type: Literal["spread"]
    values: list[str]
    limits: Annotated[dict[str, int], about("The largest number for each value")]
    budget: Annotated[int | None, about("The most that all may cost; null for no limit")]
    costs: Annotated[dict[str, int], about("What one of each value costs")]
    optional: IsOptional


class WordsChoice(_Choice):
    """Free text."""

    type: Literal["words"]
    longest: Annotated[int, about("In characters")]
    optional: IsOptional


AnyChoice = Annotated[
    OneOfChoice | BetweenChoice | SomeOfChoice | SpreadChoice | WordsChoice,
    Field(discriminator="type"),
]


class OfferField(TypedDict):
    """One field of an order."""

    name: Annotated[str, about("Its key in the order")]
    label: Annotated[str, about("In the caller's language")]
    shape: Annotated[Shape, about("The form of its value")]
    kind: Annotated[str | None, about("What it names, such as `territory` or `player`")]
    blank: NotRequired[Annotated[str, about("What leaving it out stands for, such as “All”")]]


class OfferOut(TypedDict):
    """One kind of order. Send it as an object with `verb` and the fields of one branch."""

    verb: Annotated[str, about("Its name in JSON")]
    title: Annotated[str, about("Its name in the caller's language")]
    mode: Annotated[Mode, about("`sealed` goes to /orders, `live` to /actions, else /standing")]
    by_hand: Annotated[bool, about("Whether it does by hand what the rules do not")]
    ends: Annotated[bool, about("Whether it is the live order that ends the turn or step")]
    syntax: Annotated[str, about("Its form as text, in the caller's language")]
    fields: Annotated[list[OfferField], about("In the order of a form")]
    branches: Annotated[
        list[dict[str, AnyChoice]],
        about("Choices by field. A legal order fits one branch, and has no field that it lacks"),
    ]
    labels: Annotated[dict[str, dict[str, str]], about("For each field, a label for each value")]
