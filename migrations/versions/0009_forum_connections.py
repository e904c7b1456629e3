"""Saved forum connections, and each forum's budget of requests."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    texts = ("kind", "base", "user", "key", "password", "bot_id", "bot_name", "board")
    op.create_table(
        "forum_connections",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        sa.ForeignKeyConstraint(
            ["owner_id"], ["accounts.id"], name="fk_forum_connections_owner_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_forum_connections"),
        sa.UniqueConstraint(
            "owner_id",
            "kind",
            "base",
            "bot_id",
            name="uq_forum_connections_owner_id_kind_base_bot_id",
        ),
    )
    op.create_table(
        "forum_budgets",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("spent", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("paused_until", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("key", name="pk_forum_budgets"),
    )
    op.add_column("forum_links", sa.Column("connection_id", sa.Integer(), nullable=True))
    op.add_column("forum_links", sa.Column("key_owner_id", sa.Integer(), nullable=True))
