"""Serves the pages' files as they are written, compressed once and revalidated by the browser."""

import functools
import gzip
import hashlib
from pathlib import Path

from aiohttp import web

STATIC = Path(__file__).parent / "static"

# The system's table of types differs between machines, and a module with the wrong type does not run.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


@functools.cache
def _load(path: Path) -> tuple[bytes, bytes, str]:
    body = path.read_bytes()
    return body, gzip.compress(body, mtime=0), f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'


def add_file(app: web.Application, url: str, path: Path) -> None:
    async def handle(request: web.Request) -> web.Response:
        body, packed, etag = _load(path)
        headers = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == etag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = _TYPES[path.suffix]
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=packed, headers={**headers, "Content-Encoding": "gzip"})
        return web.Response(body=body, headers=headers)

    app.router.add_get(url, handle)


def add_folder(app: web.Application, prefix: str, folder: Path) -> None:
    """A route for each style, script and picture, so that no request ever names a path on disk."""
    for path in sorted(folder.rglob("*")):
        if path.suffix in _TYPES and path.suffix != ".html":
            add_file(app, f"{prefix}/{path.relative_to(folder).as_posix()}", path)
