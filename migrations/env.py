"""Run by `app.store.migrating`, which supplies the connection."""

from alembic import context

from app.store import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
