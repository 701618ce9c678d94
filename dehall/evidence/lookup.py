"""Answer a question from the sources, whether the model's own answer was right, wrong or missing."""

from dataclasses import dataclass

from dehall import language
from dehall.errors import SetupError
from dehall.evidence import naming
from dehall.evidence.claims import afresh, cause_of, judge_claims, search_all
from dehall.evidence.scale import logit, sigmoid
from dehall.evidence.verifier import Verifier
from dehall.language.lexicon import look_up
from dehall.language.sentences import sentences
from dehall.state import Claim, Source
from dehall.tools import Extractor, Judge, Search
from dehall.tools.search.text import stems
from dehall.tools.search.topic import topic_of

_SOURCES_KEPT = 20
_PASSAGES_READ = 3
# A passage's relevance.
_TO_THE_POINT = 0.5
_RIGHT_ON_IT = 0.98
_SURE_DENIAL = 0.95
_DOUBT = 4.0
"""The log-odds by which an extracted answer must beat there being none."""


@dataclass
class Lookup:
    verifier: Verifier
    search: Search
    judge: Judge
    extractor: Extractor | None

    def answer(self, claim: Claim) -> list[Claim]:
        """The model's claim with its verdict, and after it what the sources state instead, if they do."""
        claim = afresh(claim)
        try:
            return self._answer(claim)
        except SetupError:
            raise
        except Exception as error:
            note = cause_of("reading the sources", error)
            return [claim.model_copy(update={"status": "judge_failed", "note": note})]

    def _answer(self, claim: Claim) -> list[Claim]:
        printed = naming.headings(self.verifier.look.read()) if language.is_labelled(claim) else []
        # The name may be wrong or too wide, so the question is also searched for without it.
        queries = [_query(claim, name) for name in (claim.subject, *printed, "")]
        found = self._search(claim, [*queries, *([claim.text] if claim.answer else [])])
        if not (sources := found.evidence):
            return [found]
        own = [each for each in sources if _is_named(claim.question, each)]
        if not claim.subject or (own and not language.find_pointer(claim.question)):
            return self._read(claim.model_copy(update={"subject": ""}), own, sources)

        sources = self._scored(claim.question, sources)
        subject = naming.settle(claim.subject, sources, printed, self.verifier)
        if (name := subject.names[0]) != claim.subject:
            # The new name has passages of its own, and rivals.
            more = self._search(claim, [_query(claim, name)]).evidence
            kin = [each for each in more if stems(topic_of(each)) & stems(name)]
            sources = kin + sources + more
            subject = naming.settle(claim.subject, sources, printed, self.verifier)
        if subject.probability < naming.SURE:
            note = f"it is not certain that this is {language.in_general(claim.subject)}"
            return [claim.model_copy(update={"note": note})]
        if subject.names[0] != claim.subject:
            claim = language.claim_of(claim.question, subject.names[0], claim.answer)
        claims = self._read(
            claim, [*filter(subject.heads, sources)], [*filter(subject.is_mentioned, sources)]
        )
        for each in claims:
            if each.verdict != "unknown" and each.confidence is not None:
                each.confidence = round(min(each.confidence, subject.probability), 4)
        return claims

    def _search(self, claim: Claim, queries: list[str]) -> Claim:
        outcomes = search_all(queries, self.search, self.verifier.look.usage, _SOURCES_KEPT)
        sources = [source for each in outcomes for source in each.get("evidence", ())]
        return claim.model_copy(update={"evidence": sources} if sources else outcomes[0])

    def _scored(self, question: str, sources: list[Source]) -> list[Source]:
        """Each passage once, with its relevance, the most relevant first."""
        sources = list({each.text: each for each in sources}.values())
        if not (self.extractor and sources):
            return sources
        ranked = sorted(
            zip(self.extractor.rank(question, sources), sources, strict=True), key=lambda e: -e[0]
        )
        return [source.model_copy(update={"score": round(score, 4)}) for score, source in ranked]

    def _read(self, claim: Claim, titled: list[Source], others: list[Source]) -> list[Claim]:
        question = language.asked_of(claim.question, claim.subject)
        texts = {each.text for each in titled}
        # A passage that only mentions the subject must be right on the point.
        sources = [
            each
            for each in self._scored(question, titled + others)
            if each.score is None or each.score >= _RIGHT_ON_IT or not each.title or each.text in texts
        ][:_PASSAGES_READ]
        if not sources:
            note = f"the search found nothing about {language.in_general(claim.subject) or 'it'}"
            return [claim.model_copy(update={"status": "nothing_found", "note": note})]
        unsettled = {"status": "judged", "note": "the sources do not settle it", "evidence": sources}
        stated = None if claim.answer == "yes" else self._stated(claim, question, sources)
        if not claim.answer:
            return [stated or claim.model_copy(update=unsettled)]

        [judged] = judge_claims(
            [claim.model_copy(update={"evidence": sources})], self.judge, self.verifier.look.usage
        )
        if judged.verdict != "unknown" and not _holds_up(judged, question, sources):
            judged = claim.model_copy(update=unsettled)
        if stated and judged.verdict == "supported" and not stems(claim.answer) & stems(stated.answer):
            judged = claim.model_copy(update=unsettled | {"note": "the sources give another answer"})
        if stated is None or judged.verdict == "supported":
            return [judged]
        return [judged, stated.model_copy(update={"id": f"{claim.id}b"})]

    def _stated(self, claim: Claim, question: str, sources: list[Source]) -> Claim | None:
        """The sentence that answers the question, by the extractor's odds and the passage's relevance."""
        found = []
        for source, each in zip(
            sources, self.extractor.extract(question, sources) if self.extractor else (), strict=False
        ):
            words = source.text[slice(*each.span)].strip(" .,;")
            odds = 2 * logit(each.score, 0.9999) + logit(source.score or 0, 0.9999) / 2 - _DOUBT
            if odds > 0 and stems(words) - stems(claim.subject):
                found.append((odds, source, each.span, words))
        if not found:
            return None
        odds, source, (start, end), words = max(found, key=lambda each: each[0])
        spans = [span for span in sentences(source.text) if span[0] < end and start < span[1]]
        said = {"text": source.text[spans[0][0] : spans[-1][1]], "answer": words, "evidence": [source]}
        verdict = {"verdict": "supported", "status": "judged", "confidence": round(sigmoid(odds / 2), 4)}
        return claim.model_copy(update=said | verdict)


def _holds_up(claim: Claim, question: str, sources: list[Source]) -> bool:
    """A judge finds a garbled claim entailed, and a claim contradicted by any other fact on its subject."""
    decisive = next((each for each in sources if each.text == claim.evidence[0].text), claim.evidence[0])
    if claim.verdict == "contradicted":
        sure = claim.answer != "yes" or (claim.confidence or 0) >= _SURE_DENIAL
        return sure and (decisive.score is None or decisive.score >= _TO_THE_POINT)
    news = stems(claim.answer) - stems(question)
    return claim.answer == "yes" or news <= stems(decisive.text)


def _query(claim: Claim, name: str) -> str:
    """The name and the question's content words, since a search engine would look for 'what' too."""
    words = [word for _, word in language.content_words(language.asked_of(claim.question, name))]
    # A seagull may be written of as a gull.
    heads = (name[at:] for at in range(3, len(name) - 3) if " " not in name and look_up(name[at:]).seeable)
    return (
        " ".join([name, *heads, *(word for word in words if not stems(word) <= stems(name))]).strip()
        or claim.text
    )


def _is_named(question: str, source: Source) -> bool:
    """For a question with no 'this' in it: whether it names the passage's title, or is all in the passage."""
    topic, asked = stems(topic_of(source)), stems(" ".join(w for _, w in language.content_words(question)))
    return bool(topic and topic <= asked) or asked <= stems(f"{source.title} {source.text}")
