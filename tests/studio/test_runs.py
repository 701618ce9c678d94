import json

import httpx
import pytest

from dehall import Report
from tests.support.chat import KNOWLEDGE, PERCEPTION, data_uri, encoded, picture, png

WRONG = {"image": data_uri(), "question": "What colour is the bicycle?"}
PIXELS = encoded(png())


def run(client, thread, graph="dehall", **options):
    return list(client.runs.stream(thread, graph, **options))


def data(parts, event):
    return [part.data for part in parts if part.event == event]


def finish(client, thread, **options):
    parts = run(client, thread, stream_mode="values", **options)
    assert data(parts, "error") == []
    return data(parts, "values")[-1]


def saying(*parts):
    content = [{"type": "text", "text": part} if isinstance(part, str) else part for part in parts]
    return {"messages": [{"type": "human", "content": content}]}


def test_a_run_streams_its_stages_and_a_report_without_the_image(client, thread):
    parts = run(client, thread, input=WRONG, stream_mode=["custom", "updates", "values"])
    assert [event["stage"] for event in data(parts, "custom")] == PERCEPTION
    assert Report.model_validate(data(parts, "values")[-1]).conflicts[0].said == "bicycle"
    assert PIXELS not in json.dumps([part.data for part in parts])


def test_the_next_question_on_a_thread_starts_clean(client, thread):
    assert finish(client, thread, input=WRONG | {"question": "Why is the bicycle red?"})["claims"]
    report = finish(client, thread, input={"question": "What colour?"})
    assert (report["answer"], report["claims"], report["conflicts"]) == ("It is red.", [], [])


@pytest.mark.parametrize("graph", ["dehall", "agent"])
def test_tools_show_as_tool_calls_without_the_image(client, thread, graph):
    question = "Why is the motorcycle red?"
    given = saying(question, picture()) if graph == "agent" else WRONG | {"question": question}
    parts = run(client, thread, graph, input=given, stream_mode="events")
    assert data(parts, "error") == []
    calls = [event for event in data(parts, "events") if event["event"].startswith("on_tool")]
    assert {(event["event"], event["name"]) for event in calls} == {
        (f"on_tool_{moment}", name)
        for moment in ("start", "end")
        for name in ("detect_objects", "search_knowledge")
    }
    assert all("photo" not in event["data"]["input"] for event in calls)


def test_stop_edit_the_scene_graph_and_resume(client, thread):
    run(client, thread, input=WRONG, interrupt_after=["perceive"])
    state = client.threads.get_state(thread)
    assert state["next"] == ["verify_scene"]
    scene = state["values"]["scene_graph"]
    scene["objects"][0]["label"] = "motorcycle"
    client.threads.update_state(thread, {"scene_graph": scene})
    report = finish(client, thread)
    assert report["scene_graph"]["objects"][0]["verdict"] == "supported"
    assert report["answer"] == "It is red."


def test_stop_edit_the_revised_question_and_resume(client, thread):
    run(client, thread, input=WRONG, interrupt_after=["validate_question"])
    client.threads.update_state(thread, {"revised_question": "What colour is the seat?"})
    report = finish(client, thread)
    assert report["revised_question"] == "What colour is the seat?" and report["answer"].endswith(
        "It is red."
    )


def test_fork_a_finished_run_at_an_earlier_stage(client, thread):
    finish(client, thread, input=WRONG)
    (state,) = (state for state in client.threads.get_history(thread) if state["next"] == ["verify_scene"])
    edit = {"scene_graph": {"objects": [{"id": "o1", "label": "dog"}]}}
    fork = client.threads.update_state(thread, edit, checkpoint=state["checkpoint"])
    assert finish(client, thread, checkpoint=fork["checkpoint"])["conflicts"][0]["said"] == "dog"


@pytest.mark.parametrize("reply", ["yes", "no", "Is it new?"])
def test_did_you_mean(client, thread, reply):
    context = {"confirm_revision": True}
    run(client, thread, input=WRONG, context=context)
    asked = client.threads.get_state(thread)["interrupts"][0]["value"]
    assert "no bicycle" in asked["message"] and "Did you mean" in asked["message"]
    report = finish(client, thread, command={"resume": reply}, context=context)
    expected = {"yes": asked["revised_question"], "no": WRONG["question"]}
    assert report["revised_question"] == expected.get(reply, reply)


def test_a_local_path_is_refused_with_the_reason(client, thread, tmp_path):
    (tmp_path / "private.png").write_bytes(png())
    parts = run(client, thread, input=WRONG | {"image": str(tmp_path / "private.png")})
    assert "data URI" in data(parts, "error")[0]["message"]
    assert finish(client, thread, input=WRONG)["answer"].endswith("It is red.")


def test_a_private_address_is_refused(client, thread, url):
    (error,) = data(run(client, thread, input=WRONG | {"image": f"{url}/ok"}), "error")
    assert "public" in error["message"]


def mcp(url, name, arguments):
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": name, "arguments": arguments},
    }
    headers = {"Accept": "application/json, text/event-stream"}
    return httpx.post(f"{url}/mcp", json=call, headers=headers, timeout=60).json()["result"]


@pytest.mark.parametrize(
    ("name", "arguments", "told"),
    [
        ("dehall", WRONG, "It is red."),
        ("check", {"image": data_uri(), "text": "A bicycle."}, "contradicted"),
        ("agent", saying("What colour?", picture()), "It is red."),
    ],
    ids=["dehall", "check", "agent"],
)
def test_mcp_returns_the_report_without_the_image(url, name, arguments, told):
    [content] = mcp(url, name, arguments)["content"]
    assert told in content["text"] and "scene_graph" in content["text"] and PIXELS not in content["text"]


def test_mcp_gives_an_errors_message(url):
    result = mcp(url, "dehall", WRONG | {"image": "photo.jpg"})
    assert result["isError"] and "must be a data URI" in result["content"][0]["text"]


def test_an_assistant_or_a_run_chooses_a_preset(client, thread):
    assistant = client.assistants.create("agent", context={"preset": "terse"}, name="terse")["assistant_id"]
    chat = finish(client, thread, graph=assistant, input=saying("Colour?", picture()))
    client.assistants.delete(assistant)
    assert chat["messages"][-1]["content"] == "Terse."
    report = client.runs.wait(None, "dehall", input=WRONG, config={"configurable": {"preset": "terse"}})
    assert report["answer"].endswith("Terse.")


@pytest.mark.parametrize(
    "context", [{"model": "openai:x"}, {"base_url": "x"}, {"api_key": "k"}, {"preset": "x"}]
)
def test_a_setting_is_refused_and_not_ignored(client, thread, context):
    for attempt in (
        lambda: client.assistants.create("dehall", context=context),
        lambda: client.runs.wait(thread, "dehall", input=WRONG, context=context),
        lambda: run(client, thread, input=WRONG, config={"configurable": context}),
    ):
        with pytest.raises(httpx.HTTPStatusError, match="The presets are terse"):
            attempt()


def test_a_bad_edit_or_resume_value_leaves_the_thread_usable(client, thread):
    context = {"confirm_revision": True}
    run(client, thread, input=WRONG, context=context)
    with pytest.raises(httpx.HTTPStatusError, match="nothing has changed") as refused:
        client.threads.update_state(thread, {"scene_graph": "a dog"})
    assert refused.value.response.status_code == 400
    run(client, thread, command={"resume": {"answer": 1}}, context=context)
    assert "Resume with" in client.threads.get_state(thread)["interrupts"][0]["value"]["error"]
    assert finish(client, thread, command={"resume": "yes"}, context=context)["answer"].endswith("It is red.")


def test_stop_a_chat_at_a_stage_edit_and_resume(client, thread):
    run(client, thread, "agent", input=saying(WRONG["question"], picture()), interrupt_after=["perceive"])
    inner = client.threads.get_state(thread, subgraphs=True)["tasks"][0]["state"]
    assert inner["next"] == ["verify_scene"] and PIXELS not in json.dumps(inner)
    edit = {"scene_graph": {"objects": [{"id": "o1", "label": "motorcycle"}]}}
    client.threads.update_state(thread, edit, checkpoint=inner["checkpoint"])
    assert finish(client, thread, graph="agent")["messages"][-1]["content"] == "It is red."


def test_a_chat_as_agent_chat_ui_holds_it(client, thread):
    options = {"stream_mode": ["values", "messages-tuple", "custom"], "stream_subgraphs": True}
    first = saying("Why is the bicycle red?", picture())
    parts = run(client, thread, "agent", input=first, **options)
    assert {part.event for part in parts} == {"metadata", "values", "messages", "custom"}
    assert [event["stage"] for event in data(parts, "custom")] == [each for each in KNOWLEDGE for _ in "12"]

    values = client.threads.get_state(thread)["values"]
    stored, [card] = values["messages"], values["ui"]
    assert card["metadata"]["message_id"] == stored[-1]["id"] and PIXELS not in json.dumps(card)
    assert card["props"]["photos"][0]["message"] == stored[0]["id"] and card["props"]["photos"][0]["boxes"]
    assert all(message["id"].startswith("do-not-render-") for message in stored[1:-1])
    streamed = [message for message, _ in data(parts, "messages")]
    assert stored[0]["content"] == first["messages"][0]["content"]
    assert [m["id"] for m in streamed if m["id"] != stored[-1]["id"]] == [m["id"] for m in stored[1:-1]]
    assert "".join(m["content"] for m in streamed if m["type"] != "tool") == stored[-1]["content"]

    later = finish(client, thread, graph="agent", input=saying("What colour?"))
    assert later["messages"][-1]["content"] == "It is red." and later["reports"][0]["claims"] == []


def test_regenerating_an_answer_replaces_it(client, thread):
    first = finish(client, thread, graph="agent", input=saying("What colour?", picture()))["messages"]
    before = client.threads.get_state(thread)["parent_checkpoint"]
    parts = run(client, thread, "agent", checkpoint=before, stream_mode=["values", "custom"])
    second = data(parts, "values")[-1]["messages"]
    assert "perceive" in [event["stage"] for event in data(parts, "custom")]
    assert [message["content"] for message in second] == [message["content"] for message in first]


def test_overrule_a_verdict_and_replace_the_claims(client, thread):
    run(
        client,
        thread,
        input=WRONG | {"question": "Why is the bicycle red?"},
        interrupt_after=["verify_scene"],
    )
    scene = client.threads.get_state(thread)["values"]["scene_graph"]
    scene["objects"][0]["verdict"] = "supported"
    client.threads.update_state(thread, {"scene_graph": scene})
    run(client, thread, interrupt_after=["induce_claims"])
    client.threads.update_state(thread, {"claims": [{"id": "k1", "text": "Red is easy to see."}]})
    report = finish(client, thread)
    assert report["answer"] == "Red is easy to see. It is red." and report["claims"][0]["evidence"]
