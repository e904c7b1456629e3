"""A server starts without the large libraries that it may never need."""

import os
import subprocess
import sys

STARTING = """
import sys
from app.cli.startup import opened_site

with opened_site(migrated=False):
    import app.main, app.worker
print(*sys.modules)
"""


def test_a_server_starts_without_seldom_needed_libraries(tmp_path):
    settings = {name: value for name, value in os.environ.items() if "WARPOST" not in name}
    settings["WARPOST_DATA_DIR"] = str(tmp_path)
    loaded = set(
        subprocess.check_output([sys.executable, "-c", STARTING], env=settings, text=True).split()
    )
    assert "fastapi" in loaded
    assert not loaded & {"PIL", "bs4", "cryptography", "lxml", "icalendar", "rich"}
