"""Download an image within a size and a time limit; for a stranger, only from a public address."""

import io
import socket
import zlib
from functools import partial

import anyio
import httpx
from anyio.from_thread import start_blocking_portal

from dehall import limits
from dehall.errors import InputError, LimitError
from dehall.images.addresses import is_public
from dehall.images.decode import check_bytes

SECONDS = 30.0
REDIRECTS = 5

_TIMEOUT = httpx.Timeout(None, connect=8)
_HEADERS = {"User-Agent": "DeHall", "Accept": "image/*,*/*;q=0.5", "Accept-Encoding": "identity"}


def fetch(url: str, name: str, *, trusted: bool) -> bytes:
    """The body at a URL. `name` opens any error."""
    # Only an event loop can put one deadline on the lookup, the handshake and a body that trickles in.
    # It runs in a thread of its own, as the caller's may have a loop already.
    with start_blocking_portal() as portal:
        try:
            return portal.call(_download, url, name, trusted)
        except TimeoutError as error:
            raise LimitError(f"{name} did not arrive within the limit of {SECONDS:g} seconds.") from error
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, zlib.error) as error:
            cause = " ".join(str(error).split()).rstrip(".") or "the connection failed"
            raise InputError(f"{name} cannot be fetched: {cause}.") from error


async def _download(start: str, name: str, trusted: bool) -> bytes:
    url, tls = httpx.URL(start), httpx.create_ssl_context()
    with anyio.fail_after(SECONDS):
        for _ in range(REDIRECTS + 1):
            if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) < 2**16:
                raise ValueError("it does not lead to a valid http(s) URL")
            # A client for each hop, so that a connection verified for one name never serves another.
            async with httpx.AsyncClient(
                verify=tls, trust_env=trusted, headers=_HEADERS, timeout=_TIMEOUT
            ) as client:
                request = client.build_request("GET", url)
                reply = await (
                    client.send(request, stream=True) if trusted else _send_public(client, request)
                )
                if not reply.has_redirect_location:
                    return await _body(reply, name)
                url = url.join(reply.headers["Location"])
    raise ValueError(f"it redirects more than {REDIRECTS} times")


async def _send_public(client: httpx.AsyncClient, request: httpx.Request) -> httpx.Response:
    """Look the name up once, and connect to the very address that was checked."""
    host = request.url.raw_host.decode("ascii")
    look_up = partial(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    found = await anyio.to_thread.run_sync(look_up, abandon_on_cancel=True)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(map(is_public, addresses)):
        raise ValueError("it leads to an address that is not public")
    # The Host header is already set, and the certificate is verified against this name.
    request.extensions = {**request.extensions, "sni_hostname": host}
    while True:
        request.url = request.url.copy_with(host=addresses.pop(0))
        try:
            return await client.send(request, stream=True)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            if not addresses:
                raise


async def _body(reply: httpx.Response, name: str) -> bytes:
    """Read the raw bytes, since httpx would inflate a compressed chunk without a bound."""
    if reply.status_code != httpx.codes.OK:
        reason = httpx.codes.get_reason_phrase(reply.status_code)
        raise ValueError(f"the server answered {reply.status_code} {reason}")
    encoding = reply.headers.get("Content-Encoding", "").lower()
    if encoding not in ("", "identity", "gzip"):
        raise ValueError("the server compressed it in a way that was not asked for")
    check_bytes(int(reply.headers.get("Content-Length", 0)), name)
    body = io.BytesIO()
    async for chunk in reply.aiter_raw():
        body.write(chunk)
        check_bytes(body.tell(), name)
    if encoding != "gzip":
        return body.getvalue()
    inflated = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS).decompress(
        body.getvalue(), limits.IMAGE_BYTES + 1
    )
    check_bytes(len(inflated), name)
    return inflated
