"""Each provider's real LangChain client, against a loopback server that speaks its wire format."""

import json
import os

import pytest
import tenacity
from langchain_openai import ChatOpenAI

from dehall.errors import ModelError, SetupError
from dehall.reasoners.prompted.chat import Chat
from dehall.reasoners.prompted.connection import Connection, Mode
from dehall.reasoners.prompted.replies import Induced
from dehall.retry import ATTEMPTS
from dehall.settings import Settings
from dehall.state import Usage
from tests.support.search_server import Reply, serve

GOOD = '{"claims": ["Cats purr."]}'
PROVIDERS_KEY, OWN_KEY = "providers-made-up-key", "servers-made-up-key"
NOVA = "amazon.nova-pro-v1:0"


def anthropic(text=GOOD, stop="end_turn"):
    about = {"id": "1", "type": "message", "role": "assistant", "model": "m", "stop_reason": stop}
    usage = {"input_tokens": 9, "output_tokens": 3}
    return Reply({**about, "content": [{"type": "text", "text": text}], "usage": usage})


def gemini(text=GOOD, stop="STOP"):
    usage = {"promptTokenCount": 9, "candidatesTokenCount": 3, "totalTokenCount": 12}
    answer = {"content": {"parts": [{"text": text}]}, "finishReason": stop}
    return Reply({"candidates": [answer], "usageMetadata": usage})


def bedrock(text=None, stop="tool_use"):
    call = {"toolUse": {"toolUseId": "t", "name": "Induced", "input": json.loads(GOOD)}}
    message = {"role": "assistant", "content": [call if text is None else {"text": text}]}
    usage = {"inputTokens": 9, "outputTokens": 3, "totalTokens": 12}
    about = {"stopReason": stop, "usage": usage, "metrics": {"latencyMs": 1}}
    return Reply({"output": {"message": message}, **about})


def ollama():
    about = {"model": "m", "done": True, "done_reason": "stop", "prompt_eval_count": 9, "eval_count": 3}
    return Reply({"message": {"role": "assistant", "content": GOOD}, **about})


def openai():
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": GOOD}}
    usage = {"prompt_tokens": 9, "completion_tokens": 3, "total_tokens": 12}
    return Reply({"id": "1", "model": "m", "choices": [choice], "usage": usage})


def aws_fault(status, kind, message, **headers):
    return Reply({"message": message}, status, {"x-amzn-ErrorType": kind, **headers})


def google_fault(code, status, message, **detail):
    return Reply({"error": {"code": code, "status": status, "message": message, "details": [detail]}}, code)


MODELS = {
    "openai:m": openai,
    "anthropic:claude-opus-5-6": anthropic,
    "google_genai:m": gemini,
    f"bedrock:{NOVA}": bedrock,
    f"bedrock_converse:{NOVA}": bedrock,
    "ollama:m": ollama,
}
every_model = pytest.mark.parametrize("model", MODELS)
BEDROCKS = [name for name in MODELS if name.startswith("bedrock")]
both_bedrocks = pytest.mark.parametrize("model", BEDROCKS)
all_but_bedrock = pytest.mark.parametrize("model", [name for name in MODELS if name not in BEDROCKS])


@pytest.fixture(autouse=True)
def made_up_accounts(monkeypatch, tmp_path):
    """Every provider has a key, and botocore looks for credentials nowhere else."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    keys = [f"{name}_API_KEY" for name in ("OPENAI", "ANTHROPIC", "GOOGLE", "OLLAMA")]
    for name in (*keys, "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"):
        monkeypatch.setenv(name, PROVIDERS_KEY)
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")


@pytest.fixture
def ask(photo, monkeypatch):
    def run(model, server, usage=None, **options):
        monkeypatch.setenv("AWS_ENDPOINT_URL", server.url)
        options = {"base_url": "" if model in BEDROCKS else server.url} | options
        chat = Chat(Settings(model=model, **options), None)
        data = {"question": "Why?", "facts": {}}
        return chat.ask("induce_claims", data, Induced, lambda reply: reply.claims, usage or Usage(), photo)

    return run


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(tenacity.nap, "time", type("Clock", (), {"sleep": staticmethod(slept.append)}))
    return slept


@every_model
def test_a_request_has_the_photo_the_schema_and_the_cap(ask, photo, model):
    usage = Usage()
    with serve(MODELS[model]()) as server:
        assert ask(model, server, usage) == ["Cats purr."]
    [request] = server.requests
    sent = json.dumps(request.fields).replace("_", "/").replace("-", "+")  # Google's base64 is URL-safe.
    assert photo.data_uri[-200:] in sent and ": 2048" in sent and '"properties": {"claims"' in sent
    assert (usage.input_tokens, usage.output_tokens) == (9, 3)


@all_but_bedrock
@pytest.mark.parametrize("key", ["", OWN_KEY])
def test_a_server_of_ones_own_gets_its_own_key_and_no_providers(ask, model, key):
    with serve(MODELS[model]()) as server:
        ask(model, server, base_url_key=key)
    headers = str(server.requests[0].headers)
    assert PROVIDERS_KEY not in headers and key in headers


@all_but_bedrock
def test_a_refused_key_is_named_and_hidden(ask, model):
    said = f"Bad key {OWN_KEY}"
    refusal = Reply({"error": said if "ollama" in model else {"message": said, "code": 401}}, 401)
    with serve(refusal) as server, pytest.raises(SetupError, match=r"DEHALL_BASE_URL_KEY.*Bad key \[hidden"):
        ask(model, server, base_url_key=OWN_KEY)
    assert len(server.requests) == 1


@every_model
def test_no_client_retries_by_itself(ask, model):
    busy = Reply({"error": {"code": 503, "message": "Busy."}, "message": "Busy."}, 503)
    with serve(busy) as server, pytest.raises(ModelError, match="Busy"):
        ask(model, server)
    assert len(server.requests) == ATTEMPTS


@every_model
def test_a_dropped_connection_is_retried_then_named(ask, model):
    with serve(Reply(status=0)) as server, pytest.raises(ModelError, match="Cannot reach"):
        ask(model, server)
    assert len(server.requests) == ATTEMPTS


def test_openai_itself_gets_only_the_caps_present_name():
    connection = Connection(Settings(), ChatOpenAI(model="m"))
    model = connection.runnable(Mode(), None)
    assert (model.max_tokens, model.extra_body) == (2_048, None)


def test_anthropic_is_given_a_schema_and_no_tool(ask):
    with serve(anthropic()) as server:
        ask("anthropic:claude-sonnet-5-6", server)
    body = server.requests[0].fields
    assert body["output_config"]["format"]["type"] == "json_schema" and "tools" not in body


def test_a_key_that_a_provider_misses_only_when_called_is_named(ask, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with serve(anthropic()) as server, pytest.raises(SetupError, match="ANTHROPIC_API_KEY"):
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        ask("anthropic:m", server, base_url="")


@both_bedrocks
def test_bedrock_signs_with_the_aws_account_and_is_never_strict(ask, model):
    with serve(bedrock()) as server:
        ask(model, server)
        with pytest.raises(SetupError, match="AWS_ENDPOINT_URL"):
            ask(model, server, base_url=server.url)
    [request] = server.requests
    assert request.headers["Authorization"].startswith("AWS4-HMAC-SHA256")
    assert "strict" not in request.fields["toolConfig"]["tools"][0]["toolSpec"]


@both_bedrocks
@pytest.mark.parametrize(
    "fault",
    [
        aws_fault(400, "ValidationException", "This model doesn't support tool use."),
        aws_fault(424, "ModelErrorException", "Model produced invalid sequence as part of ToolUse."),
    ],
)
def test_bedrock_is_asked_again_without_the_tool(ask, model, fault):
    with serve(fault, bedrock(GOOD, "end_turn")) as server:
        assert ask(model, server) == ["Cats purr."]
    assert ["toolConfig" in request.fields for request in server.requests] == [True, False]


def test_bedrocks_cut_off_reply_gets_as_much_room_as_the_model_allows(ask):
    too_many = "The maximum tokens you requested exceeds the model limit of 10000."
    replies = bedrock('{"cl', "max_tokens"), aws_fault(400, "ValidationException", too_many), bedrock()
    with serve(*replies) as server:
        ask(f"bedrock_converse:{NOVA}", server)
    assert [each.fields["inferenceConfig"]["maxTokens"] for each in server.requests] == [2_048, 16_384, 8_192]


@pytest.mark.parametrize(
    ("model", "fault", "named"),
    [
        (f"bedrock:{NOVA}", aws_fault(403, "AccessDeniedException", "No access."), "not allowed"),
        (
            f"bedrock_converse:{NOVA}",
            aws_fault(400, "ValidationException", "The provided model identifier is invalid."),
            "no such model",
        ),
        (
            f"bedrock_converse:{NOVA}",
            aws_fault(400, "ValidationException", "This model doesn't support the image content block."),
            "cannot see images",
        ),
        (
            "google_genai:m",
            google_fault(400, "INVALID_ARGUMENT", "API key not valid.", reason="API_KEY_INVALID"),
            r"key is missing, wrong.*: API key not valid\. \(HTTP 400\)$",
        ),
        ("ollama:m", Reply({"error": "model 'm' not found"}, 404), "no such model"),
    ],
)
def test_a_fault_that_every_question_would_meet_is_a_setup_error(ask, model, fault, named):
    with serve(fault) as server, pytest.raises(SetupError, match=named):
        ask(model, server)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("model", "fault"),
    [
        ("google_genai:m", google_fault(429, "RESOURCE_EXHAUSTED", "Over quota.", retryDelay="7s")),
        (f"bedrock:{NOVA}", aws_fault(429, "ThrottlingException", "Slow down.", **{"Retry-After": "7"})),
    ],
)
def test_the_wait_that_a_provider_asks_for_is_obeyed(ask, waits, model, fault):
    with serve(fault, MODELS[model]()) as server:
        assert ask(model, server) == ["Cats purr."]
    assert waits == [7]


@pytest.mark.parametrize(
    ("model", "reply"),
    [
        ("google_genai:m", Reply({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})),
        ("google_genai:m", gemini("", "IMAGE_SAFETY")),
        ("anthropic:m", anthropic("", "refusal")),
        (f"bedrock_converse:{NOVA}", bedrock("Sorry.", "guardrail_intervened")),
    ],
)
def test_a_blocked_request_is_called_declined_and_not_repaired(ask, model, reply):
    with serve(reply) as server, pytest.raises(ModelError, match="declined"):
        ask(model, server)
    assert len(server.requests) == 1
