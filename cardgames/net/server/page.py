"""The answers to a browser's plain requests: a fixed list of files, the same for every code."""

import gzip
import hashlib
import re
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_INDEX = "index.html"
_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}
_TEXT = "text/plain; charset=utf-8"
_FILE_NAME = re.compile(r".*\.\w+", re.DOTALL)
# A link's code is in capitals, and a proxy's path seldom is.
_CODE = re.compile(r"[A-Z0-9_-]{1,32}")
_POLICY_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?", re.IGNORECASE | re.ASCII)
_CODING = re.compile(r"\s*([\w*-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)


@cache
def page_files() -> Mapping[str, bytes]:
    """Read once, so that an upgrade under a running server cannot mix two versions."""
    return {
        file.name: file.read_bytes()
        for file in (files("cardgames.net.server") / "static").iterdir()
        if file.name.rpartition(".")[2] in _TYPES and not file.name.startswith(".")
    }


@cache
def _served(name: str, is_compressed: bool) -> tuple[bytes, str]:
    """Each form of a file has a tag of its own. A fixed `mtime` keeps it across a restart."""
    body = gzip.compress(page_files()[name], mtime=0) if is_compressed else page_files()[name]
    return body, f'"{hashlib.sha256(body).hexdigest()[:20]}"'


class WebPage:
    """`public_host` and `public_path` are where browsers find this server, past any proxy."""

    def __init__(self, public_host: str, public_path: str) -> None:
        self._public_host, self._public_path = public_host, public_path.rstrip("/")
        self._files = page_files()

    def answer(self, request: Request) -> Response:
        path = request.path.partition("?")[0]
        if request.method not in ("GET", "HEAD"):
            response = _response(HTTPStatus.METHOD_NOT_ALLOWED, b"Open this in a browser.\n")
            response.headers["Allow"] = "GET, HEAD"
        elif code := self._code_before_slash(path):
            response = _response(HTTPStatus.FOUND, b"")
            response.headers["Location"] = f"../{code}"
        elif (name := _file_name(path)) in self._files:
            response = _file_response(name, request)
        else:
            response = _response(HTTPStatus.NOT_FOUND, b"There is no such file.\n")
        response.headers["Content-Security-Policy"] = self._policy(request)
        return response

    def _code_before_slash(self, path: str) -> str:
        """The page takes the last part of its address for the code, so the slash must go."""
        code = path.removesuffix("/").rpartition("/")[2]
        is_code = _CODE.fullmatch(code) and not self._public_path.endswith(f"/{code}")
        return code if is_code and path.endswith("/") else ""

    def _policy(self, request: Request) -> str:
        """Safari before 15.4 does not count a WebSocket as 'self', so its host is spelled out."""
        hosts = dict.fromkeys((*request.headers.get_all("Host")[:1], self._public_host))
        return _POLICY + "".join(
            f" ws://{host} wss://{host}" for host in hosts if _POLICY_HOST.fullmatch(host)
        )


def _file_name(path: str) -> str:
    """Only the last part counts: what comes before it may be a proxy's path, or the code."""
    last = unquote(path.rpartition("/")[2])
    return last if _FILE_NAME.fullmatch(last) else _INDEX


def _takes_gzip(request: Request) -> bool:
    listed = ",".join(request.headers.get_all("Accept-Encoding")).lower().split(",")
    weights = {found[1]: float(found[2] or 1) for found in map(_CODING.fullmatch, listed) if found}
    return weights.get("gzip", weights.get("*", 0)) > 0


def _file_response(name: str, request: Request) -> Response:
    body, tag = _served(name, is_compressed := _takes_gzip(request))
    response = _response(HTTPStatus.OK, body, _TYPES[name.rpartition(".")[2]])
    response.headers.update({"ETag": tag, "Vary": "Accept-Encoding"})
    if is_compressed:
        response.headers["Content-Encoding"] = "gzip"
    if any(tag in kept for kept in request.headers.get_all("If-None-Match")):
        unchanged = HTTPStatus.NOT_MODIFIED
        return Response(unchanged.value, unchanged.phrase, response.headers)
    return response


def _response(status: HTTPStatus, body: bytes, content_type: str = _TEXT) -> Response:
    headers = {
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Type": content_type,
        "Cache-Control": "no-cache",  # A browser keeps its copy, but asks each time if it is stale.
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
