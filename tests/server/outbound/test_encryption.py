import pytest

from app.server.outbound import DecryptionError, decrypt, encrypt
from app.server.site import Site
from app.settings import Config


def site_in(folder):
    return Site(Config(data_dir=folder), None, wiring=None)


def test_a_key_is_made_once_and_kept_private(tmp_path):
    sealed = encrypt(site_in(tmp_path), "sésamo")
    assert decrypt(site_in(tmp_path), sealed) == "sésamo"
    assert [(f.name, f.stat().st_mode & 0o77) for f in tmp_path.iterdir()] == [("secret.key", 0)]
    with pytest.raises(DecryptionError):
        decrypt(site_in(tmp_path / "another"), sealed)


def test_the_operators_key_comes_first_and_may_be_the_stored_one(tmp_path, monkeypatch):
    sealed = encrypt(site_in(tmp_path), "sesame")
    monkeypatch.setenv("WARPOST_SECRET_KEY", (tmp_path / "secret.key").read_text())
    assert decrypt(site_in(tmp_path / "another"), sealed) == "sesame"
    assert not (tmp_path / "another").exists()
    monkeypatch.setenv("WARPOST_SECRET_KEY", "something else")
    with pytest.raises(DecryptionError):
        decrypt(site_in(tmp_path), sealed)
