"""Search for claims and have them judged. A claim that could not be checked stays `unknown`, and says why."""

from collections.abc import Sequence
from functools import partial

from langchain_core.runnables.config import ContextThreadPoolExecutor

from dehall.errors import DeHallError, ModelError, SetupError
from dehall.state import Claim, Source, Usage
from dehall.tools import Judge, Search
from dehall.tools.langchain import search_knowledge
from dehall.tools.search.text import best_passage

SEARCHES_AT_ONCE = 8
SOURCES_PER_CLAIM = 5


def check_claims(
    claims: Sequence[Claim], search: Search | None, judge: Judge | None, usage: Usage, unchecked: list[str]
) -> list[Claim]:
    """The claims in order, with verdicts and sources. Adds to `unchecked` one sentence for each cause."""
    # A claim may come with a verdict, from a model or an edited state. Only the judge gives one.
    claims = [Claim(id=claim.id, text=claim.text, span=claim.span) for claim in claims]
    if search is None or judge is None:
        checked = [claim.model_copy(update={"note": "search is off"}) for claim in claims]
    else:
        checked = _judge(_search(claims, search, usage), judge, usage)
    usage.tool_failures += sum(claim.status.endswith("_failed") for claim in checked)
    causes = [claim.note for claim in checked if claim.status != "judged"]
    for cause in dict.fromkeys(causes):
        share = "The" if len(causes) == len(checked) else "Some of the"
        unchecked.append(f"{share} outside knowledge behind this is unchecked, because {cause}.")
    return checked


def _search(claims: list[Claim], search: Search, usage: Usage) -> list[Claim]:
    texts = list(dict.fromkeys(claim.text for claim in claims))
    usage.searches += len(texts)
    with ContextThreadPoolExecutor(SEARCHES_AT_ONCE) as pool:
        outcomes = dict(zip(texts, pool.map(partial(_look_up, search), texts), strict=True))
    return [claim.model_copy(update=outcomes[claim.text]) for claim in claims]


def _look_up(search: Search, text: str) -> dict[str, object]:
    try:
        found = [Source(**each) for each in search_knowledge.invoke({"search": search, "query": text})]
    except SetupError:
        raise
    except Exception as error:
        return {"status": "search_failed", "note": _cause("the search", error)}
    sources: dict[str, Source] = {}
    for source in found:
        if len(sources) < SOURCES_PER_CLAIM and (passage := best_passage(source.text, text)):
            sources.setdefault(passage, source.model_copy(update={"text": passage}))
    if not sources:
        return {"status": "nothing_found", "note": "the search found nothing about it"}
    return {"evidence": list(sources.values())}


def _judge(claims: list[Claim], judge: Judge, usage: Usage) -> list[Claim]:
    if not (ready := [claim for claim in claims if claim.evidence]):
        return claims
    try:
        judged = [claim.model_copy(update={"status": "judged"}) for claim in judge.judge(ready, usage)]
        if len(judged) != len(ready):
            raise ModelError(f"the judge returned {len(judged)} of {len(ready)} claims")
    except SetupError:
        raise
    except Exception as error:
        failed = {"status": "judge_failed", "note": _cause("judging the sources", error)}
        judged = [claim.model_copy(update=failed) for claim in ready]
    in_order = iter(judged)
    return [next(in_order) if claim.evidence else claim for claim in claims]


def _cause(step: str, error: Exception) -> str:
    """DeHall's own errors are written for users. Anyone else's may hold a key, so only its kind is named."""
    if isinstance(error, DeHallError):
        return f"{step} failed: {str(error).rstrip('.')}"
    return f"{step} failed with {type(error).__name__}"
