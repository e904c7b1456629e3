"""Pydantic's findings as messages that name the cause."""

import sys
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from app.engine.errors import Refused
from app.i18n import N_, Message, msg

M = TypeVar("M", bound=BaseModel)

_WHOLE = N_("This must be a whole number.")
_NUMBER, _LIST = N_("This must be a number."), N_("This must be a list.")
_TABLE = N_("This must be a table of keys and values.")
_TIME = N_("Write a time with its offset, such as 2027-03-08T21:00-03:00.")
_WORDING = {
    "missing": N_("This is missing."),
    "union_tag_not_found": N_("This is missing."),
    "union_tag_invalid": N_("This must be one of {expected}."),
    "extra_forbidden": N_("This is not a known key."),
    "int_parsing": _WHOLE,
    "int_type": _WHOLE,
    "int_from_float": _WHOLE,
    "bool_parsing": N_("This must be true or false."),
    "bool_type": N_("This must be true or false."),
    "string_type": N_("This must be text."),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), _NUMBER),
    **dict.fromkeys(("list_type", "tuple_type"), _LIST),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), _TABLE),
    **dict.fromkeys(("datetime_type", "datetime_parsing", "datetime_from_date_parsing"), _TIME),
    "timezone_aware": _TIME,
    "literal_error": N_("This must be one of {expected}."),
    "greater_than_equal": N_("This must be at least {ge}."),
    "less_than_equal": N_("This must be at most {le}."),
    "greater_than": N_("This must be more than {gt}."),
    "string_too_short": N_("The least length is {min_length}."),
    "too_short": N_("The least length is {min_length}."),
    "string_pattern_mismatch": N_("This must match the pattern {pattern}."),
    "string_too_long": N_("The limit is {max_length} characters."),
    "too_long": N_("The limit is {max_length} entries."),
}


def too_many_digits(most: int | None = None) -> Message:
    """By default the limit is Python's own, past which no parser reads a whole number."""
    return msg("A number may have at most {n} digits.", n=most or sys.get_int_max_str_digits())


def fault_of(detail: Mapping[str, Any]) -> Message:
    context = detail.get("ctx", {})
    if isinstance(cause := context.get("error"), Refused):
        return cause.reason
    if detail["type"] == "int_parsing_size":
        return too_many_digits()
    if template := _WORDING.get(detail["type"]):
        # Pydantic joins the choices with an English word.
        choices = context.get("expected") or context.get("expected_tags")
        listed = {"expected": choices.replace("' or '", "', '")} if choices else {}
        return Message(template, {**context, **listed})
    return msg("This is not valid ({detail}).", detail=detail["msg"])


def located(detail: Mapping[str, Any]) -> Message:
    where = ".".join(map(str, detail["loc"]))
    return (
        msg("{where}: {fault}", where=where, fault=fault_of(detail)) if where else fault_of(detail)
    )


def validated(model: type[M], data: Any) -> M:
    """The model, or `Refused` with the first fault and where it is."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Refused(located(error.errors()[0])) from None
