"""Administrators, their log and their alerts; blocks; reports of abuse."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _key(
    table: str, column: str, to: str = "accounts", ondelete: str | None = None
) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{to}.id"], name=name, ondelete=ondelete)


def upgrade() -> None:
    op.add_column(
        "accounts", sa.Column("is_admin", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "admin_log",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("by_id", sa.Integer(), nullable=True),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("message", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_admin_log"),
        _key("admin_log", "by_id"),
        _key("admin_log", "account_id"),
    )
    op.create_table(
        "admin_alerts",
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("message", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("mailed_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("topic", name="pk_admin_alerts"),
    )
    op.create_table(
        "account_blocks",
        sa.Column("blocker_id", sa.Integer(), nullable=False),
        sa.Column("blocked_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("blocker_id", "blocked_id", name="pk_account_blocks"),
        _key("account_blocks", "blocker_id", ondelete="CASCADE"),
        _key("account_blocks", "blocked_id", ondelete="CASCADE"),
    )
    op.create_index("ix_account_blocks_blocked_id", "account_blocks", ["blocked_id"])
    op.create_table(
        "seat_blocks",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("blocker_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "seat", "blocker_id", name="pk_seat_blocks"),
        _key("seat_blocks", "game_id", "games", "CASCADE"),
        _key("seat_blocks", "blocker_id", ondelete="CASCADE"),
    )
    op.create_table(
        "abuse_reports",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("reporter_id", sa.Integer(), nullable=True),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("is_private", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_abuse_reports"),
        _key("abuse_reports", "reporter_id", ondelete="SET NULL"),
        _key("abuse_reports", "account_id"),
        _key("abuse_reports", "game_id", "games", "CASCADE"),
        sqlite_autoincrement=True,
    )
