"""What every request must pass: a local host, no foreign origin, the token, and a size limit."""

import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BYTES = 1_000_000
MAX_UPLOAD_BYTES = 50_000_000
_UPLOAD = "/api/documents/upload"

# Any port will do, so that an SSH tunnel works. A name that merely resolves here will not.
_LOCAL = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """ASGI middleware. The token is never a cookie, which every local port would be sent."""

    def __init__(self, app: ASGIApp, token: str):
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request, body = Request(scope, receive), bytearray()
        refusal = self._refusal(request)
        limit = MAX_UPLOAD_BYTES if scope["path"] == _UPLOAD else MAX_BYTES
        if refusal is None:
            try:
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        refusal = 413, f"the request is over the limit of {limit:,} bytes"
                        break
            except ClientDisconnect:
                return None
        if refusal:
            status, error = refusal
            headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
            return await JSONResponse({"error": error}, status, headers)(
                scope, receive, send_guarded
            )

        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send_guarded)

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        host = request.headers.get("host", "")
        if not _LOCAL.fullmatch(host):
            return 403, "the workbench answers only at 127.0.0.1 and localhost"
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "other sites' pages cannot call the workbench"
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        offered = [
            bearer.strip() if scheme.lower() == "bearer" else "",
            request.query_params.get("token", ""),
            # The page's own files have it in their path, which relative imports keep.
            request.scope["path"].removeprefix("/static/").partition("/")[0],
        ]
        if not any(
            secrets.compare_digest(one.encode(errors="replace"), self._token) for one in offered
        ):
            return (
                401,
                "the token is missing or wrong. Open the address that `cgneo serve` printed.",
            )
        return None
