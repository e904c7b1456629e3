"""The host that each outbox message goes to."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("host", sa.Text(), nullable=False, server_default=""))
