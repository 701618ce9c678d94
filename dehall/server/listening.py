"""The server's socket. It is taken before the models load, so that a wrong address fails at once."""

import asyncio
import errno
import gc
import os
import socket
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from dehall.errors import SetupError
from dehall.server.access import KEY_VARIABLE
from dehall.server.uploads import STOPPING

GRACE_SECONDS = 20


def listen(host: str, port: int, *, has_key: bool) -> socket.socket:
    """A listening socket. Without a key, the address that the host resolves to must be loopback."""
    if not 0 <= port <= 65535:
        raise SetupError(f"There is no port {port}: give one from 0 to 65535.")
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, protocol, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        if not has_key and not ip_address(address[0]).is_loopback:
            raise SetupError(f"Other machines could reach {host}, so set {KEY_VARIABLE} to a secret first.")
        # asyncio turns Nagle's delay off only on sockets that name their protocol.
        return socket.socket(proto=protocol, fileno=socket.create_server(address, family=family).detach())
    except (socket.gaierror, UnicodeError) as error:
        raise SetupError(f"Cannot find the host '{host}'.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from error
        raise SetupError(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from error


def serve(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until the process is told to stop."""
    # Python spaces its full collections by the size of the heap. With the models' objects set aside they come
    # often and cost little, so the cycles that requests leave behind do not pile up.
    gc.freeze()
    gc.collect()
    HttpServer(app).run([listener])


class HttpServer(uvicorn.Server):
    """uvicorn with no access log. Told to stop, it drops uploads at once and lets questions finish."""

    def __init__(self, app: ASGIApp) -> None:
        self._stopping = asyncio.Event()

        async def told(scope: Scope, receive: Receive, send: Send) -> None:
            await app({**scope, STOPPING: self._stopping}, receive, send)

        super().__init__(
            uvicorn.Config(told, log_level="warning", ws="none", timeout_graceful_shutdown=GRACE_SECONDS)
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stopping.set()
        await super().shutdown(sockets)


def local_url(listener: socket.socket) -> str:
    """Where a browser on this machine finds the server."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
