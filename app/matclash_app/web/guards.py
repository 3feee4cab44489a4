"""What every request must pass before the server looks at it."""

import fnmatch
import ipaddress
import re
from collections.abc import Iterable, Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from matclash_env.files.reading import MAX_BYTES

UPLOAD_PATH = "/api/replays"
MAX_REQUEST_BYTES = 4096
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")
_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?")
_RESPONSE_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


def is_local(hosts: Iterable[str]) -> bool:
    """Whether a server that answers to these names is meant for this machine alone."""

    def is_loopback(host: str) -> bool:
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host.lower() == "localhost"

    return all(map(is_loopback, hosts))


class Guards:
    """Another site's page cannot reach a table, not even by pointing its own name at this machine."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str], limits: Mapping[str, int]) -> None:
        """`limits` has the bytes that more paths may be sent. A path may end in `*`."""
        self._app = app
        self._limits = {UPLOAD_PATH: MAX_BYTES, **limits}
        self._hosts = {*_LOOPBACK, *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        async def refuse(status: int, reason: str) -> None:
            response = JSONResponse({"error": reason}, status, {"connection": "close"})
            await response(scope, receive, send_with_headers)

        limits = (most for path, most in self._limits.items() if fnmatch.fnmatchcase(scope["path"], path))
        limit, status = next(limits, MAX_REQUEST_BYTES), 0

        async def send_unless_too_large(message: Message) -> None:
            """The library refuses in plain text, and every refusal of ours is JSON."""
            nonlocal status
            status = message.get("status", status)
            if status != 413:
                await send_with_headers(message)

        if problem := self._problem(Headers(scope=scope), scope["path"]):
            return await refuse(403, problem)
        await RequestBodyLimitMiddleware(self._app, limit)(scope, receive, send_unless_too_large)
        if status == 413:
            await refuse(413, f"that is larger than the limit of {limit:,} bytes")

    def _problem(self, headers: Headers, path: str) -> str | None:
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        if not (parts and self._answers_to(parts["address"] or parts["name"])):
            return "this server does not answer to that host name; see --allow-host"
        is_ours = headers.get("origin") in (None, f"http://{host}", f"https://{host}")
        is_from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        # A link from elsewhere may lead to the page, but not to what is behind it.
        if not is_ours or (is_from_elsewhere and path != "/"):
            return "requests from other sites are refused"
        return None

    def _answers_to(self, host: str) -> bool:
        if host in self._hosts:
            return True
        try:
            ipaddress.ip_address(host)
        except ValueError:
            return False
        return not self._hosts.isdisjoint(EVERY_ADDRESS)
