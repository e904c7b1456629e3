"""Serves static/. Scripts are minified, so that their comments and types weigh nothing."""

import gzip
import os
from functools import lru_cache
from pathlib import Path

from fastapi import Response
from fastapi.staticfiles import StaticFiles
from rjsmin import jsmin
from starlette.datastructures import Headers
from starlette.types import Scope


@lru_cache(maxsize=256)
def _packed(path: str, modified: float) -> bytes:
    return gzip.compress(jsmin(Path(path).read_text("utf-8")).encode(), mtime=0)


class LightStaticFiles(StaticFiles):
    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        plain = super().file_response(full_path, stat_result, scope, status_code)
        path, accepted = os.fspath(full_path), Headers(scope=scope).get("accept-encoding", "")
        if plain.status_code != 200 or not path.endswith(".js") or "gzip" not in accepted:
            return plain
        headers = {name: plain.headers[name] for name in ("content-type", "etag", "last-modified")}
        headers |= {"content-encoding": "gzip", "vary": "Accept-Encoding"}
        return Response(_packed(path, stat_result.st_mtime), headers=headers)
