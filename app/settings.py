"""The operator's settings, read from WARPOST_… environment variables."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _networks(given: object) -> object:
    if not isinstance(given, str):
        return given
    return [ip_network(each, strict=False) for each in given.replace(",", " ").split()]


def _site_address(given: str) -> str:
    found = re.fullmatch(r"(https?)(://[^\s/?#]+[^\s?#]*)", given.strip(), re.IGNORECASE)
    if not found:
        raise ValueError("give the whole address, such as https://war.example.org")
    return found[1].lower() + found[2].rstrip("/")


def _from_home(path: Path) -> Path:
    """A shell leaves a quoted ~ as it is. An earlier release may have made such a folder."""
    return path.expanduser() if path.parts[:1] == ("~",) and not path.exists() else path


Networks = Annotated[list[IPv4Network | IPv6Network], NoDecode, BeforeValidator(_networks)]


class Environment(BaseSettings):
    """A feature subclasses this for its own variables, and reads them with `Site.part`."""

    model_config = SettingsConfigDict(env_prefix="WARPOST_", env_ignore_empty=True, extra="ignore")


class Config(Environment):
    data_dir: Annotated[Path, AfterValidator(_from_home)] = Field(
        default_factory=lambda: user_data_path("warpost", appauthor=False)
    )
    database_url: str = ""
    """Empty means an SQLite file in `data_dir`."""
    database_prepare: bool = True
    """Off for a pooler that cannot keep prepared statements."""
    base_url: Annotated[str, AfterValidator(_site_address)] = "http://127.0.0.1:8000"
    members_only: bool = False
    rate_limits: bool = True
    trusted_proxies: Networks = []
    sweep_seconds: float = Field(1, gt=0, le=30)
    outage_seconds: int = Field(300, ge=1)
    """An outage this long extends every deadline, and a shorter one only those near it."""
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @property
    def is_https(self) -> bool:
        return self.base_url.startswith("https:")


def misspelt_variables() -> Iterator[tuple[str, str]]:
    """Each variable that is nearly a setting of a loaded feature, with that setting's name."""
    known = [name.upper() for kind in Environment.__subclasses__() for name in kind.model_fields]
    for variable in sorted(os.environ):
        prefix, _, name = variable.upper().partition("_")
        if prefix == "WARPOST" and name not in known:
            for near in get_close_matches(name, known, 1, 0.8):
                yield variable, f"WARPOST_{near}"
