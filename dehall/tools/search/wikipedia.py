"""English Wikipedia's search."""

import html
import re
import threading
import time
from urllib.parse import quote

from pydantic import BaseModel

from dehall.errors import SetupError
from dehall.state import Source
from dehall.tools.protocols import SearchError
from dehall.tools.search.remote import RESULTS, TIMEOUT, BusyError, RemoteSearch, http
from dehall.tools.search.text import best_passage, plain_query

WIKIPEDIA_URL = "https://en.wikipedia.org"

# Wikimedia allows a client three requests at once.
_SLOTS = threading.BoundedSemaphore(3)
_PASSING = ("cirrussearch-too-busy", "cirrussearch-backend", "ratelimited", "maxlag", "internal_api_error")


class _Hit(BaseModel):
    title: str
    snippet: str = ""


class _Page(BaseModel):
    title: str
    extract: str = ""


class _Hits(BaseModel):
    search: list[_Hit]
    pages: list[_Page] = []


class _Fault(BaseModel):
    code: str = "unknown"


class _Reply(BaseModel):
    query: _Hits | None = None
    error: _Fault = _Fault()


class WikipediaSearch(RemoteSearch):
    """Passages of articles. `contact` is the operator's e-mail or web address, as Wikimedia requires."""

    def __init__(self, contact: str, *, url: str = WIKIPEDIA_URL, timeout: float = TIMEOUT) -> None:
        super().__init__("Wikipedia", timeout)
        if not contact.strip():
            raise SetupError(
                "Wikipedia asks who is searching: put your e-mail or web address in DEHALL_CONTACT."
            )
        self._headers = {"User-Agent": f"DeHall ({quote(contact.strip(), safe='@:/+;,=? ')})"}
        self._url = url.rstrip("/")

    def _fetch(self, query: str, seconds: float) -> list[Source]:
        if not (words := plain_query(query)):
            return []
        # A hit's snippet is about 150 characters, so the same request fetches each article's introduction.
        params = {
            "action": "query",
            "list": "search",
            "srsearch": words,
            "srlimit": str(RESULTS),
            "generator": "search",
            "gsrsearch": words,
            "gsrlimit": str(RESULTS),
            "prop": "extracts",
            "exintro": "1",
            "explaintext": "1",
            "format": "json",
            "formatversion": "2",
        }
        deadline = time.monotonic() + seconds
        with _SLOTS:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            response = http().get(
                f"{self._url}/w/api.php", params=params, headers=self._headers, timeout=left
            )
        reply = _Reply.model_validate_json(response.raise_for_status().content)
        if reply.query is None:
            kind = BusyError if reply.error.code.startswith(_PASSING) else SearchError
            raise kind(f"Wikipedia reported an error ({reply.error.code[:60]})")
        leads = {page.title: best_passage(page.extract, query) for page in reply.query.pages}
        return [self._source(hit, leads.get(hit.title, "")) for hit in reply.query.search]

    def _source(self, hit: _Hit, lead: str) -> Source:
        # The only tags in a snippet are the spans that mark its matches; all else is escaped.
        snippet = " ".join(html.unescape(re.sub(r"<[^>]*>", "", hit.snippet)).split())
        text = lead if snippet in lead else " … ".join(filter(None, [snippet, lead]))
        return Source(
            title=hit.title, text=text, url=f"{self._url}/wiki/{quote(hit.title.replace(' ', '_'))}"
        )
