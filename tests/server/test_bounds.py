"""Slots, the line, bodies, and clients that leave."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from dehall import Checker, limits
from dehall.reasoners.prompted.texts import CALLS_AT_ONCE
from dehall.server import uploads, workers
from dehall.server.app import LOCAL_SLOTS
from tests.support.chat import data_uri
from tests.support.chat_server import ChatServer
from tests.support.web import PATIENCE, HeldReasoner, asking, fake_checker, serving, until

JSON = {"Content-Type": "application/json"}


@contextmanager
def held(**settings):
    """Yields a client, the reasoner, and a function that sends a request without waiting for its reply."""
    reasoner = HeldReasoner()
    with serving(fake_checker(reasoner=reasoner, **settings)) as client, ExitStack() as connections:

        def send(body, route="/api/ask", **headers):
            connection = HTTPConnection(client.base_url.host, client.base_url.port, timeout=PATIENCE)
            connections.enter_context(closing(connection))
            connection.request("POST", route, json.dumps(body) if body else None, JSON | headers)
            return connection

        try:
            yield client, reasoner, send
        finally:
            reasoner.go.set()


def reach(client, running, waiting=0):
    until(lambda: client.get("/health").json() == {"status": "ok", "running": running, "waiting": waiting})


def test_the_line_is_bounded_and_everyone_in_it_gets_their_own_answer():
    colours = (["red", "green", "blue"] * limits.REQUESTS_WAITING)[: LOCAL_SLOTS + limits.REQUESTS_WAITING]
    with held() as (client, reasoner, send):
        sent = [send(asking(colour=colour)) for colour in colours]
        reach(client, LOCAL_SLOTS, limits.REQUESTS_WAITING)
        for stream in (False, True):
            refused = client.post("/api/ask", json=asking(stream=stream))
            assert (refused.status_code, refused.json()["error"]["type"]) == (429, "rate_limit_error")
            assert int(refused.headers["retry-after"]) > 0
        reasoner.go.set()
        assert [json.load(each.getresponse())["answer"] for each in sent] == [f"It is {c}." for c in colours]


def test_a_hosted_model_overlaps_questions_up_to_the_setting():
    with held(model="openai:x", concurrency=16) as (client, reasoner, send):
        for _ in range(20):
            send(asking())
        reach(client, 16, 4)
        until(lambda: len(reasoner.turns) == 16)


def chatting(question, stream):
    parts = [{"type": "text", "text": question}, {"type": "image_url", "image_url": {"url": data_uri()}}]
    return {"messages": [{"role": "user", "content": parts}], "stream": stream}


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(("route", "body"), [("/api/ask", asking), ("/v1/chat/completions", chatting)])
def test_a_client_that_leaves_frees_its_slot_or_its_place(route, body, stream, caplog):
    with held() as (client, reasoner, send):
        running = [send(body("Running?", stream=stream), route) for _ in range(LOCAL_SLOTS)]
        until(lambda: len(reasoner.turns) == LOCAL_SLOTS)
        waiting, patient = send(body("Waiting?", stream=stream), route), send(asking("Patient?"))
        reach(client, LOCAL_SLOTS, 2)
        for connection in (*running, waiting):
            connection.close()
        reach(client, LOCAL_SLOTS, 1)
        reasoner.go.set()
        assert patient.getresponse().status == 200
        reach(client, 0)
    assert "Waiting?" not in [turn.text for turn in reasoner.turns]
    assert reasoner.answered == ["Patient?"]
    assert not caplog.text


def test_no_hosted_call_is_made_for_a_client_that_has_left(monkeypatch, caplog):
    left, until_abandoned = [], workers.until_abandoned
    monkeypatch.setattr(
        workers, "until_abandoned", lambda event: left.append(event) or until_abandoned(event)
    )
    with ChatServer() as model:
        model.script("read", *[lambda request: left[0].wait(PATIENCE) and model.default(request)] * 40)
        with serving(Checker(**model.options, detector="off", matcher="off", reader="off")) as client:
            text = "A cat sits on the mat in the sun by the door. " * 400
            with closing(HTTPConnection(client.base_url.host, client.base_url.port)) as connection:
                connection.request(
                    "POST", "/api/check", json.dumps({"image": data_uri(), "text": text}), JSON
                )
                until(lambda: model.requests)
            reach(client, 0)
    assert len(model.requests) <= CALLS_AT_ONCE
    assert not caplog.text


def test_told_to_stop_it_drops_an_upload_and_finishes_a_question():
    with held() as (client, reasoner, send):
        trickling, asked = send(None, **{"Content-Length": "100"}), send(asking())
        trickling.send(b"{")
        reach(client, 1)
        client.server.should_exit = True
        assert trickling.getresponse().status == 503
        reasoner.go.set()
        assert asked.getresponse().status == 200


def test_a_declared_oversize_is_refused_before_any_of_it_is_sent():
    with held() as (_, _, send):
        response = send(None, **{"Content-Length": str(uploads.BODY_BYTES + 1)}).getresponse()
        assert response.status == 413
        assert "limit" in json.load(response)["error"]["message"]


def test_a_chunked_body_is_cut_off_at_the_limit(client):
    megabytes = iter([b" " * 2**20] * (10 * uploads.BODY_BYTES // 2**20))
    assert client.post("/api/ask", content=megabytes, headers=JSON).status_code == 413
    assert len(list(megabytes)) > 8 * uploads.BODY_BYTES // 2**20


def test_waiting_bodies_share_a_budget_that_comes_back(monkeypatch):
    monkeypatch.setattr(uploads, "HELD_BYTES", 350_000)
    large = asking(history=[{"question": "?", "answer": "a" * 100_000}])
    with held() as (client, reasoner, send):
        *_, last = (send(large) for _ in range(3))
        reach(client, 2, 1)
        assert client.post("/api/ask", json=large).status_code == 429
        last.close()
        reach(client, 2)
        admitted = send(large)
        reach(client, 2, 1)
        reasoner.go.set()
        assert admitted.getresponse().status == 200


def test_a_stalled_upload_is_dropped(monkeypatch):
    monkeypatch.setattr(uploads, "STALL_SECONDS", 0.05)
    with held() as (_, _, send):
        assert send(None, **{"Content-Length": "100"}).getresponse().status == 408


def test_32_clients_each_get_the_answer_to_their_own_photo():
    command = [sys.executable, "benchmarks/load.py", "--fakes", "--seconds", "0", "--questions", "96"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    result = json.loads(run.stdout)
    assert (result["clients"], result["wrong"]) == (32, [])
    assert result["answered"] >= 96
