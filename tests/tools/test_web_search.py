import re
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import tenacity
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.retrievers import BaseRetriever
from langchain_core.runnables import RunnableLambda
from langchain_core.vectorstores import InMemoryVectorStore

from dehall.errors import SetupError
from dehall.retry import ATTEMPTS
from dehall.settings import Settings
from dehall.state import Source
from dehall.testing import FakeSearch
from dehall.tools import SearchError
from dehall.tools.search import SearxngSearch, SerperSearch, WikipediaSearch, create_search
from dehall.tools.search.text import plain_query
from tests.support.search_server import Reply, serve

KEY = "secret-serper-key"
ORGANIC = {"organic": [{"title": "Owl", "link": "https://example.org/owl", "snippet": "Owls hunt at night."}]}
OWL = Source(title="Owl", text="Owls hunt at night.", url="https://example.org/owl")
OPERATORS = 'site:example.org "owls" -hunt OR !wp :fr insource:/a/ night* 1..5 (dusk|dawn)~'


class Wrapper:
    """Shaped like langchain-community's GoogleSerperAPIWrapper."""

    def __init__(self, url):
        self.url = url

    def results(self, query):
        return httpx.post(self.url, params={"q": query}, headers={"X-API-KEY": KEY}).raise_for_status().json()

    def run(self, query):
        return "No good Google Search Result was found"


CLIENTS = {
    "serper": lambda url, **options: SerperSearch(KEY, url=f"{url}/search", **options),
    "wrapper": lambda url, **options: create_search(Settings(**options), Wrapper(url)),
    "searxng": SearxngSearch,
    "wikipedia": lambda url, **options: WikipediaSearch("me@example.org", url=url, **options),
}
NOTHING = Reply({"results": [], "query": {"search": []}})
every_client = pytest.mark.parametrize("client", CLIENTS.values(), ids=CLIENTS)
both_serpers = pytest.mark.parametrize(
    "client", [CLIENTS["serper"], CLIENTS["wrapper"]], ids=["own", "wrapper"]
)


@every_client
def test_nothing_found_is_an_empty_list(client):
    with serve(NOTHING) as server:
        assert client(server.url).search("owls") == []
        assert client(server.url).search('"?!"') == []
    assert len(server.requests) == 1


@every_client
def test_operators_are_sent_as_words(client):
    with serve(NOTHING) as server:
        client(server.url).search(OPERATORS)
    fields = server.requests[0].fields
    sent = fields.get("q") or fields["srsearch"]
    assert sent == "site example.org owls hunt or wp fr insource a night 1 5 dusk dawn"


@given(st.text(st.sampled_from("ab OR-\":!.\n'é*"), max_size=400) | st.text())
def test_any_query_is_short_and_plain(text):
    query = plain_query(text * 3)
    assert len(query) <= 300
    assert not re.search(r'[":!*\n]|(^|\s)-|\bOR\b|\.\.', query)


def test_ordinary_words_are_sent_whole():
    assert (
        plain_query("Kellogg's T-shirts cost 1,200.50 in नई दिल्ली.")
        == "Kellogg's T-shirts cost 1,200.50 in नई दिल्ली."
    )


@every_client
def test_a_rate_limit_with_an_html_body_is_retried(client):
    with serve(Reply("<html>Slow down</html>", 429, {"Retry-After": "0"}), NOTHING) as server:
        assert client(server.url).search("owls") == []
    assert len(server.requests) == 2


@every_client
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("", 429, {"Retry-After": "3600"}), "limiting the rate"),
        (Reply(KEY, 503), "HTTP status 503"),
        (Reply({"message": "Query not allowed", "statusCode": 400}, 400), "HTTP status 400"),
        (Reply("", 302, {"Location": "/elsewhere"}), "HTTP status 302"),
        (Reply(status=0), "could not be reached"),
        (Reply([KEY]), "could not be read"),
        (Reply(f"<html>{KEY}</html>"), "could not be read|JSONDecodeError"),
    ],
)
def test_a_fault_is_named_and_the_next_search_still_runs(client, reply, cause):
    replies = [reply]
    with serve(lambda _: replies[-1]) as server:
        search = client(server.url)
        with pytest.raises(SearchError, match=cause) as caught:
            search.search("owls")
        replies.append(NOTHING)
        assert search.search("owls") == []
    assert KEY not in "".join(traceback.format_exception(caught.value))


@every_client
def test_a_silent_server_meets_the_deadline(client):
    done = threading.Event()
    with serve(lambda _: done.wait() and NOTHING) as server:
        with pytest.raises(SearchError, match="did not answer in time"):
            client(server.url, timeout=0.2).search("owls")
        done.set()


def test_serper_gets_a_request_that_a_free_account_accepts():
    with serve(Reply(ORGANIC)) as server:
        assert CLIENTS["serper"](server.url).search("Owls hunt.") == [OWL]
    [request] = server.requests
    assert (request.method, request.path, request.fields) == ("POST", "/search", {"q": "Owls hunt."})
    assert request.headers["X-API-KEY"] == KEY


@both_serpers
def test_every_part_of_serpers_reply_is_read_and_any_may_be_missing(client):
    reply = {
        "answerBox": {"title": "Species", "answer": 254, "snippet": None},
        "knowledgeGraph": {
            "title": "Owl",
            "description": "A bird.",
            "descriptionLink": "https://example.org/bird",
            "attributes": {"Order": "Strigiformes"},
        },
        "organic": [
            {"title": "No snippet"},
            *ORGANIC["organic"],
            {"snippet": "Hoot.", "link": "javascript:go()"},
        ],
        "peopleAlsoAsk": [{"question": "Do owls fly?", "snippet": "Owls fly."}],
    }
    with serve(Reply(reply), Reply({"answerBox": {"snippetHighlighted": ["mice", "voles"]}})) as server:
        assert client(server.url).search("owls") == [
            Source(title="Species", text="254"),
            Source(title="Owl", text="A bird. Order: Strigiformes.", url="https://example.org/bird"),
            OWL,
            Source(text="Hoot."),
            Source(text="Owls fly."),
        ]
        assert client(server.url).search("owls") == [Source(text="mice, voles")]


@both_serpers
@pytest.mark.parametrize(
    ("status", "message", "cause"),
    [(403, f"Unauthorized: {KEY}", "rejected the API key"), (400, "Not enough credits", "no credit left")],
)
def test_a_bad_key_or_spent_credit_stops_further_searches(client, status, message, cause):
    with serve(Reply({"message": message, "statusCode": status}, status)) as server:
        search = client(server.url)
        for _ in range(3):
            with pytest.raises(SearchError, match=cause) as caught:
                search.search("owls")
            assert KEY not in "".join(traceback.format_exception(caught.value))
    assert len(server.requests) == 1


def test_searching_resumes_after_the_pause(monkeypatch):
    monkeypatch.setattr("dehall.tools.search.remote.PAUSE_SECONDS", 0)
    with serve(Reply({"message": "Not enough credits"}, 400), Reply(ORGANIC)) as server:
        search = CLIENTS["serper"](server.url)
        with pytest.raises(SearchError):
            search.search("owls")
        assert search.search("owls") == [OWL]


@pytest.mark.parametrize("ending", ["", "/", "/search"])
def test_searxng_results(ending):
    results = [{"title": "Owl", "content": OWL.text, "url": OWL.url}, {"content": "Hoot.", "url": None}]
    with serve(Reply({"results": results, "unresponsive_engines": [["bing", "timeout"]]})) as server:
        search = create_search(Settings(search="searxng", searxng_url=server.url + ending))
        assert search.search("owls") == [OWL, Source(text="Hoot.")]
    assert (server.requests[0].path, server.requests[0].fields) == (
        "/search",
        {"q": "owls", "format": "json"},
    )


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("Forbidden", 403), "add json to search.formats"),
        (Reply("Too Many Requests", 429, {"Retry-After": "0"}), "server.limiter"),
        (Reply({"results": [], "unresponsive_engines": [["bing", "CAPTCHA"]]}), "engines did not respond"),
    ],
)
def test_searxng_faults_are_not_nothing_found(reply, cause):
    with serve(reply) as server, pytest.raises(SearchError, match=cause):
        SearxngSearch(server.url).search("owls")


def test_wikipedia_snippets_become_text_with_links():
    hit = {"title": "Barn owl?", "snippet": '<span class="searchmatch">Owls</span> &amp; &lt;mice&gt;'}
    with serve(Reply({"query": {"search": [hit]}})) as server:
        found = WikipediaSearch("Zoë <zoe@example.org>", url=server.url).search("owls " * 100)
    assert found == [Source(title="Barn owl?", text="Owls & <mice>", url=f"{server.url}/wiki/Barn_owl%3F")]
    [request] = server.requests
    assert (request.path, request.fields["action"], request.fields["list"]) == (
        "/w/api.php",
        "query",
        "search",
    )
    assert "zoe@example.org" in request.headers["User-Agent"]
    assert 290 < len(request.fields["srsearch"]) <= 300


def test_wikipedia_gives_the_judge_the_part_of_the_introduction_that_bears_on_the_claim():
    filler = "It is pale and lives in many lands. " * 16
    lead = f"{filler}\n\nBarn owls hunt voles at night. They find them by sound."
    hits = [
        {"title": "Barn owl", "snippet": "owls <span>hunt</span> voles"},
        {"title": "Vole", "snippet": "taken by owls"},
    ]
    pages = [{"title": "Vole", "extract": "Voles are rodents."}, {"title": "Barn owl", "extract": lead}]
    with serve(Reply({"query": {"search": hits, "pages": pages}})) as server:
        found = CLIENTS["wikipedia"](server.url).search("Barn owls hunt by sound.")
    assert [source.text for source in found] == [
        "Barn owls hunt voles at night. They find them by sound.",
        "taken by owls … Voles are rodents.",
    ]
    [request] = server.requests
    assert request.fields["gsrsearch"] == request.fields["srsearch"] and request.fields["prop"] == "extracts"


def test_wikipedias_error_under_status_200_is_retried_only_if_it_may_pass(monkeypatch):
    monkeypatch.setattr("dehall.retry.BACKOFF", tenacity.wait_none())
    busy = Reply({"error": {"code": "cirrussearch-too-busy-error"}})
    with serve(busy, NOTHING) as server:
        assert CLIENTS["wikipedia"](server.url).search("owls") == []
    for reply, cause, tries in [(busy, "too-busy", ATTEMPTS), (Reply({"error": {"code": "bad"}}), "bad", 1)]:
        with serve(reply) as server, pytest.raises(SearchError, match=cause):
            CLIENTS["wikipedia"](server.url).search("owls")
        assert len(server.requests) == tries


def test_wikipedia_gets_three_requests_at_once():
    three, open_requests, seen = threading.Barrier(3), [], []

    def reply(request):
        open_requests.append(request)
        three.wait(30)
        seen.append(len(open_requests))
        three.wait(30)
        open_requests.pop()
        return NOTHING

    with serve(reply) as server, ThreadPoolExecutor(9) as pool:
        assert list(pool.map(CLIENTS["wikipedia"](server.url).search, ["owls"] * 9)) == [[]] * 9
    assert set(seen) == {3}


def test_a_retriever_gets_the_claim_as_written():
    class Echo(BaseRetriever):
        def _get_relevant_documents(self, query, *, run_manager):
            return [
                Document(OWL.text, metadata={"title": "Owl", "source": OWL.url}),
                Document(query, metadata={"source": "notes/owls.pdf"}),
            ]

    found = create_search(Settings(), Echo()).search(OPERATORS)
    assert found == [OWL, Source(title="notes/owls.pdf", text=OPERATORS)]


def test_a_vector_store_is_searched_through_its_retriever():
    store = InMemoryVectorStore.from_texts([OWL.text], DeterministicFakeEmbedding(size=8))
    assert create_search(Settings(), store).search("owls") == [Source(text=OWL.text)]


def test_a_retrievers_error_is_named_without_its_text():
    def broken(query):
        raise RuntimeError(KEY)

    with pytest.raises(SearchError, match=r"^the retriever failed with RuntimeError$"):
        create_search(Settings(), RunnableLambda(broken)).search("owls")


def test_a_search_object_is_used_as_it_is_and_other_objects_are_refused():
    own = FakeSearch()
    assert create_search(Settings(), own) is own
    with pytest.raises(SetupError, match="Cannot search with a list"):
        create_search(Settings(), [])


@pytest.mark.parametrize(
    ("name", "needs"),
    [
        ("serper", "SERPER_API_KEY"),
        ("searxng", "DEHALL_SEARXNG_URL"),
        ("wikipedia", "DEHALL_CONTACT"),
        ("gogle", "no such file or folder"),
    ],
)
def test_a_missing_setting_is_one_line_at_once(name, needs):
    with pytest.raises(SetupError, match=needs) as caught:
        create_search(Settings(search=name))
    assert "\n" not in str(caught.value)


def test_names_choose_the_client(monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", KEY)
    assert isinstance(create_search(Settings(search="serper")), SerperSearch)
    assert isinstance(create_search(Settings(search="wikipedia", contact="me@example.org")), WikipediaSearch)


@pytest.mark.parametrize(
    ("named", "search"),
    [
        ({}, "off"),
        ({"base_url": "http://127.0.0.1:11434/v1"}, "off"),
        ({"profile": "paper"}, "serper"),
        ({"profile": "paper", "search": "off"}, "off"),
        ({"search": "serper"}, "serper"),
    ],
)
def test_a_key_in_the_environment_does_not_turn_search_on(monkeypatch, named, search):
    monkeypatch.setenv("SERPER_API_KEY", KEY)
    settings = Settings(model="openai:m", **named)
    assert settings.search == Settings(**settings.model_dump()).search == search
