"""The whole graph through the real ChatOpenAI, with the calls counted at the server."""

import asyncio

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from PIL import Image

from dehall import build_graph
from dehall.state import Exchange, Source, Usage
from dehall.testing import FakeSearch
from tests.support.chat_server import COMPLETION_TOKENS, PROMPT_TOKENS


def thing(label, role="presumed", belief=0.97, **more):
    return {"id": label, "label": label, "role": role, "belief": belief, "quote": label, **more}


SOURCES = [Source(title="Cats", text="Cats purr."), Source(title="Fuel", text="Motorcycles burn petrol.")]
NO_DOG = [thing("dog", belief=0.03, instead="motorcycle"), thing("motorcycle", "seen")]


def test_a_draft_that_holds_costs_one_call(server, checker, photo):
    server.script("perceive", {"objects": [thing("motorcycle", "asked")], "draft": "Yes, there is."})
    report = checker().ask(photo, "Is there a motorcycle?")
    assert server.stages == ["perceive"]
    assert report.answer == "Yes, there is."
    assert report.confidence == report.scene_graph.objects[0].probability > 0.9
    assert report.scene_graph.objects[0].span == (11, 21)
    usage = report.usage
    assert (usage.model_calls, usage.input_tokens, usage.output_tokens) == (
        1,
        PROMPT_TOKENS,
        COMPLETION_TOKENS,
    )


def test_a_no_that_holds_costs_one_call(server, checker, photo):
    server.script("perceive", {"objects": [thing("dog", "asked", 0.02)], "draft": "No."})
    report = checker().ask(photo, "Is there a dog?")
    assert (report.answer, server.stages) == ("No.", ["perceive"])
    assert report.confidence > 0.9


def test_a_conflict_that_the_model_foresaw_costs_one_call(server, checker, photo):
    facts = ["presumed object|dog|.02|motorcycle", "seen attribute|motorcycle|red|.95"]
    revised = "What colour is the motorcycle?"
    server.script("perceive", {"facts": [*facts, f"revised|{revised}"], "draft": "The motorcycle is red."})
    report = checker().ask(photo, "What colour is the dog?")
    assert report.answer == "There is no dog in the picture. The motorcycle is red."
    assert (report.revised_question, server.stages) == (revised, ["perceive"])
    assert report.confidence > 0.9


def test_a_conflict_with_no_revision_ready_costs_three_calls(server, checker, photo):
    server.script("perceive", {"objects": NO_DOG, "draft": "Unused."})
    server.script("validate_question", {"revised_question": "What colour is the motorcycle?"})
    server.script("answer", {"facts": ["attribute|motorcycle|red|.9"], "answer": "The motorcycle is red."})
    report = checker().ask(photo, "What colour is the dog?")
    assert server.stages == ["perceive", "validate_question", "answer"]
    assert report.answer == f"{report.conflicts[0].message} The motorcycle is red."
    assert server.requests[-1].data["question"] == report.revised_question == "What colour is the motorcycle?"
    assert report.usage.model_calls == 3


@pytest.mark.parametrize("count", [1, 5, 60])
def test_a_conflict_with_any_number_of_claims_costs_five_calls(server, checker, photo, count):
    server.script("perceive", {"objects": NO_DOG, "claims": ["Dogs need no fuel."], "draft": "None."})
    server.script("induce_claims", {"claims": [f"Motorcycles burn petrol {n}." for n in range(count)]})
    report = checker(search=FakeSearch(SOURCES)).ask(photo, "What fuel does the dog take?")
    assert server.stages == ["perceive", "validate_question", "induce_claims", "verify_claims", "answer"]
    assert [claim.verdict for claim in report.claims] == ["supported"] * count
    assert report.usage.model_calls == 5


def test_supported_claims_leave_the_draft_standing_with_the_decisive_source_first(server, checker, photo):
    server.script("perceive", {"claims": ["Motorcycles burn petrol."], "draft": "Petrol."})
    ruling = {"claim": 1, "source": 2, "verdict": "supported", "confidence": 0.8}
    server.script("verify_claims", {"verdicts": [ruling]})
    report = checker(search=FakeSearch(SOURCES)).ask(photo, "What fuel does it take?")
    assert server.stages == ["perceive", "verify_claims"]
    assert (report.answer, report.confidence) == ("Petrol.", 0.8)
    assert [source.title for source in report.claims[0].evidence] == ["Fuel", "Cats"]
    assert not server.requests[1].images


def test_a_draft_falls_with_its_claim(server, checker, photo):
    server.script("perceive", {"claims": ["Motorcycles burn coal."], "draft": "Coal."})
    ruling = {"claim": 1, "source": 2, "verdict": "contradicted", "confidence": 0.9}
    server.script("verify_claims", {"verdicts": [ruling]})
    server.script("answer", {"answer": "Petrol."})
    report = checker(search=FakeSearch(SOURCES)).ask(photo, "What fuel does it take?")
    assert (report.answer, report.unchecked) == ("Petrol.", [])
    assert server.requests[-1].data["claims"][0]["source"]["text"] == "Motorcycles burn petrol."


@pytest.mark.parametrize(
    "verdicts", [[], [{"claim": 1, "source": 9, "verdict": "supported", "confidence": 1}]]
)
def test_a_verdict_without_a_real_source_is_never_taken(server, checker, photo, verdicts):
    server.script("perceive", {"claims": ["Motorcycles burn coal."], "draft": "Coal."})
    server.script("verify_claims", *[{"verdicts": verdicts}] * 3)
    report = checker(search=FakeSearch(SOURCES)).ask(photo, "What fuel does it take?")
    assert (report.claims[0].verdict, report.claims[0].status) == ("unknown", "judge_failed")
    assert "unchecked" in report.answer


def test_with_search_off_the_draft_is_marked_unchecked(server, checker, photo):
    server.script("perceive", {"claims": ["Motorcycles burn petrol."], "draft": "Petrol."})
    report = checker().ask(photo, "What fuel does it take?")
    assert server.stages == ["perceive"]
    assert report.answer.startswith("Petrol.") and "search is off" in report.answer
    assert report.confidence is None


def test_a_draft_that_does_not_name_its_knowledge_is_marked_as_the_models_own(server, checker, photo):
    server.script("perceive", {"facts": ["presumed object|motorcycle|.99"], "draft": "Coal."})
    report = checker(search=FakeSearch(SOURCES)).ask(photo, "What fuel does the motorcycle take?")
    assert report.answer == "Coal. This is unchecked, because only the model says so."
    assert report.confidence is None


def test_cannot_tell_stands_and_claims_no_confidence(server, checker, photo):
    draft = "I cannot tell: the picture does not show who owns it."
    server.script("perceive", {"objects": [thing("motorcycle")], "draft": draft})
    report = checker().ask(photo, "Who owns the motorcycle?")
    assert (report.answer, report.confidence) == (draft, None)


def test_a_blank_picture_holds_nothing_however_sure_the_model_is(server, checker):
    server.script("perceive", {"objects": [thing("motorcycle", "asked", 1)], "draft": "Yes."})
    server.script("answer", *[{"objects": [thing("motorcycle", belief=1)], "answer": "Yes."}] * 2)
    report = checker().ask(Image.new("RGB", (640, 480), "white"), "Is there a motorcycle?")
    assert [each.verdict for each in report.scene_graph.objects] == ["contradicted"]
    assert "Yes" not in report.answer and len(server.requests) == 3


def test_a_conflict_and_its_caveat_are_told_in_the_questions_language(server, checker, photo):
    facts = ["presumed object|dog|.02", "revised|¿Qué usa la moto?", "claim|Motorcycles burn petrol."]
    server.script("perceive", {"facts": [*facts, "english|Petrol."], "draft": "Gasolina."})
    server.script("translate", {"notes": ["No hay perro.", "Sin comprobar."]})
    report = checker().ask(photo, "¿Qué usa el perro?")
    assert report.answer == "No hay perro. Gasolina. Sin comprobar."
    assert server.requests[-1].data["notes"] == [report.conflicts[0].message, *report.unchecked]
    assert server.stages == ["perceive", "translate"]


def test_a_checked_draft_in_another_language_needs_no_translation(server, checker, photo):
    server.script(
        "perceive", {"facts": ["seen attribute|motorcycle|red|.9", "english|Red."], "draft": "Roja."}
    )
    assert checker().ask(photo, "¿De qué color es la moto?").answer == "Roja."
    assert server.stages == ["perceive"]


def test_a_follow_up_is_spelled_out_and_still_costs_one_call(server, checker, photo):
    spelled = "What colour is the motorcycle?"
    server.script(
        "perceive", {"question": spelled, "facts": ["seen attribute|motorcycle|red|.9"], "draft": "Red."}
    )
    history = [Exchange(question=f"Is there a motorcycle {n}?", answer="Yes." * 999) for n in range(50)]
    report = checker().ask(photo, "What colour is it?", history=history)
    assert (report.revised_question, report.answer, server.stages) == (spelled, "Red.", ["perceive"])
    assert server.requests[0].data["history"][-1]["question"] == "Is there a motorcycle 49?"
    assert len(server.requests[0].words) < 2_500


def test_without_history_the_model_cannot_reword_the_question(server, checker, photo):
    server.script("perceive", {"question": "Something else?", "draft": "Red."})
    assert checker().ask(photo, "What colour is it?").revised_question == "What colour is it?"


def rename_the_object(state):
    state["scene_graph"]["objects"][0]["label"] = "scooter"
    return {"scene_graph": state["scene_graph"]}


@pytest.mark.parametrize("edit", [lambda _: {"revised_question": "Is it new?"}, rename_the_object])
def test_an_edit_between_stages_outdates_the_draft(server, checker, photo, edit):
    graph = build_graph(checker().toolkit, checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    given = {"image": photo.data_uri, "question": "Is there a motorcycle?"}
    graph.invoke(given, thread, interrupt_after=["validate_question"])
    graph.update_state(thread, edit(graph.get_state(thread).values))
    server.script("perceive", {"draft": "A new answer."})
    server.script("answer", {"answer": "A new answer."})
    assert graph.invoke(None, thread)["answer"].startswith("A new answer.")


def test_no_inner_json_reaches_the_message_stream(server, checker, photo):
    graph = build_graph(checker().toolkit)
    given = {"image": photo.data_uri, "question": "What colour is the dog?"}
    server.script("perceive", *[{"objects": NO_DOG, "draft": "Unused."}] * 2)

    async def streamed():
        return [part async for part in graph.astream(given, stream_mode="messages", version="v2")]

    parts = [*graph.stream(given, stream_mode="messages", version="v2"), *asyncio.run(streamed())]
    assert len(server.requests) == 6
    assert not [part for part in parts if part["data"][0].type != "tool"]


def test_the_baseline_is_the_bare_question(server, checker, photo):
    usage = Usage()
    assert checker().toolkit.reasoner.answer_unchecked(photo, "Is there a dog?", usage) == "Yes."
    request = server.requests[0]
    assert (request.system, request.words, usage.model_calls) == ("", "Is there a dog?", 1)
    assert "response_format" not in request.body
