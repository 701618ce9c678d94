import threading
from types import SimpleNamespace

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import RunnableLambda

from dehall.errors import ModelError, SetupError
from dehall.evidence.claims import SEARCHES_AT_ONCE, SOURCES_PER_CLAIM, check_claims
from dehall.state import Claim, Source, Usage
from dehall.testing import FakeJudge, FakeSearch
from dehall.tools import SearchError
from dehall.tools.search import SerperSearch
from tests.support.search_server import Reply, serve

OWL = Source(title="Owl", text="Owls hunt at night.")


def check(texts, search, judge=None):
    claims = [
        Claim(id=f"k{n}", text=text, verdict="supported", span=(n, n + 1)) for n, text in enumerate(texts)
    ]
    usage, unchecked = Usage(), []
    checked = check_claims(claims, search, judge or FakeJudge("contradicted"), usage, unchecked)
    assert [(each.id, each.span) for each in checked] == [(each.id, each.span) for each in claims]
    return checked, usage, unchecked


def raising(error):
    def call(*_):
        raise error

    return SimpleNamespace(search=call, judge=call)


def test_with_search_off_claims_are_unknown_and_unchecked():
    [claim], usage, unchecked = check(["Owls hunt."], None)
    assert (claim.verdict, claim.status, usage.searches) == ("unknown", "not_searched", 0)
    assert unchecked == [
        "The outside knowledge behind this is unchecked, because search is off "
        "(--search wikipedia turns it on)."
    ]


@pytest.mark.parametrize("search", [None, FakeSearch()])
def test_no_claims_leave_nothing_unchecked(search):
    assert check([], search) == ([], Usage(), [])


def test_failed_not_found_and_contradicted_stay_apart():
    def search(query):
        if query == "fails":
            raise SearchError("Serper could not be reached")
        return [OWL] if query == "false" else [Source(text=" ")]

    claims, usage, unchecked = check(["fails", "false", "obscure", "false"], SimpleNamespace(search=search))
    assert [(claim.status, claim.verdict, claim.evidence) for claim in claims] == [
        ("search_failed", "unknown", []),
        ("judged", "contradicted", [OWL]),
        ("nothing_found", "unknown", []),
        ("judged", "contradicted", [OWL]),
    ]
    assert usage.searches == 3
    assert [sentence.partition("because ")[2] for sentence in unchecked] == [
        "the search failed: Serper could not be reached.",
        "the search found nothing about it.",
    ]
    assert all(sentence.startswith("Some of the outside knowledge") for sentence in unchecked)


def test_claims_are_searched_together_and_judged_in_one_call():
    together, batches = threading.Barrier(4), []

    def search(query):
        together.wait(30)
        return [OWL]

    judge = SimpleNamespace(judge=lambda claims, usage: batches.append(len(claims)) or claims)
    claims, _, unchecked = check("abcd", SimpleNamespace(search=search), judge)
    assert ({claim.status for claim in claims}, batches, unchecked) == ({"judged"}, [4], [])


def test_searches_show_as_tool_calls_of_the_run():
    class Listener(BaseCallbackHandler):
        def on_tool_start(self, serialized, input_str, *, inputs, parent_run_id, **_):
            heard.append((serialized["name"], inputs["query"], parent_run_id is not None))

    heard = []
    RunnableLambda(lambda texts: check(texts, FakeSearch([OWL]))).invoke("ab", {"callbacks": [Listener()]})
    assert sorted(heard) == [("search_knowledge", "a", True), ("search_knowledge", "b", True)]


def test_a_bad_key_is_named_once_however_many_claims():
    with serve(Reply({"message": "Unauthorized.", "statusCode": 403}, 403)) as server:
        claims, _, unchecked = check([f"Claim {n}" for n in range(40)], SerperSearch("wrong", url=server.url))
    assert {(claim.status, claim.verdict) for claim in claims} == {("search_failed", "unknown")}
    assert len(unchecked) == 1
    assert "Serper rejected the API key" in unchecked[0]
    assert len(server.requests) <= SEARCHES_AT_ONCE


def test_sources_are_few_distinct_and_cut_to_the_passage_that_matters():
    book = Source(title="Birds", text="Hens peck. " * 500 + "\n\nOwls hunt voles.\n\n" + "Ducks swim. " * 500)
    others = [Source(text=f"Fact {n}.") for n in range(20)]
    [claim], _, _ = check(["Owls hunt."], FakeSearch([book, OWL, OWL, *others]))
    assert claim.evidence[:3] == [Source(title="Birds", text="Owls hunt voles."), OWL, others[0]]
    assert len(claim.evidence) == SOURCES_PER_CLAIM


@pytest.mark.parametrize(
    ("judge", "cause"),
    [
        (raising(ModelError("The model gave no usable reply.")), "failed: The model gave no usable reply."),
        (raising(RuntimeError("key=secret")), "failed with RuntimeError."),
        (SimpleNamespace(judge=lambda claims, usage: []), "the judge returned 0 of 2 claims."),
    ],
)
def test_a_failing_judge_leaves_claims_unknown_with_their_sources(judge, cause):
    claims, _, [sentence] = check("ab", FakeSearch([OWL]), judge)
    assert [(each.status, each.verdict, each.evidence) for each in claims] == [
        ("judge_failed", "unknown", [OWL])
    ] * 2
    assert sentence.endswith(cause)


def test_a_foreign_search_error_is_named_without_its_text():
    [claim], _, unchecked = check("a", raising(OSError("key=secret")))
    assert (claim.status, claim.note) == ("search_failed", "the search failed with OSError")
    assert "secret" not in unchecked[0]


def test_a_setup_error_stops_the_question():
    broken = raising(SetupError("Cannot fetch the model."))
    for search, judge in [(broken, None), (FakeSearch([OWL]), broken)]:
        with pytest.raises(SetupError):
            check("a", search, judge)
