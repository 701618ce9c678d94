"""Through the official client, and the OpenAI Agents SDK."""

import asyncio

import agents
import openai
import pytest
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter

from dehall import Report
from dehall.errors import ModelError
from tests.support.chat import PERCEPTION, data_uri
from tests.support.web import FailingReasoner, fake_checker, serving

agents.set_tracing_disabled(True)


def user(text, *colours):
    images = [{"type": "input_image", "image_url": data_uri(each), "detail": "auto"} for each in colours]
    return {"role": "user", "content": [{"type": "input_text", "text": text}, *images]}


ASK = {"model": "dehall", "input": [user("What colour is the bicycle?", "red")]}


def address(client):
    return {"base_url": str(client.base_url.join("/v1")), "api_key": "unused"}


@pytest.fixture(scope="module")
def api(client):
    with openai.OpenAI(**address(client)) as api:
        yield api


def test_a_response_carries_the_answer_and_its_report(api):
    response = api.responses.create(**ASK, instructions="Be kind.", temperature=0)
    Response.model_validate(response.to_dict())
    [report] = map(Report.model_validate, response.dehall["reports"])
    assert response.output_text == report.answer and report.conflicts[0].said == "bicycle"
    assert "Attach one" in api.responses.create(model="dehall", input="What colour?").output_text


def test_a_stream_has_the_stages_then_the_answer_once(api):
    events = list(api.responses.create(**ASK, stream=True))
    for each in events:
        TypeAdapter(ResponseStreamEvent).validate_python(each.to_dict())
    assert [each.sequence_number for each in events] == list(range(len(events)))
    assert [each.dehall["stage"]["stage"] for each in events if hasattr(each, "dehall")] == PERCEPTION
    with api.responses.stream(**ASK) as stream:
        text = stream.get_final_response().output_text
    assert "".join(getattr(each, "delta", "") for each in events) == text == events[-1].response.output_text


def test_a_picture_may_come_from_a_function(api):
    call = {"type": "function_call", "call_id": "1", "name": "camera", "arguments": "{}"}
    shot = {"type": "function_call_output", "call_id": "1", "output": user("", "blue")["content"]}
    given = [user("What colour?"), {"type": "reasoning", "id": "r", "summary": []}, call, shot]
    assert api.responses.create(model="dehall", input=given).output_text == "It is blue."


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"previous_response_id": "resp_1"}, "whole conversation"),
        ({"conversation": "conv_1"}, "whole conversation"),
        ({"text": {"format": {"type": "json_object"}}}, "text.format"),
        ({"input": []}, "input"),
    ],
)
def test_what_cannot_be_honoured_is_refused(api, fields, named):
    with pytest.raises(openai.BadRequestError, match=named):
        api.responses.create(**ASK | fields)


def test_a_failure_in_a_stream_raises_with_its_cause():
    checker = fake_checker(reasoner=FailingReasoner(error=ModelError("The model timed out.")))
    with serving(checker) as client, openai.OpenAI(**address(client)) as api:
        stream = api.responses.create(**ASK, stream=True)
        with pytest.raises(openai.APIError, match="timed out"):
            list(stream)


def test_the_agents_sdk_holds_a_conversation_whole_and_streamed(client):
    async def talk():
        async with openai.AsyncOpenAI(**address(client)) as api:
            config = agents.RunConfig(model_provider=agents.OpenAIProvider(openai_client=api))
            agent = agents.Agent(name="Looker", instructions="Answer about photos.", model="dehall")
            first = await agents.Runner.run(agent, [user("What colour?", "blue")], run_config=config)
            more = [*first.to_input_list(), user("Is it dark?", "green")]
            second = agents.Runner.run_streamed(agent, more, run_config=config)
            assert [each async for each in second.stream_events()]
            return first.final_output, second.final_output

    assert asyncio.run(talk()) == ("It is blue.", "It is green.")
