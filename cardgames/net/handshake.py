"""What is answered before a connection becomes a WebSocket: health checks, the page, refusals."""

import re
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from cardgames.web.page import WebPage

_HEALTH = re.compile(r"(https?://[^/]*)?/health(\?.*)?")
_NO_PAGE = "This table has no seats for browsers. Join it from a terminal, with cardgames join.\n"


def screen_request(
    connection: ServerConnection,
    request: Request,
    full: bool,
    page: WebPage | None = None,
    public_origin: str = "",
) -> Response | None:
    """Answer a health check or a browser, or turn a request away; None lets it in."""
    response = _answer(connection, request, full, page, public_origin)
    if response and request.method == "HEAD":
        response.body = b""
    return response


def _answer(
    connection: ServerConnection, request: Request, full: bool, page: WebPage | None, origin: str
) -> Response | None:
    if _HEALTH.fullmatch(request.path):
        return connection.respond(HTTPStatus.OK, "ok\n")
    # Not `Upgrade`: a proxy that drops that should get an error rather than the page.
    if "Sec-WebSocket-Key" not in request.headers:
        if page:
            return page.answer(request)
        return connection.respond(HTTPStatus.UPGRADE_REQUIRED, _NO_PAGE)
    if not _is_from_own_page(request, origin):
        return connection.respond(HTTPStatus.FORBIDDEN, "Web pages of other sites may not join.\n")
    if full:
        return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections.\n")
    return None


def _is_from_own_page(request: Request, public_origin: str) -> bool:
    """A terminal sends no origin. A proxy may put its own `Host` in place of the browser's."""
    hosts = request.headers.get_all("Host")
    return all(
        origin.partition("://")[2] in hosts or (public_origin and origin == public_origin)
        for origin in request.headers.get_all("Origin")
    )
