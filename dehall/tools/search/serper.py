"""Google's results through Serper."""

from abc import abstractmethod
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from dehall.errors import SetupError
from dehall.retry import status_of
from dehall.state import Source
from dehall.tools.search.remote import TIMEOUT, RemoteSearch, Text, http, web_source
from dehall.tools.search.text import plain_query

SERPER_URL = "https://google.serper.dev/search"


class _Part(BaseModel):
    """Any part of a reply. Each kind fills a few of these fields."""

    model_config = ConfigDict(alias_generator=to_camel)

    title: Text = ""
    link: Text = ""
    snippet: Text = ""
    answer: Text = ""
    snippet_highlighted: list[Text] | None = None
    description: Text = ""
    description_link: Text = ""
    attributes: dict[str, Text] | None = None

    def source(self) -> Source:
        facts = [f"{name}: {value}." for name, value in (self.attributes or {}).items()]
        text = " ".join(filter(None, [self.answer, self.snippet, self.description, *facts]))
        highlights = ", ".join(self.snippet_highlighted or [])
        return web_source(self.title, text or highlights, self.link or self.description_link)


class _Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    answer_box: _Part | None = None
    knowledge_graph: _Part | None = None
    organic: list[_Part] | None = None
    people_also_ask: list[_Part] | None = None


class _Serper(RemoteSearch):
    """How Serper's replies and refusals read, whichever client asked."""

    @abstractmethod
    def _ask(self, words: str, seconds: float) -> _Reply: ...

    def _fetch(self, query: str, seconds: float) -> list[Source]:
        if not (words := plain_query(query)):
            return []
        reply = self._ask(words, seconds)
        listed = (reply.organic or []) + (reply.people_also_ask or [])
        return [part.source() for part in (reply.answer_box, reply.knowledge_graph, *listed) if part]

    def _lasting_refusal(self, error: Exception) -> str | None:
        status, body = status_of(error), getattr(getattr(error, "response", None), "text", "")
        if status == 400 and "not enough credits" in body.lower():
            return "the Serper account has no credit left"
        return "Serper rejected the API key" if status in (401, 403) else None


class SerperSearch(_Serper):
    """Serper's own API."""

    def __init__(self, api_key: str, *, url: str = SERPER_URL, timeout: float = TIMEOUT) -> None:
        super().__init__("Serper", timeout)
        self._key, self._url = api_key.strip(), url
        if not self._key:
            raise SetupError("Searching with Serper needs its key in the SERPER_API_KEY variable.")

    def _ask(self, words: str, seconds: float) -> _Reply:
        reply = http().post(self._url, json={"q": words}, headers={"X-API-KEY": self._key}, timeout=seconds)
        return _Reply.model_validate_json(reply.raise_for_status().content)


class SerperWrapperSearch(_Serper):
    """LangChain's `GoogleSerperAPIWrapper`. Its `run` drops the links, so this reads `results`."""

    def __init__(self, wrapper: Any, timeout: float) -> None:
        super().__init__("Serper", timeout)
        self._wrapper = wrapper

    def _ask(self, words: str, seconds: float) -> _Reply:
        return _Reply.model_validate(self._wrapper.results(words))
