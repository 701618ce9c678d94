"""A loopback HTTP server that plays a search service."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    """A body that is not text is sent as JSON. Status 0 hangs up without an answer."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    method: str
    path: str
    headers: object
    fields: dict
    """The query string's or the JSON body's."""


@dataclass
class Server:
    url: str
    requests: list


@contextmanager
def serve(*replies):
    """Give these replies in turn, then the last for ever. One may be a function of the request."""
    requests, lock = [], threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            address = urlsplit(self.path)
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            fields = json.loads(sent) if sent else dict(parse_qsl(address.query))
            request = Request(self.command, address.path, self.headers, fields)
            with lock:
                requests.append(request)
                reply = replies[min(len(requests), len(replies)) - 1]
            reply = reply(request) if callable(reply) else reply
            if not reply.status:
                return
            body = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
            with suppress(ConnectionError):
                self.send_response(reply.status)
                for name, value in {"Content-Length": len(body), **reply.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_POST = answer

        def log_message(self, *_):
            pass

    class Listener(ThreadingHTTPServer):
        request_queue_size = 64

    with Listener(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield Server(f"http://127.0.0.1:{listener.server_port}", requests)
        finally:
            listener.shutdown()
