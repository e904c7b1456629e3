"""Idempotency keys, amended posts, the time of a pause, and turns kept."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "idempotency_keys",
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("response", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name="fk_idempotency_keys_account_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("account_id", "key", name="pk_idempotency_keys"),
    )
    op.create_index("ix_idempotency_keys_at", "idempotency_keys", ["at"])
    op.create_table(
        "amendments",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("window", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("players", sa.JSON(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_amendments_game_id"),
        sa.PrimaryKeyConstraint("game_id", "window", "revision", name="pk_amendments"),
    )
    op.add_column("games", sa.Column("paused_at", sa.DateTime(), nullable=True))
    # A paused game's time left dates from its pause, or from a phase that opened during it.
    op.execute(
        """
        UPDATE games SET paused_at = (
            SELECT max(at) FROM (
                SELECT game_id, at FROM log WHERE action IN ('pause', 'fault', 'vote_passed')
                UNION ALL SELECT game_id, opened_at FROM windows
            ) AS moments WHERE moments.game_id = games.id
        ) WHERE status = 'paused'
        """
    )
    for table in ("seats", "former_players"):
        op.add_column(table, sa.Column("kept", sa.Integer(), nullable=False, server_default="0"))
        op.add_column(
            table, sa.Column("kept_windows", sa.JSON(), nullable=False, server_default="[]")
        )
    # Kept turns were not counted before, so a present player is credited with every closed phase.
    closed = '(SELECT games."window" - 1 FROM games WHERE games.id = seats.game_id)'
    op.execute(
        f"UPDATE seats SET kept = {closed} - missed"
        f" WHERE away IS NULL AND account_id IS NOT NULL AND {closed} > missed"
    )
