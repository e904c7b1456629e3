"""The files that an operator copies. No container engine runs here, so they are only read."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", [".env.example", "deploy/warpost.env", "docker-compose.yml"])
def test_they_name_only_real_settings(name):
    named = set(re.findall(r"WARPOST_\w+", (ROOT / name).read_text()))
    assert named and named <= set(
        re.findall(r"WARPOST_\w+", (ROOT / "docs/settings.md").read_text())
    )


def test_compose_passes_every_setting_and_exposes_no_database():
    app, db = (ROOT / "docker-compose.yml").read_text().split("\n  db:\n")
    assert "env_file: .env" in app
    assert "ports" not in db
    # Required in both services, and never part of an address.
    uses = re.findall(r"(\S+ ?)\$\{POSTGRES_PASSWORD(..)", app + db)
    assert uses == [("PGPASSWORD: ", ":?"), ("POSTGRES_PASSWORD: ", ":?")]
    assert "POSTGRES_PASSWORD=''" in (ROOT / ".env.example").read_text()
