import pytest
from sqlalchemy import event


@pytest.fixture
def statements(site):
    """`statements(work)` lists the SQL that `work()` runs, without BEGIN."""

    def of(work):
        seen = []

        def note(_connection, _cursor, statement, *_):
            if not statement.startswith("BEGIN"):
                seen.append(statement)

        event.listen(site.db.engine, "before_cursor_execute", note)
        try:
            work()
        finally:
            event.remove(site.db.engine, "before_cursor_execute", note)
        return seen

    return of
