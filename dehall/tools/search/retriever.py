"""Any LangChain retriever as a search."""

from langchain_core.documents import Document
from langchain_core.runnables import Runnable

from dehall.state import Source
from dehall.tools.search.remote import RemoteSearch, web_source


class RetrieverSearch(RemoteSearch):
    """Reads each document's `title`, and its `url` or `source`, from its metadata."""

    def __init__(self, retriever: Runnable[str, list[Document]], timeout: float) -> None:
        super().__init__("the retriever", timeout)
        self._retriever = retriever

    def _fetch(self, query: str, seconds: float) -> list[Source]:
        return [_source(document) for document in self._retriever.invoke(query)]


def _source(document: Document) -> Source:
    origin = str(document.metadata.get("url") or document.metadata.get("source") or "")
    return web_source(str(document.metadata.get("title") or origin), document.page_content, origin)
