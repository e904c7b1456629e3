"""The built package, run outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support import lacking
from tests.support.people import Person, seat_table
from tests.support.servers import ROOT, ServerProcess


def pip(*args):
    done = subprocess.run([sys.executable, "-m", "pip", *args], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.real_processes
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_server_has_its_pages_styles_and_maps(source, tmp_path):
    if source == "wheel":
        pip("wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        lacking("git and a clone")
    target = tmp_path / "installed"
    pip("install", "--no-deps", "--no-compile", "--target", target, package)
    command = [sys.executable, str(target / "bin" / "warpost")]
    server = ServerProcess("", tmp_path, command=command, cwd=tmp_path, PYTHONPATH=str(target))
    with server, server.client() as client:
        table = seat_table(None, client, lambda name: Person(client, name), players=2)
        assert "Greenland" in client.get(table.path).text
        assert "Forum War" in client.get("/rules/forum-war").text
        assert client.get("/static/js/site.js").is_success
        assert "--paper" in client.get("/site.css").text
        assert client.get(f"/api/v1{table.path}/map.png").content.startswith(b"\x89PNG")
    assert (tmp_path / "warpost.sqlite3").exists()
