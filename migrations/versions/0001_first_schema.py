"""The first schema."""

from alembic import op

from app.features import load_features
from app.store import Base

revision = "0001"
down_revision = None


def upgrade() -> None:
    load_features()
    Base.metadata.create_all(op.get_bind())
