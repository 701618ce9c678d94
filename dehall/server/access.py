"""Who may use the server: its own hosts, its own page, and whoever has the key."""

import hmac
import os
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dehall.errors import SetupError
from dehall.server.failures import refusal

KEY_VARIABLE = "DEHALL_API_KEY"

_OPEN_PATHS = {"/", "/docs", "/health", "/openapi.json"}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_SAFETY_HEADERS = {
    "Content-Security-Policy": f"{_POLICY}; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def host_name(host: str) -> str:
    """The name in a Host header or an --allow-host, without its port. It is empty if there is none."""
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def checked_key(given: str | None = None) -> str:
    """The key that was given, or the environment's. It is empty if there is none."""
    key = (os.environ.get(KEY_VARIABLE, "") if given is None else given).strip()
    if not (key.isascii() and key.isprintable()):
        raise SetupError("The API key must be printable ASCII, or no client could send it.")
    return key


def checked_host(host: str, key: str) -> str:
    """A host to allow, as `Access` compares it. Any but this machine's own needs the key."""
    if "/" in host or "*" in host or not host_name(host):
        raise SetupError(f"Cannot allow the host '{host}': give one name, such as photos.example.com.")
    name = host_name(host)
    if not (key or name == "localhost" or ((address := _address(name)) and address.is_loopback)):
        raise SetupError(f"Others could reach the server as {name}, so set {KEY_VARIABLE} to a secret first.")
    return name


def checked_origin(origin: str) -> str:
    """An origin to allow, as a browser sends it."""
    scheme, _, host = origin.lower().rstrip("/").partition("://")
    if "/" in host or "*" in host or not host_name(host):
        raise SetupError(f"Cannot allow the origin '{origin}': give one, such as https://chat.example.com.")
    return f"{scheme}://{host}"


@dataclass
class Access:
    """Middleware that refuses a request on its headers alone, before any of its body is read."""

    app: ASGIApp
    api_key: str
    hosts: Collection[str]
    origins: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFETY_HEADERS)
                if scope["path"].endswith("/docs"):  # Swagger UI sets markup, from our document alone.
                    MutableHeaders(scope=message)["Content-Security-Policy"] = _POLICY
            await send(message)

        objection = self._objection(scope)
        return await (refusal(objection) if objection else self.app)(scope, receive, send_safely)

    def _objection(self, scope: Scope) -> HTTPException | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        reached_at = _address(scope["server"][0]) if scope.get("server") else None
        if reached_at and not reached_at.is_loopback and not self.api_key:
            return HTTPException(403, f"This server has no {KEY_VARIABLE}, so it answers only on loopback.")
        if not self.api_key and any(name in headers for name in _PROXY_HEADERS):
            return HTTPException(403, f"This server has no {KEY_VARIABLE}, so it answers through no proxy.")
        if not self._is_own(host_name(host)):
            return HTTPException(403, "This host name is not allowed. Name it with --allow-host.")
        if origin is not None and origin not in {f"http://{host}", f"https://{host}", *self.origins}:
            return HTTPException(403, "This origin is not allowed. Name it with --allow-origin.")
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        if path in _OPEN_PATHS or path.startswith("/static/") or self._has_key(headers):
            return None
        return HTTPException(401, "The API key is missing or wrong.", {"WWW-Authenticate": "Bearer"})

    def _is_own(self, name: str) -> bool:
        # A stranger's page can point a name of its own at this server, but it cannot do that with an address.
        address = _address(name)
        return name in {"localhost", *self.hosts} or bool(address and (address.is_loopback or self.api_key))

    def _has_key(self, headers: Headers) -> bool:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        matches = hmac.compare_digest(given.strip().encode(), self.api_key.encode())
        return not self.api_key or (scheme.lower() == "bearer" and matches)


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
