"""What every request must pass: its host, its origin, the token and a limit on its size."""

from hmac import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES, MOST_UPLOADED = 10 << 20, 100 << 20
_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
_HEADERS = {
    "Content-Security-Policy": _POLICY + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Guard:
    """The token is in no cookie, which a browser would send to every other port too."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]

    def _refusal(self, request: Request) -> HTTPException | None:
        headers, path = request.headers, request.scope["path"]
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            token = request.query_params.get("token", "") if request.method == "GET" else ""
        if headers.get("host", "").lower() not in self._hosts:
            return HTTPException(400, f"The header Host must be {self._hosts[0]}.")
        if "origin" in headers and headers["origin"] not in (f"http://{host}" for host in self._hosts):
            return HTTPException(403, "The header Origin names another site.")
        if not path.startswith("/static/") and not compare_digest(token.encode(), self._token):
            return HTTPException(401, "The token is missing or old. Use the one that sensewalk serve printed.")
        return _too_large(path, int(headers.get("content-length", 0)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            size += len((message := await receive()).get("body", b""))
            if refusal := _too_large(scope["path"], size):
                raise refusal
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Request(scope))
        app = JSONResponse({"detail": refusal.detail}, refusal.status_code) if refusal else self._app
        await app(scope, counted, with_headers)


def _too_large(path: str, size: int) -> HTTPException | None:
    most = MOST_UPLOADED if path.startswith("/work/") else MOST_BYTES
    return HTTPException(413, f"The request is larger than {most >> 20} MB. Split it.") if size > most else None
