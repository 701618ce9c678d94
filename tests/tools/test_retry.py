import contextvars
import socket
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import openai
import pytest

from dehall.retry import ATTEMPTS, call_with_retries, is_transient, retry_after, status_of
from tests.support.search_server import Reply, serve


def get(server, timeout=30):
    return call_with_retries(
        lambda left: httpx.get(server.url, timeout=left).raise_for_status().text, timeout=timeout
    )


@pytest.fixture
def naps(monkeypatch):
    taken = []
    monkeypatch.setattr("tenacity.nap.time", type("Clock", (), {"sleep": staticmethod(taken.append)}))
    return taken


@pytest.mark.parametrize("status", [0, 408, 429, 500, 503])
def test_a_passing_fault_is_retried(status):
    with serve(Reply(status=status), Reply("fine")) as server:
        assert get(server) == "fine"
    assert len(server.requests) == 2


@pytest.mark.parametrize(("status", "sent"), [(400, 1), (401, 1), (403, 1), (404, 1), (500, ATTEMPTS)])
def test_the_last_error_is_raised_after_bounded_attempts(status, sent):
    with serve(Reply(status=status)) as server, pytest.raises(httpx.HTTPStatusError) as caught:
        get(server)
    assert (status_of(caught.value), len(server.requests)) == (status, sent)


@pytest.mark.parametrize(("asked", "wait"), [("7", 7), ("0.5", 0.5), ("-3", 0), ("soon", 0), ("nan", 0)])
def test_retry_after_in_seconds(naps, asked, wait):
    with serve(Reply(status=429, headers={"Retry-After": asked}), Reply("fine")) as server:
        get(server)
    assert naps == [wait]


def test_retry_after_as_a_date(naps):
    when = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    with serve(Reply(status=503, headers={"Retry-After": when}), Reply("fine")) as server:
        get(server, timeout=7200)
    assert naps == [pytest.approx(3600, abs=60)]


def test_a_wait_past_the_deadline_is_not_started(naps):
    with (
        serve(Reply(status=429, headers={"Retry-After": "31"})) as server,
        pytest.raises(httpx.HTTPStatusError),
    ):
        get(server, timeout=30)
    assert (naps, len(server.requests)) == ([], 1)


def test_a_call_with_no_timeout_of_its_own_ends_at_the_deadline():
    never, calls = threading.Event(), []
    with pytest.raises(TimeoutError):
        call_with_retries(lambda left: calls.append(left) or never.wait(), timeout=0.05)
    never.set()
    assert len(calls) <= 1


def test_the_callers_context_reaches_the_call():
    run = contextvars.ContextVar("run")
    run.set("mine")
    assert call_with_retries(lambda _: run.get(), timeout=30) == "mine"


def sdk_error(url):
    with (
        openai.OpenAI(api_key="key", base_url=url, max_retries=0) as client,
        pytest.raises(openai.APIError) as caught,
    ):
        client.models.list()
    return caught.value


def test_a_provider_sdks_errors_are_understood():
    with serve(Reply({}, 429, {"Retry-After": "2"}), Reply({}, 401), Reply(status=0)) as server:
        limited, refused, dropped = (sdk_error(server.url) for _ in range(3))
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        unreachable = sdk_error(f"http://127.0.0.1:{unheard.getsockname()[1]}")
    assert retry_after(limited) == 2
    assert [is_transient(each) for each in (limited, refused, dropped, unreachable)] == [
        True,
        False,
        True,
        True,
    ]
    assert not is_transient(ValueError("a bug"))
