"""Pydantic's findings as messages that name the cause."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from app.engine.errors import Refused
from app.i18n import N_, Message, msg

M = TypeVar("M", bound=BaseModel)

_WHOLE = N_("This must be a whole number.")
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
    "list_type": N_("This must be a list."),
    "dict_type": N_("This must be a table of keys and values."),
    "model_type": N_("This must be a table of keys and values."),
    "literal_error": N_("This must be one of {expected}."),
    "greater_than_equal": N_("This must be at least {ge}."),
    "less_than_equal": N_("This must be at most {le}."),
    "string_too_long": N_("The limit is {max_length} characters."),
    "too_long": N_("The limit is {max_length} entries."),
}


def fault_of(detail: Mapping[str, Any]) -> Message:
    context = detail.get("ctx", {})
    if isinstance(cause := context.get("error"), Refused):
        return cause.reason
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
