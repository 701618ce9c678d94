"""The URL guard. The resolver and `connect` are both stubs, so only this file's servers can be reached."""

import asyncio
import datetime
import gzip
import io
import socket
import ssl
import threading
import tracemalloc
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from PIL import Image

from dehall import limits
from dehall.errors import InputError, LimitError
from dehall.images import fetch, load_photo
from dehall.images.addresses import is_public

# Loopback addresses that play public ones. Nothing answers at DEAD.
PUBLIC, DEAD = "127.0.0.2", "127.0.0.3"
PRIVATE = "127.0.0.1"

_buffer = io.BytesIO()
Image.new("RGB", (30, 20), "red").save(_buffer, "PNG")
PNG = _buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.web.requests.append(self.headers)
        page = self.server.web.pages.get(self.path, reply(b"", status=404))
        with suppress(OSError):
            for chunk in [page] if isinstance(page, bytes) else page:
                self.wfile.write(chunk)


def reply(body, *headers, status=200):
    return "\r\n".join([f"HTTP/1.0 {status} Whatever", *headers, "", ""]).encode() + body


def redirect(url):
    return reply(b"", f"Location: {url}", status=302)


class Web:
    def __init__(self):
        self.names = {"photos.test": [PUBLIC], "cdn.test": [PUBLIC], "inside.test": [PRIVATE]}
        self.pages = {"/a.png": reply(PNG)}
        self.lookups, self.connections, self.requests, self.servers = [], [], [], {}
        self.over = threading.Event()

    def serve(self, port, tls=None):
        server = self.servers[port] = ThreadingHTTPServer((PRIVATE, 0), Handler)
        server.web = self
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

    def resolve(self, host, port, *_, **__):
        host = host.decode() if isinstance(host, bytes) else host
        self.lookups.append(host)
        if host not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (each, port or 0)) for each in self.names[host]]

    def trickle(self, opening):
        yield opening
        while not self.over.wait(0.02):
            yield b"x"


@pytest.fixture
def web(monkeypatch):
    web, connect = Web(), socket.socket.connect

    def connect_to_own_server(sock, address):
        host, port = address[:2]
        web.connections.append(host)
        if host not in (PUBLIC, PRIVATE) or port not in web.servers:
            raise ConnectionRefusedError
        connect(sock, web.servers[port].server_address)

    # Another loop, such as uvloop's, would connect without passing through the stub.
    monkeypatch.setattr(asyncio.events, "new_event_loop", asyncio.SelectorEventLoop)
    monkeypatch.setattr(socket.socket, "connect", connect_to_own_server)
    monkeypatch.setattr(socket, "getaddrinfo", web.resolve)
    monkeypatch.setattr(socket, "getfqdn", str)
    monkeypatch.setattr(fetch, "is_public", lambda address: address in (PUBLIC, DEAD) or is_public(address))
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    web.serve(80)
    yield web
    web.over.set()
    for server in web.servers.values():
        server.shutdown()
        server.server_close()


@pytest.fixture
def certificate(web, tmp_path):
    """Serve https for photos.test alone, and return the certificate's file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=photos.test"), datetime.timedelta(days=1)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("photos.test")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "photos.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + secret)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    web.serve(443, tls)
    return str(path)


def test_a_name_is_looked_up_once_and_that_address_is_used(web, monkeypatch):
    def rebind(*arguments, **options):
        found = web.resolve(*arguments, **options)
        web.names["photos.test"] = [PRIVATE]
        return found

    monkeypatch.setattr(socket, "getaddrinfo", rebind)
    assert load_photo("http://photos.test/a.png").width == 30
    assert (web.lookups, web.connections) == (["photos.test"], [PUBLIC])
    assert web.requests[0]["Host"] == "photos.test"


@pytest.mark.parametrize(
    ("host", "addresses"),
    [
        ("inside.test", [PRIVATE]),
        ("photos.test@inside.test", [PRIVATE]),
        ("mixed.test", [PUBLIC, PRIVATE]),
        ("127.0.0.1", [PRIVATE]),
        ("2130706433", [PRIVATE]),
        ("[::ffff:127.0.0.1]", ["::ffff:127.0.0.1"]),
        ("nat64.test", ["64:ff9b::7f00:1"]),
    ],
)
def test_a_private_address_is_refused_directly_and_after_a_redirect(web, host, addresses):
    web.names[host.rpartition("@")[2].strip("[]")] = addresses
    web.pages["/moved"] = redirect(f"http://{host}/a.png")
    for url, connections in [(f"http://{host}/a.png", []), ("http://photos.test/moved", [PUBLIC])]:
        with pytest.raises(InputError, match="not public"):
            load_photo(url)
        assert web.connections == connections


def test_a_trusted_caller_may_fetch_a_private_address(web):
    assert load_photo("HTTP://inside.test/a.png", trusted=True).width == 30
    assert web.connections == [PRIVATE]


def test_redirects_are_followed_by_name_and_carry_no_secrets_on(web):
    web.pages["/1"] = reply(b"", "Location: http://cdn.test/2", "Set-Cookie: a=b", status=301)
    web.pages["/2"] = redirect("a.png")
    assert load_photo("http://me:secret@photos.test/1").width == 30
    assert [headers["Host"] for headers in web.requests] == ["photos.test", "cdn.test", "cdn.test"]
    assert [("Authorization" in h, "Cookie" in h) for h in web.requests[1:]] == [(False, False)] * 2


def test_the_next_address_is_tried(web):
    web.names["photos.test"] = [DEAD, PUBLIC]
    assert load_photo("http://photos.test/a.png").width == 30
    assert web.connections == [DEAD, PUBLIC]


def test_the_environments_proxy_and_netrc_are_not_used(web, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", "http://inside.test")
    assert load_photo("http://photos.test/a.png").width == 30
    assert web.connections == [PUBLIC]
    assert "Authorization" not in web.requests[0]


def test_tls_is_verified_against_the_name(web, certificate, monkeypatch):
    with pytest.raises(InputError, match="CERTIFICATE_VERIFY_FAILED"):
        load_photo("https://photos.test/a.png")
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    assert load_photo("https://photos.test/a.png").width == 30
    web.pages["/moved"] = redirect("https://cdn.test/a.png")
    with pytest.raises(InputError, match="Hostname mismatch"):
        load_photo("https://photos.test/moved")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (reply(b"", status=403), "answered 403 Forbidden"),
        (reply(b"<html>Sign in</html>"), "is a web page"),
        (reply(b""), "is empty"),
        (reply(PNG[:20], f"Content-Length: {len(PNG)}"), "cannot be fetched"),
        (reply(PNG, "Content-Encoding: gzip"), "cannot be fetched"),
        (reply(PNG, "Content-Encoding: gzip, gzip"), "compressed it"),
        (b"not http\r\n\r\n", "cannot be fetched"),
        (redirect("/bad?token=secret"), "redirects more than 5 times"),
        (redirect("file:///a.png"), "valid http"),
        (redirect("http://photos.test:99999/"), "valid http|port"),
        (redirect("http://[/"), "cannot be fetched"),
        (redirect("http://unknown.test/"), "not known"),
        (redirect("http://photos.test:81/"), "cannot be fetched"),
    ],
)
@pytest.mark.parametrize("trusted", [False, True])
def test_a_bad_reply_gets_one_line_without_the_urls_secrets(web, page, cause, trusted):
    web.pages["/bad?token=secret"] = page
    with pytest.raises(InputError, match=f"^The image 'http://photos.test/bad' .*({cause})") as caught:
        load_photo("http://me:secret@photos.test/bad?token=secret", trusted=trusted)
    assert "secret" not in str(caught.value) and str(caught.value).isprintable()


@pytest.mark.parametrize(
    "url", ["http://", "http://a b/", "http://[", "http://a:b/", "http://\ud800/", "http://xn--/"]
)
def test_a_malformed_url(web, url):
    with pytest.raises(InputError, match="cannot be fetched"):
        load_photo(url)
    assert web.connections == []


def test_a_compressed_body(web):
    web.pages["/z"] = reply(gzip.compress(PNG), "Content-Encoding: gzip")
    assert load_photo("http://photos.test/z").width == 30


def test_the_size_limit_holds_however_the_body_comes(web, monkeypatch):
    load_photo("http://photos.test/a.png")
    monkeypatch.setattr(limits, "IMAGE_BYTES", 100_000)
    web.pages = {
        "/declared": web.trickle(reply(b"", "Content-Length: 100001")),
        "/endless": web.trickle(reply(bytes(100_001))),
        "/inflating": reply(gzip.compress(bytes(40_000_000)), "Content-Encoding: gzip"),
    }
    tracemalloc.start()
    try:
        for path in web.pages:
            with pytest.raises(LimitError, match="larger than the limit"):
                load_photo(f"http://photos.test{path}")
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nSlow: ", reply(b"")], ids=["headers", "body"])
def test_a_trickle_meets_the_time_limit(web, monkeypatch, opening):
    monkeypatch.setattr(fetch, "SECONDS", 0.3)
    web.pages["/slow"] = web.trickle(opening)
    with pytest.raises(LimitError, match="did not arrive"):
        load_photo("http://photos.test/slow")


def test_a_lookup_that_hangs_meets_the_time_limit(web, monkeypatch):
    monkeypatch.setattr(fetch, "SECONDS", 0.1)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: web.over.wait())
    with pytest.raises(LimitError, match="did not arrive"):
        load_photo("http://photos.test/a.png")


def test_inside_a_running_event_loop(web):
    async def notebook():
        return load_photo("http://photos.test/a.png")

    assert asyncio.run(notebook()).width == 30
