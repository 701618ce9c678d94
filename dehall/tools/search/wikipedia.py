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
from dehall.tools.search.remote import RESULTS, TIMEOUT, RemoteSearch, http
from dehall.tools.search.text import plain_query

WIKIPEDIA_URL = "https://en.wikipedia.org"

# Wikimedia allows a client three requests at once.
_SLOTS = threading.BoundedSemaphore(3)


class _Hit(BaseModel):
    title: str
    snippet: str = ""


class _Hits(BaseModel):
    search: list[_Hit]


class _Fault(BaseModel):
    code: str = "unknown"


class _Reply(BaseModel):
    query: _Hits | None = None
    error: _Fault = _Fault()


class WikipediaSearch(RemoteSearch):
    """Snippets of articles. `contact` is the operator's e-mail or web address, as Wikimedia requires."""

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
        params = {
            "action": "query",
            "list": "search",
            "srsearch": words,
            "srlimit": str(RESULTS),
            "format": "json",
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
            raise SearchError(f"Wikipedia reported an error ({reply.error.code[:60]})")
        return [self._source(hit) for hit in reply.query.search]

    def _source(self, hit: _Hit) -> Source:
        # The only tags in a snippet are the spans that mark its matches; all else is escaped.
        text = html.unescape(re.sub(r"<[^>]*>", "", hit.snippet))
        return Source(
            title=hit.title, text=text, url=f"{self._url}/wiki/{quote(hit.title.replace(' ', '_'))}"
        )
