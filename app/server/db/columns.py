"""Column types that behave alike on both databases."""

from datetime import UTC, datetime
from typing import Any, TypeVar

from sqlalchemy import JSON, DateTime, Dialect, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Session

_Row = TypeVar("_Row")
LARGEST_ID = 2**31 - 1
"""PostgreSQL raises an error on a larger integer, so check user-supplied ids."""

DAMAGED_TIME = datetime(1970, 1, 1, tzinfo=UTC)
"""Read in place of what is no time, which SQLite allows, so that a query of many rows works."""


class UtcDateTime(TypeDecorator[datetime]):
    """Stores times in UTC and refuses naive ones, because SQLite would drop the offset."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError("a stored time needs a time zone")
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)

    def result_processor(self, dialect: Dialect, coltype: Any) -> Any:
        parse = super().result_processor(dialect, coltype)
        if dialect.name != "sqlite" or parse is None:
            return parse

        def parse_leniently(value: Any) -> Any:
            try:
                return parse(value)
            except (TypeError, ValueError):
                return DAMAGED_TIME

        return parse_leniently


# Plain JSON, since JSONB reorders keys. A change is saved only when the value is replaced.
_JSON = JSON(none_as_null=True)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {
        str: Text,
        datetime: UtcDateTime,
        dict[str, Any]: _JSON,
        list[Any]: _JSON,
    }


def row_with_id(session: Session, table: type[_Row], row_id: int) -> _Row | None:
    """For an id from a user. The database would raise on one that its column cannot hold."""
    return session.get(table, row_id) if 0 < row_id <= LARGEST_ID else None
