import subprocess
import sys

from app.server.db import Base
from tests.support.servers import ROOT

MIGRATE_ALONE = """
from app.server.db import Base, Database
from app.server.db.migrations import migrate

migrate(Database("sqlite:///{}"))
print(*Base.metadata.tables)
"""


def test_alembic_sees_every_features_tables(tmp_path):
    script = MIGRATE_ALONE.format((tmp_path / "new").as_posix())
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert set(printed.split()) == set(Base.metadata.tables)
