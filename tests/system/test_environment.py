"""The operator's settings, as people type and save them."""

import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.settings import Config

DEPLOY = Path(__file__).parents[2] / "deploy"


def started(folder, **variables):
    env = {f"WARPOST_{name}": value for name, value in variables.items()}
    env = {"WARPOST_DATA_DIR": str(folder), **env}
    return CliRunner().invoke(cli, ["cards", "remove"], env=env)


@pytest.mark.skipif(sys.platform != "linux", reason="The script is for Debian.")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_settings_file_from_any_editor(tmp_path, line_end):
    text = (DEPLOY / "warpost.env").read_text()
    (tmp_path / "env").write_text(text, "utf-8-sig", newline=line_end)
    script = (DEPLOY / "warpost").read_text().replace("/etc/warpost.env", "./env")
    script = script.partition("\nif ")[0] + "\nprintenv WARPOST_BASE_URL"
    done = subprocess.run(["/bin/sh", "-c", script], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout == b"https://war.example.org\n"


def test_an_address_in_capitals_still_makes_cookies_secure():
    config = Config(base_url="HTTPS://example.org/War/ ")
    assert config.is_https and config.base_url == "https://example.org/War"


def test_a_quoted_tilde_is_the_home_folder():
    assert Config(data_dir="~/war").data_dir == Path.home() / "war"


@pytest.mark.parametrize(
    ("name", "value", "told"),
    [
        ("BASE_URL", "war.example.org", "whole address"),
        ("BASE_URL", "'https://war.example.org'", "whole address"),
        ("DATABASE_URL", "mysql:///war", "must begin with"),
        ("DATABASE_URL", "postgresql://war:se@cr:et@localhost/war", "%40"),
    ],
)
def test_a_wrong_value_is_named(tmp_path, name, value, told):
    done = started(tmp_path, **{name: value})
    assert done.exit_code == 2 and f"WARPOST_{name}" in done.output and told in done.output


def test_a_misspelt_variable_is_named(tmp_path):
    done = started(tmp_path, MEMBER_ONLY="on", SMTP_PORT="25")
    assert done.exit_code == 0 and done.output.count("is ignored") == 1
    assert "WARPOST_MEMBER_ONLY" in done.output and "WARPOST_MEMBERS_ONLY" in done.output
