"""Logging: one JSON object per line, on standard error."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any


class JsonFormatter(logging.Formatter):
    """Adds the keys of a record's `extra={"facts": {…}}` to the object."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().strip(),
            **getattr(record, "facts", {}),
        }
        if record.exc_info and record.exc_info[1]:
            entry["errors"] = _errors(record.exc_info[1])
        return json.dumps(entry, default=str)


def _errors(last: BaseException) -> list[dict[str, Any]]:
    """List an error and its causes, without their texts, which may quote an order or a key."""
    chain = [last]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return [
        {
            "type": f"{type(error).__module__}.{type(error).__qualname__}",
            "stack": [
                f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}"
                for frame, line in traceback.walk_tb(error.__traceback__)
            ],
        }
        for error in chain
    ]


def log_as_json(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    number = logging.getLevelNamesMapping()[level.upper()]
    # Below WARNING, libraries log URLs and SQL, which may hold secrets.
    logging.basicConfig(handlers=[handler], level=max(logging.WARNING, number), force=True)
    logging.getLogger("app").setLevel(number)
    logging.captureWarnings(True)
