"""A real server on a loopback port, and a checker whose work a test can hold up."""

import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field

import httpx

from dehall import Checker
from dehall.server import create_app
from dehall.server.listening import HttpServer, listen, local_url
from tests.support.chat import ColourReasoner, data_uri, fake_toolkit

PATIENCE = 30


def fake_checker(**parts):
    return Checker(fake_toolkit(**parts))


@contextmanager
def serving(checker=None, *, app=None, **options):
    """Yields a client of the server."""
    server = HttpServer(app or create_app(checker or fake_checker(), **options))
    with listen("127.0.0.1", 0, has_key=False) as listener:
        url = local_url(listener)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            until(lambda: server.started)
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, verify=False) as client:
                client.server = server
                yield client
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)


def asking(question="What colour is it?", colour="red", **fields):
    return {"image": data_uri(colour), "question": question, **fields}


@dataclass
class HeldReasoner(ColourReasoner):
    """Waits in `perceive` until `go` is set, and keeps the questions that reached `answer`."""

    go: threading.Event = field(default_factory=threading.Event)
    answered: list = field(default_factory=list)

    def perceive(self, turn):
        seen = super().perceive(turn)
        assert self.go.wait(PATIENCE)
        return seen

    def answer(self, turn):
        self.answered.append(turn.text)
        return super().answer(turn)


@dataclass
class FailingReasoner(ColourReasoner):
    error: Exception | None = None

    def answer(self, turn):
        raise self.error
