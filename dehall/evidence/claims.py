"""Search for claims and have them judged. A claim that could not be checked stays `unknown`, and says why."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from langchain_core.runnables.config import ContextThreadPoolExecutor

from dehall.errors import DeHallError, ModelError, SetupError
from dehall.state import Claim, Source, Usage
from dehall.tools import Judge, Search
from dehall.tools.langchain import search_knowledge
from dehall.tools.search.text import best_passage

SEARCHES_AT_ONCE = 8
SOURCES_PER_CLAIM = 5
_SEARCH_OFF = "search is off"


def check_claims(
    claims: Sequence[Claim], search: Search | None, judge: Judge | None, usage: Usage, unchecked: list[str]
) -> list[Claim]:
    """The claims in order, with verdicts and sources. Adds to `unchecked` one sentence for each cause."""
    checked = [afresh(claim) for claim in claims]
    if search is None or judge is None:
        checked = [claim.model_copy(update={"note": _SEARCH_OFF}) for claim in checked]
    else:
        outcomes = search_all([claim.text for claim in checked], search, usage)
        found = [claim.model_copy(update=outcome) for claim, outcome in zip(checked, outcomes, strict=True)]
        checked = judge_claims(found, judge, usage)
    note_unchecked(checked, usage, unchecked)
    return checked


def afresh(claim: Claim) -> Claim:
    """A claim may come with a verdict, from a model or an edited state. Only the sources give one."""
    return Claim(**claim.model_dump(include={"id", "text", "span", "question", "subject", "answer"}))


def note_unchecked(claims: Sequence[Claim], usage: Usage, unchecked: list[str]) -> None:
    """Say once for each cause why claims were not judged."""
    usage.tool_failures += sum(claim.status.endswith("_failed") for claim in claims)
    causes = [claim.note for claim in claims if claim.status != "judged"]
    for cause in dict.fromkeys(causes):
        share = "The" if len(causes) == len(claims) else "Some of the"
        said = f"{share} outside knowledge behind this is unchecked, because {cause}"
        if cause == _SEARCH_OFF:
            if claims[0].question and not claims[0].answer:
                said = f"Nothing was looked up, as {cause}"
            elif not claims[0].span:  # A checked text's claims are not the model's.
                said = f"This rests on the model's own knowledge, as {cause}"
            said += " (--search wikipedia turns it on)"
        unchecked.append(f"{said}.")


def search_all(
    queries: Sequence[str], search: Search, usage: Usage, most: int = SOURCES_PER_CLAIM
) -> list[dict[str, Any]]:
    """For each query, the fields of a claim that its search gives: `evidence`, or a `status` and `note`."""
    texts = list(dict.fromkeys(queries))
    usage.searches += len(texts)
    with ContextThreadPoolExecutor(SEARCHES_AT_ONCE) as pool:
        outcomes = dict(zip(texts, pool.map(partial(_look_up, search, most), texts), strict=True))
    return [outcomes[each] for each in queries]


def _look_up(search: Search, most: int, text: str) -> dict[str, Any]:
    try:
        found = [Source(**each) for each in search_knowledge.invoke({"search": search, "query": text})]
    except SetupError:
        raise
    except Exception as error:
        return {"status": "search_failed", "note": cause_of("the search", error)}
    sources: dict[str, Source] = {}
    for source in found:
        if len(sources) < most and (passage := best_passage(source.text, text)):
            sources.setdefault(passage, source.model_copy(update={"text": passage}))
    if not sources:
        return {"status": "nothing_found", "note": "the search found nothing about it"}
    return {"evidence": list(sources.values())}


def judge_claims(claims: list[Claim], judge: Judge, usage: Usage) -> list[Claim]:
    """The claims in order, with a verdict on those that have evidence."""
    if not (ready := [claim for claim in claims if claim.evidence]):
        return claims
    try:
        judged = [claim.model_copy(update={"status": "judged"}) for claim in judge.judge(ready, usage)]
        if len(judged) != len(ready):
            raise ModelError(f"the judge returned {len(judged)} of {len(ready)} claims")
    except SetupError:
        raise
    except Exception as error:
        failed = {"status": "judge_failed", "note": cause_of("judging the sources", error)}
        judged = [claim.model_copy(update=failed) for claim in ready]
    in_order = iter(judged)
    return [next(in_order) if claim.evidence else claim for claim in claims]


def cause_of(step: str, error: Exception) -> str:
    """DeHall's own errors are written for users. Anyone else's may hold a key, so only its kind is named."""
    if isinstance(error, DeHallError):
        return f"{step} failed: {str(error).rstrip('.')}"
    return f"{step} failed with {type(error).__name__}"
