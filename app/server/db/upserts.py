"""INSERT … ON CONFLICT, for which SQLAlchemy has one class per database."""

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from app.server.db.columns import Base


def insert_into(session: Session, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
    table = Base.metadata.tables[model.__tablename__]
    is_sqlite = session.get_bind().dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)
