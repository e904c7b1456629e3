"""Runs Warpost from a checkout, in an environment that it makes for itself in .venv.

python run.py [--demo] [--port N] ...   the server
python run.py test [pytest arguments]   the tests
python run.py check                     formatting, lint, types and import layers
"""

from __future__ import annotations

import hashlib
import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
OLDEST_PYTHON = (3, 11)

CHECKS = (
    [PYTHON, "-m", "ruff", "check"],
    [PYTHON, "-m", "ruff", "format", "--check"],
    [PYTHON, "-m", "mypy"],
    [str(PROGRAMS / "lint-imports")],
)


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(f"Warpost needs Python 3.11 or newer, not {platform.python_version()}.")
    os.chdir(ROOT)
    task, rest = arguments[:1], arguments[1:]
    if task == ["check"]:
        prepare("requirements-dev.txt")
        return 1 if [check for check in CHECKS if subprocess.call(check)] else 0
    if task == ["test"]:
        prepare("requirements-dev.txt")
        # Without bytecode, every process that a test starts would compile the source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        return become([PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *rest])
    prepare("requirements.txt")
    return become([PYTHON, "-m", "app", "serve", *(rest if task == ["serve"] else arguments)])


def prepare(requirements: str) -> None:
    """Makes the environment if there is none that works, and installs pins that have changed."""
    stamp = VENV / f"{requirements}.sha256"
    digest = hashlib.sha256((ROOT / requirements).read_bytes()).hexdigest()
    if not can_import("pip"):
        create_environment()
    if stamp.is_file() and stamp.read_text() == digest:
        return
    print(f"Installing {requirements} into .venv; this happens once.", flush=True)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "--require-hashes", "--no-deps", "-r", requirements]):
        sys.exit("The installation failed. Run the same command to try again.")
    stamp.write_text(digest)


def can_import(module: str) -> bool:
    try:
        return not subprocess.call([PYTHON, "-c", f"import {module}"], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def create_environment() -> None:
    try:
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv.")


def become(command: list[str]) -> int:
    """Hands over to the command, so that Ctrl+C and other signals reach it."""
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no true exec; there the console sends Ctrl+C to both processes.
    with subprocess.Popen(command) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:
            return process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
