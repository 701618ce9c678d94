"""Where claims are looked up: the web, Wikipedia, a LangChain retriever or the user's own passages."""

import os
from pathlib import Path
from typing import Any

from langchain_core.runnables import Runnable

from dehall.errors import SetupError
from dehall.settings import Settings
from dehall.tools.protocols import Search
from dehall.tools.search.index import PassageSearch
from dehall.tools.search.retriever import RetrieverSearch
from dehall.tools.search.searxng import SearxngSearch
from dehall.tools.search.serper import SerperSearch, SerperWrapperSearch
from dehall.tools.search.wikipedia import WikipediaSearch

__all__ = ["PassageSearch", "SearxngSearch", "SerperSearch", "WikipediaSearch", "create_search"]


def create_search(settings: Settings, given: Any = None) -> Search:
    """The search that the settings name, or one over a given object. Nothing is opened or indexed yet."""
    if given is not None:
        return _adapt(given, settings.timeout)
    match settings.search:
        case "serper":
            return SerperSearch(os.environ.get("SERPER_API_KEY", ""), timeout=settings.timeout)
        case "searxng":
            return SearxngSearch(settings.searxng_url, timeout=settings.timeout)
        case "wikipedia":
            return WikipediaSearch(settings.contact, timeout=settings.timeout)
    return PassageSearch(Path(settings.search))


def _adapt(given: Any, timeout: float) -> Search:
    if isinstance(given, Runnable):
        return RetrieverSearch(given, timeout)
    # A vector store has a `search` too, with other arguments.
    if hasattr(given, "as_retriever"):
        return RetrieverSearch(given.as_retriever(), timeout)
    if callable(getattr(given, "search", None)):
        own: Search = given
        return own
    if callable(getattr(given, "results", None)):
        return SerperWrapperSearch(given, timeout)
    raise SetupError(
        f"Cannot search with a {type(given).__name__}. Pass a LangChain retriever, "
        "a GoogleSerperAPIWrapper, or an object with search(query)."
    )
