"""SQLite lets a hand edit store anything in a column of times."""

import pytest
from sqlalchemy import text

from tests.support.moderating import moderate


@pytest.mark.parametrize("column", ["deadline", "due_at", "created_at"])
def test_a_damaged_time_stays_in_its_game(site, new_table, person, column):
    broken, healthy, ana = new_table(), new_table(), person("Ana")
    with site.db.write() as session:
        session.execute(text(f"UPDATE games SET {column} = 'soon' WHERE id = {broken.id}"))
    for who, path in [(ana, "/"), (ana, "/games"), (person("Mod"), "/moderate")]:
        assert f'href="{healthy.path}' in who.page(path)
    ana.page(broken.path)
    assert broken.read()["status"] == ("running" if column == "created_at" else "paused")
    if column != "created_at":
        moderate(broken, "resume")
        assert broken.read()["phase"]["deadline"] > site.now().isoformat()
