"""What the scripted services share: an HTTP server on a free loopback port."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class QuietHandler(BaseHTTPRequestHandler):
    def body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def send(self, status, payload, headers=None):
        """A payload that is not text is sent as JSON."""
        is_text = isinstance(payload, str)
        content = (payload if is_text else json.dumps(payload)).encode()
        usual = {
            "Content-Type": "text/html" if is_text else "application/json",
            "Content-Length": len(content),
        }
        with suppress(ConnectionError):  # The client may have met its deadline.
            self.send_response(status)
            for name, value in (usual | (headers or {})).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def listening(handler):
    """Yields the running server, with its address in `url`."""
    with _Server(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
