import os
from pathlib import Path

import pytest

from app.server.subprocesses import launcher


@pytest.fixture
def paint(site, monkeypatch):
    def paint():
        return launcher.run_cached(site, "painter", b"map")

    paint.runs, paint.folder = [], site.config.data_dir / "pictures"
    monkeypatch.setattr(launcher, "_run", lambda *_: paint.runs.append(1) or b"picture" * 20)
    return paint


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:70], lambda b: bytes(len(b))])
def test_a_damaged_picture_is_painted_again(paint, damage):
    whole = paint()
    [file] = paint.folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert (paint(), paint(), len(paint.runs)) == (whole, whole, 2)


def test_temporary_files_are_removed(paint, monkeypatch):
    def fill_the_disk(path, _):
        path.touch()
        raise OSError(28, "No space left on device")

    paint.folder.mkdir()
    left = paint.folder / "abc.0123abcd"
    left.touch()
    os.utime(left, (0, 0))
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert paint() and list(paint.folder.iterdir()) == []
