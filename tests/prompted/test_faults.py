"""What OpenAI-compatible servers really do wrong, each through the real ChatOpenAI."""

import base64
import io
import json
import logging
import time
import traceback
from email.utils import formatdate

import pytest
import tenacity
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from PIL import Image

from dehall import build_graph
from dehall.errors import DeHallError, ModelError, SetupError
from dehall.reasoners.prompted.connection import ROOMY_TOKEN_CAP, TOKEN_CAP
from dehall.retry import ATTEMPTS
from dehall.state import Source
from dehall.testing import FakeSearch
from tests.support.chat_server import COMPLETION_TOKENS, Completion, Fault

GOOD = json.dumps({"draft": "Okay."})
KEY = "made-up-0123456789abcdef"


@pytest.fixture
def ask(server, checker, photo):
    def run(*replies, **options):
        server.script("perceive", *replies)
        return checker(**options).ask(photo, "How is it?")

    return run


def test_a_request_is_capped_and_has_a_schema_but_no_temperature_or_logprobs(server, ask):
    ask()
    body = server.requests[0].body
    caps = {"max_completion_tokens", "max_tokens"}
    assert body.keys() == {"model", "messages", "stream", "response_format", *caps}
    assert ({body[name] for name in caps}, body["response_format"]["type"]) == ({TOKEN_CAP}, "json_schema")


def test_the_photo_goes_as_a_small_jpeg(server, checker, photo):
    checker().ask(photo.pixels.resize((4000, 3000)), "How is it?")
    header, _, encoded = server.requests[0].images[0].partition(",")
    sent = Image.open(io.BytesIO(base64.b64decode(encoded)))
    assert (header, sent.format) == ("data:image/jpeg;base64", "JPEG")
    assert sent.width * sent.height < 1_100_000


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure!\n```json\n{GOOD}\n```\nAnything else?",
        f"<think>Perhaps {{this}}?</think>{GOOD}",
        Completion(GOOD + "\n" * 2000, "length"),
    ],
)
def test_good_json_in_bad_wrapping_needs_no_repair(server, ask, reply):
    report = ask(reply)
    assert (report.answer, len(server.requests), report.usage.output_tokens) == (
        "Okay.",
        1,
        COMPLETION_TOKENS,
    )


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        ("It is a motorcycle.", "no JSON object"),
        (Completion(None), "empty"),
        ({"answer": "Okay."}, "draft: Field required"),
        ({"draft": "x", "objects": [{"label": "cat", "role": "seen", "belief": 95}]}, "objects.0.belief"),
        ({"draft": "x", "objects": [{"label": "cat", "belief": 1}]}, "no role"),
        ({"draft": "x", "counts": [{"object_id": "o9", "value": 1, "role": "seen", "belief": 1}]}, "o9"),
    ],
)
def test_an_ignored_schema_is_repaired(server, ask, reply, problem):
    assert ask(reply, GOOD).answer == "Okay."
    assert len(server.requests) == 2
    assert problem in server.requests[1].words


def test_repair_is_bounded_and_ends_in_one_line(server, ask):
    with pytest.raises(ModelError, match="no usable reply for perceive in 3 tries: it held no JSON object"):
        ask(*["Nonsense."] * 9)
    assert len(server.requests) == 3


def test_whitespace_up_to_the_cap_is_retried_without_the_schema(server, ask):
    assert ask(Completion('{"objects": [' + " \n" * 2000, "length"), GOOD).answer == "Okay."
    body = server.requests[1].body
    assert "response_format" not in body and body["max_completion_tokens"] == TOKEN_CAP
    assert len(server.requests[1].words) < 500


def test_a_cap_spent_on_reasoning_is_raised_once_and_for_all(server, checker, photo):
    def reasons(request):
        return GOOD if request.body["max_completion_tokens"] > TOKEN_CAP else Completion("", "length")

    server.script("perceive", *[reasons] * 3)
    same = checker()
    assert [same.ask(photo, "How is it?").usage.model_calls for _ in range(2)] == [2, 1]
    assert server.requests[-1].body["max_completion_tokens"] == ROOMY_TOKEN_CAP


@pytest.mark.parametrize(
    "refusal",
    [
        "This model's maximum context length is 8192 tokens. However, you requested 17584 tokens "
        "(1200 in the messages, 16384 in the completion).",
        "'max_tokens' or 'max_completion_tokens' is too large: 16384. This model's maximum context length "
        "is 8192 tokens and your request has 1200 input tokens.",
        "This model's maximum context length is 8192 tokens. However, you requested 16384 output tokens.",
    ],
)
def test_a_cap_that_the_context_cannot_hold_is_halved_until_it_fits(server, checker, photo, refusal):
    def small(request):
        cap = request.body["max_tokens"]
        return Fault(400, refusal) if cap > 6_992 else GOOD if cap > TOKEN_CAP else Completion("", "length")

    server.script("perceive", *[small] * 9)
    same = checker()
    assert [same.ask(photo, "How is it?").answer for _ in range(2)] == ["Okay."] * 2
    assert [each.body["max_tokens"] for each in server.requests] == [2_048, 16_384, 8_192, 4_096, 4_096]
    assert all("response_format" in each.body for each in server.requests)


def test_a_model_that_always_runs_out_of_tokens_is_not_called_too_small(ask):
    with pytest.raises(ModelError, match=r"token cap\. Give it a longer context"):
        ask(*[Completion("", "length")] * 3)


def test_the_caps_older_name_is_dropped_where_it_is_refused(server, checker, photo):
    def proxy(request):
        words = "Unsupported parameter: 'max_tokens' is not supported with this model."
        return Fault(400, words) if "max_tokens" in request.body else GOOD

    server.script("perceive", *[proxy] * 3)
    same = checker()
    assert [same.ask(photo, "How is it?").usage.model_calls for _ in range(2)] == [2, 1]
    assert server.requests[-1].body.keys() >= {"max_completion_tokens", "response_format"}


def test_a_refused_response_format_is_dropped_once_and_for_all(server, checker, photo):
    def picky(request):
        return (
            Fault(400, "'response_format.type' must be 'text'") if "response_format" in request.body else GOOD
        )

    server.script("perceive", *[picky] * 3)
    same = checker()
    assert [same.ask(photo, "How is it?").usage.model_calls for _ in range(2)] == [2, 1]


def test_a_400_is_never_repeated_unchanged(server, ask):
    with pytest.raises(ModelError, match=r"Bad picture\. \(HTTP 400\)"):
        ask(*[Fault(400, "Bad picture.")] * 9)
    first, second = server.requests
    assert first.body != second.body


def test_a_prompt_too_long_for_the_model_is_not_sent_again(server, ask):
    with pytest.raises(ModelError, match="Too long"):
        ask(Fault(400, "Too long.", "context_length_exceeded"))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (Fault(401), "API key.*DEHALL_BASE_URL_KEY"),
        (Fault(403), "API key"),
        (Fault(404, code="model_not_found"), "no such model"),
        (Fault(400, "x is not a valid model ID"), "no such model"),
        (Fault(429, code="insufficient_quota"), "no credit"),
        (Fault(402), "no credit"),
        (Fault(500, "image input is not supported"), "cannot see images"),
        (Fault(400, "this model does not support multimodal requests"), "cannot see images"),
    ],
)
def test_a_fault_that_every_question_would_meet_is_named_at_once(server, ask, fault, named):
    with pytest.raises(SetupError, match=named):
        ask(fault)
    assert len(server.requests) == 1


@pytest.mark.parametrize("fault", [Fault(429), Fault(500), Fault(503), Fault(None)])
def test_a_passing_fault_is_retried_and_counted(ask, fault):
    report = ask(fault, GOOD)
    assert (report.answer, report.usage.model_calls) == ("Okay.", 2)


def test_retry_after_is_obeyed(ask, monkeypatch):
    waits = []
    monkeypatch.setattr(tenacity.nap, "time", type("Clock", (), {"sleep": staticmethod(waits.append)}))
    later = formatdate(time.time() + 30, usegmt=True)
    ask(Fault(429, headers={"Retry-After": "7"}), Fault(503, headers={"Retry-After": later}), GOOD)
    assert waits[0] == 7 and 8 < waits[1] <= 30


def test_a_wait_past_the_deadline_is_not_begun(server, ask):
    with pytest.raises(ModelError, match="429"):
        ask(Fault(429, headers={"Retry-After": "3600"}))
    assert len(server.requests) == 1


@pytest.mark.parametrize("reply", [Completion(None, refusal="I cannot."), Completion("", "content_filter")])
def test_a_refusal_is_reported_and_not_repaired(server, ask, reply):
    with pytest.raises(ModelError, match="declined"):
        ask(reply)
    assert len(server.requests) == 1


@pytest.fixture(params=["name", "object"])
def keyed(request, server):
    """Options for a model with a key. The object retries by itself and has no timeout."""
    if request.param == "object":
        return {"model": ChatOpenAI(model="m", base_url=server.url, api_key=KEY, max_retries=5)}
    return {"base_url_key": KEY}


def test_retries_live_in_one_layer(server, ask, keyed):
    with pytest.raises(ModelError, match="HTTP 500"):
        ask(*[Fault(500)] * 40, **keyed)
    assert len(server.requests) == ATTEMPTS


def test_every_call_has_a_deadline(ask, keyed):
    with pytest.raises(ModelError, match=r"within 0\.3 s"):
        ask(*[Completion(GOOD, delay=600)] * ATTEMPTS, timeout=0.3, **keyed)


@pytest.mark.parametrize("status", [400, 401, 500])
def test_an_echoed_key_is_in_no_error_log_or_checkpoint(server, checker, photo, keyed, caplog, status):
    caplog.set_level(logging.DEBUG)
    server.script("perceive", *[Fault(status, f"Bad key\n\x1b[2J{KEY}")] * ATTEMPTS)
    saver, thread = InMemorySaver(), {"configurable": {"thread_id": "1"}}
    graph = build_graph(checker(**keyed).toolkit, checkpointer=saver)
    with pytest.raises(DeHallError, match=r"Bad key.*\[hidden\]") as raised:
        graph.invoke({"image": photo.data_uri, "question": "How is it?"}, thread)
    error = raised.value
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert error.__cause__ is None and error.__context__ is None and str(error).isprintable()
    assert KEY not in "".join(
        [*traceback.format_exception(error), caplog.text, repr(list(saver.list(thread)))]
    )


def test_an_echoed_key_is_in_no_report(server, ask, keyed):
    server.script("verify_claims", *[Fault(500, f"Bad key {KEY}")] * ATTEMPTS)
    search = FakeSearch([Source(text="Cats purr.")])
    report = ask({"claims": ["Cats purr."], "draft": "Okay."}, search=search, **keyed)
    assert "Bad key [hidden]" in report.claims[0].note
    assert KEY not in report.model_dump_json()
