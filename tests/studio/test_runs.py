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


def test_mcp_returns_the_report_without_the_image(url):
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "dehall", "arguments": WRONG},
    }
    headers = {"Accept": "application/json, text/event-stream"}
    reply = httpx.post(f"{url}/mcp", json=call, headers=headers, timeout=60)
    assert "It is red." in reply.text and PIXELS not in reply.text


def test_a_chat_as_agent_chat_ui_holds_it(client, thread):
    options = {"stream_mode": ["values", "messages-tuple", "custom"], "stream_subgraphs": True}
    first = saying("Why is the bicycle red?", picture())
    parts = run(client, thread, "agent", input=first, **options)
    assert {part.event for part in parts} == {"metadata", "values", "messages", "custom"}
    assert [event["stage"] for event in data(parts, "custom")] == KNOWLEDGE

    stored = client.threads.get_state(thread)["values"]["messages"]
    streamed = [message for message, _ in data(parts, "messages")]
    assert stored[0]["content"] == first["messages"][0]["content"]
    assert list(dict.fromkeys(message["id"] for message in streamed)) == [m["id"] for m in stored[1:]]
    assert "".join(m["content"] for m in streamed if m["type"] != "tool") == stored[-1]["content"]

    later = finish(client, thread, graph="agent", input=saying("What colour?"))
    assert later["messages"][-1]["content"] == "It is red." and later["reports"][0]["claims"] == []


def test_regenerating_an_answer_replaces_it(client, thread):
    first = finish(client, thread, graph="agent", input=saying("What colour?", picture()))["messages"]
    before = client.threads.get_state(thread)["parent_checkpoint"]
    second = finish(client, thread, graph="agent", checkpoint=before)["messages"]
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
