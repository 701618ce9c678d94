"""A loopback HTTP server that plays a search service."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from tests.support.loopback import QuietHandler, listening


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

    class Handler(QuietHandler):
        def answer(self):
            address = urlsplit(self.path)
            sent = self.body()
            fields = json.loads(sent) if sent else dict(parse_qsl(address.query))
            request = Request(self.command, address.path, self.headers, fields)
            with lock:
                requests.append(request)
                reply = replies[min(len(requests), len(replies)) - 1]
            reply = reply(request) if callable(reply) else reply
            if reply.status:
                self.send(reply.status, reply.body, reply.headers)

        do_GET = do_POST = answer

    with listening(Handler) as listener:
        yield Server(listener.url, requests)
