"""The user's own SearXNG server."""

from typing import Any

from pydantic import BaseModel

from dehall.errors import SetupError
from dehall.retry import status_of
from dehall.state import Source
from dehall.tools.protocols import SearchError
from dehall.tools.search.remote import TIMEOUT, RemoteSearch, Text, http, web_source
from dehall.tools.search.text import plain_query


class _Result(BaseModel):
    title: Text = ""
    content: Text = ""
    url: Text = ""


class _Reply(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[Any] = []


class SearxngSearch(RemoteSearch):
    """A SearXNG server with the JSON format turned on."""

    _RATE_HINT = (
        " (its limiter turns scripts away: set server.limiter to false in its settings.yml, "
        "or add this machine to pass_ip in its limiter.toml)"
    )

    def __init__(self, url: str, *, timeout: float = TIMEOUT) -> None:
        super().__init__("SearXNG", timeout)
        if not url.startswith(("http://", "https://")):
            raise SetupError("Searching with SearXNG needs its http(s) address in DEHALL_SEARXNG_URL.")
        self._url = url.rstrip("/").removesuffix("/search") + "/search"

    def _fetch(self, query: str, seconds: float) -> list[Source]:
        if not (words := plain_query(query)):
            return []
        response = http().get(self._url, params={"q": words, "format": "json"}, timeout=seconds)
        reply = _Reply.model_validate_json(response.raise_for_status().content)
        if reply.unresponsive_engines and not reply.results:
            raise SearchError("SearXNG's search engines did not respond")
        return [web_source(result.title, result.content, result.url) for result in reply.results]

    def _lasting_refusal(self, error: Exception) -> str | None:
        if status_of(error) == 403:
            return "SearXNG refused to answer in JSON (add json to search.formats in its settings.yml)"
        return super()._lasting_refusal(error)
