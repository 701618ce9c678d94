import httpx
import pytest

from dehall import CheckReport, Report

FIELDS = {
    ("dehall", "input"): {"image", "question", "history"},
    ("dehall", "output"): set(Report.model_fields),
    ("dehall", "context"): {"confirm_revision", "preset"},
    ("check", "input"): {"image", "text"},
    ("check", "output"): set(CheckReport.model_fields),
    ("agent", "input"): {"messages"},
    ("agent", "output"): {"messages", "reports", "ui"},
    ("agent", "context"): {"show_stages", "confirm_revision", "preset"},
}


def schemas(client, graph):
    (assistant,) = client.assistants.search(graph_id=graph)
    assert assistant["description"]
    return client.assistants.get_schemas(assistant["assistant_id"])


@pytest.mark.parametrize(("graph", "kind"), FIELDS)
def test_schemas_are_complete_and_described(client, graph, kind):
    fields = schemas(client, graph)[f"{kind}_schema"]["properties"]
    assert set(fields) == FIELDS[graph, kind]
    assert [name for name, field in fields.items() if not field.get("description")] == []


def test_studio_can_edit_the_state_and_offers_its_chat_mode(client):
    assert {"scene_graph", "revised_question"} <= set(schemas(client, "dehall")["state_schema"]["properties"])
    messages = schemas(client, "agent")["input_schema"]["properties"]["messages"]
    assert "HumanMessage" in str(messages["items"])


def test_the_agent_is_drawn_with_its_stages(client):
    nodes = {node["id"] for node in client.assistants.get_graph("agent", xray=True)["nodes"]}
    assert {"read", "ask:perceive", "ask:answer", "check:correct"} <= nodes


def test_the_drawn_graph_has_six_stages_and_the_skip(client):
    edges = client.assistants.get_graph("dehall")["edges"]
    assert {(edge["source"], edge["target"], edge.get("conditional", False)) for edge in edges} == {
        ("__start__", "intake", False),
        ("intake", "perceive", False),
        ("perceive", "verify_scene", False),
        ("verify_scene", "validate_question", True),
        ("verify_scene", "second_look", True),
        ("second_look", "validate_question", False),
        ("validate_question", "induce_claims", True),
        ("validate_question", "draft", True),
        ("validate_question", "perceive", True),
        ("induce_claims", "verify_claims", True),
        ("induce_claims", "draft", True),
        ("verify_claims", "draft", False),
        ("draft", "verify_draft", False),
        ("verify_draft", "draft", True),
        ("verify_draft", "answer", True),
        ("answer", "__end__", False),
    }


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [("https://smith.langchain.com", True), ("http://localhost:3000", True), ("https://example.org", False)],
)
def test_only_studio_and_the_local_chat_page_may_call(url, origin, allowed):
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    reply = httpx.options(f"{url}/threads", headers=headers | {"Access-Control-Request-Headers": "x-api-key"})
    assert reply.headers.get("access-control-allow-origin") == (origin if allowed else None)
