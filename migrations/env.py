"""Run by `app.server.db.migrations`, which supplies the connection."""

from alembic import context

import app.features.installed  # noqa: F401  (adds every feature's tables to the metadata)
from app.server.db import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
