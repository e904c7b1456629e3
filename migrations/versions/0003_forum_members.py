"""What a forum member needs to play without an account."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "forum_requests",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("post_id", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("is_taken", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_forum_requests_game_id"),
        sa.PrimaryKeyConstraint("game_id", "place", "post_id", name="pk_forum_requests"),
    )
    op.create_index("ix_forum_requests_user_id", "forum_requests", ["user_id"])
    with op.batch_alter_table("former_players") as table:
        table.alter_column("account_id", existing_type=sa.Integer(), nullable=True)
        table.add_column(sa.Column("forum_user", sa.Text(), nullable=True))
        table.create_index("ix_former_players_forum_user", ["forum_user"])
    op.add_column("forum_members", sa.Column("question", sa.JSON(), nullable=True))
    op.add_column("forum_members", sa.Column("history", sa.JSON(), nullable=True))
    op.add_column(
        "forum_members",
        sa.Column("knows_messages_add", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("forum_links", sa.Column("first_post", sa.JSON(), nullable=True))
    op.add_column("forum_links", sa.Column("announced", sa.JSON(), nullable=True))
    op.create_table(
        "forum_contacts",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("conversation", sa.Text(), nullable=True),
        sa.Column("is_unreached", sa.Boolean(), nullable=False),
        sa.Column("question", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_forum_contacts_game_id"),
        sa.PrimaryKeyConstraint("game_id", "user_id", name="pk_forum_contacts"),
    )
    op.add_column("forum_members", sa.Column("notices", sa.JSON(), nullable=True))
    op.add_column("seats", sa.Column("link_account_id", sa.Integer(), nullable=True))
    op.create_table(
        "seat_links",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("placeholder", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_seat_links_account_id"),
        sa.PrimaryKeyConstraint("account_id", name="pk_seat_links"),
    )
