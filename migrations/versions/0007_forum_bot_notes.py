"""What forum bots keep between connections, and the names of a game that was pasted."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "forum_bot_notes",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_forum_bot_notes"),
    )
    op.add_column(
        "forum_links", sa.Column("names_to_find", sa.JSON(none_as_null=True), nullable=True)
    )
