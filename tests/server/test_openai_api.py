"""Through the official client."""

import openai
import pytest

from dehall import Checker, Report
from dehall.errors import ModelError
from dehall.testing import FakeReasoner
from tests.support.chat import PERCEPTION, ColourReasoner, data_uri, png
from tests.support.chat_server import COMPLETION_TOKENS, PROMPT_TOKENS, ChatServer
from tests.support.web import FailingReasoner, fake_checker, serving


def connect(client, key="unused", **options):
    return openai.OpenAI(base_url=str(client.base_url.join("/v1")), api_key=key, **options)


def user(text, *urls):
    images = [{"type": "image_url", "image_url": {"url": url, "detail": "auto"}} for url in urls]
    return {"role": "user", "content": [{"type": "text", "text": text}, *images]}


ASK = {"model": "dehall", "messages": [user("What colour is the bicycle?", data_uri())]}


@pytest.fixture(scope="module")
def api(client):
    with connect(client) as api:
        yield api


def test_models(api):
    assert [model.id for model in api.models.list()] == [api.models.retrieve("dehall").id] == ["dehall"]
    with pytest.raises(openai.NotFoundError):
        api.models.retrieve("other")


def test_a_completion_carries_the_answer_and_its_report(api):
    completion = api.chat.completions.create(**ASK | {"model": "any-name"}, temperature=0.2, max_tokens=500)
    openai.types.chat.ChatCompletion.model_validate(completion.to_dict())
    [choice], [report] = completion.choices, map(Report.model_validate, completion.dehall["reports"])
    assert (choice.message.role, choice.finish_reason) == ("assistant", "stop")
    assert choice.message.content == report.answer
    assert report.answer.startswith("There is no bicycle")


def test_a_stream_has_the_stages_the_answer_once_and_the_report(api):
    whole = api.chat.completions.create(**ASK)
    chunks = list(api.chat.completions.create(**ASK, stream=True))
    for chunk in chunks:
        openai.types.chat.ChatCompletionChunk.model_validate(chunk.to_dict())
    *stages, last = [chunk.dehall for chunk in chunks if hasattr(chunk, "dehall")]
    assert [each["stage"]["stage"] for each in stages] == PERCEPTION
    assert last == whole.dehall
    assert "".join(c.choices[0].delta.content or "" for c in chunks) == whole.choices[0].message.content
    assert [chunk.choices[0].finish_reason for chunk in chunks] == [None] * (len(chunks) - 1) + ["stop"]
    assert len({chunk.id for chunk in chunks}) == 1


def test_the_clients_stream_helper_assembles_the_message(api):
    with api.chat.completions.stream(**ASK) as stream:
        message = stream.get_final_completion().choices[0].message
    assert (message.role, message.content[-10:]) == ("assistant", "It is red.")


def test_usage_is_what_the_hosted_model_used():
    request = {"model": "dehall", "messages": [user("Is it sunny?", data_uri())]}
    with ChatServer() as model:
        checker = Checker(**model.options, detector="off", matcher="off")
        with serving(checker) as client, connect(client) as api:
            usage, calls = api.chat.completions.create(**request).usage, len(model.requests)
            *_, last = api.chat.completions.create(
                **request, stream=True, stream_options={"include_usage": True}
            )
    assert (usage.prompt_tokens, usage.completion_tokens) == (
        calls * PROMPT_TOKENS,
        calls * COMPLETION_TOKENS,
    )
    assert usage.total_tokens == usage.prompt_tokens + usage.completion_tokens > 0
    assert (last.choices, last.usage) == ([], usage)


def test_a_follow_up_reuses_the_photo_across_tool_calls():
    reasoner = ColourReasoner()
    call = {"id": "1", "type": "function", "function": {"name": "clock", "arguments": "{"}}
    messages = [
        {"role": "system", "content": "Be brief."},
        user("Is there a dog?", data_uri("blue")),
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "Noon."},
        {"role": "assistant", "content": "Yes."},
        {"role": "user", "content": "What colour is it?"},
    ]
    with serving(fake_checker(reasoner=reasoner)) as client, connect(client) as api:
        completion = api.chat.completions.create(model="dehall", messages=messages)
    assert completion.choices[0].message.content == "It is blue."
    assert [(past.question, past.answer) for past in reasoner.turns[0].history] == [
        ("Is there a dog?", "Yes.")
    ]


def test_several_photos_get_a_report_each(api):
    messages = [user("What colour?", data_uri("red"), data_uri("green"))]
    reports = api.chat.completions.create(model="dehall", messages=messages).dehall["reports"]
    assert [report["answer"] for report in reports] == ["It is red.", "It is green."]


def test_no_photo_gets_a_reply_streamed_too(api):
    chunks = list(api.chat.completions.create(model="dehall", messages=[user("Hello")], stream=True))
    assert chunks[0].choices[0].delta.role == "assistant"
    assert "Attach one" in "".join(chunk.choices[0].delta.content or "" for chunk in chunks)


def test_a_local_path_is_never_opened(api, tmp_path):
    (path := tmp_path / "private.png").write_bytes(png())
    completion = api.chat.completions.create(model="dehall", messages=[user("What colour?", str(path))])
    assert "cannot use" in completion.choices[0].message.content
    assert completion.dehall["reports"] == []


def test_markdown_in_an_answer_stays_text():
    reply = "It reads ![x](https://tracker.test/x)."
    with serving(fake_checker(reasoner=FakeReasoner(reply=reply))) as client, connect(client) as api:
        completion = api.chat.completions.create(**ASK)
    assert "!\\[x]" in completion.choices[0].message.content
    assert completion.dehall["reports"][0]["answer"] == reply


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"messages": []}, "messages"),
        ({"messages": [{"role": "robot", "content": "Hi"}]}, "messages.0.role"),
        ({"n": 2}, "n"),
        ({"response_format": {"type": "json_object"}}, "response_format.type"),
    ],
)
def test_what_cannot_be_honoured_is_refused(api, fields, param):
    with pytest.raises(openai.BadRequestError) as caught:
        api.chat.completions.create(**ASK | fields)
    assert (caught.value.type, caught.value.param) == ("invalid_request_error", param)


def test_a_model_failure_is_raised_and_not_retried():
    reasoner = FailingReasoner(error=ModelError("The model gave no reply."))
    with serving(fake_checker(reasoner=reasoner)) as client, connect(client, max_retries=2) as api:
        with pytest.raises(openai.InternalServerError, match="gave no reply"):
            api.chat.completions.create(**ASK)
        assert len(reasoner.turns) == 1
        with pytest.raises(openai.APIError, match="gave no reply"):
            list(api.chat.completions.create(**ASK, stream=True))


def test_the_key():
    with serving(api_key="right") as client, connect(client, "right") as api, connect(client) as stranger:
        assert api.chat.completions.create(**ASK).choices
        with pytest.raises(openai.AuthenticationError):
            stranger.chat.completions.create(**ASK)
