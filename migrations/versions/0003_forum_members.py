"""What a forum member needs to play without an account."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("forum_members", sa.Column("question", sa.JSON(), nullable=True))
