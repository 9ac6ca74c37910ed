"""Refuses every request that does not come from the page of this launch."""

import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 100_000  # in a request's body
# Any port will do, since the browser's may be forwarded to ours, as by `ssh -L`. Another site shows in the host's name.
_THIS_COMPUTER = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.I)
_HEADERS = {
    # Tables align their cells in a style attribute, and a game's matplotlib picture is an image in a data address.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; "
        "base-uri 'none'; form-action 'none'"
    ),
    "Referrer-Policy": "same-origin",  # the token is in the address
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Wraps the application, and passes on only requests that come from its own page and carry the token.

    The token is the first part of every path. A cookie would not do, as it goes to every port of a host.
    """

    def __init__(self, inside: ASGIApp, token: str) -> None:
        self._inside = inside
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        responder = self._refusal(scope) or self._inside
        await responder(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        token = scope["path"].removeprefix("/").partition("/")[0]
        host = headers.get("host", "")
        own_origin = f"http://{host}"
        if not _THIS_COMPUTER.fullmatch(host) or headers.get("origin", own_origin) != own_origin:
            return JSONResponse({"error": "Only boardsim's own page may ask."}, 403)
        if not secrets.compare_digest(token.encode(), self._token):
            return JSONResponse(
                {"error": "Open the address that `boardsim play` printed. Each launch has its own."}, 403
            )
        if "transfer-encoding" in headers:  # which would get round the limit
            return JSONResponse({"error": "A request must state its length."}, 411)
        if int(headers.get("content-length", 0)) > MOST_BYTES:
            return JSONResponse({"error": f"That is more than the limit of {MOST_BYTES:,} bytes."}, 413)
        return None
