"""Work a comparison out from what was verified in each picture. Nothing here looks at one."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dehall.album.comparisons import Comparison
from dehall.language import COLOURS, counted, join_words, number_word, singular, with_article
from dehall.language.wording import capitalised
from dehall.language.words.grammar import NUMBER_VALUES
from dehall.state import Report

Reports = Mapping[int, Report]
"""By each picture's number. The picture that is compared comes first."""

CANNOT = "I cannot tell: I can compare photos only by what is in them, how many, and in what colour."
_LISTED = 6


@dataclass(frozen=True)
class Conclusion:
    text: str
    confidence: float | None = None
    settled: bool = True


def conclude(comparison: Comparison, reports: Reports) -> Conclusion:
    match comparison.kind:
        case "other":
            return Conclusion(CANNOT, settled=False)
        case "contents":
            return _contents(reports)
        case "colour":
            return _colours(comparison, reports)
        case "which" | "all" | "any":
            return _choice(comparison, reports)
    return _counts(comparison, reports)


def gist(answer: str) -> bool | int | None:
    """The yes, the no or the number that an answer opens with."""
    opening = re.match(
        r"(?i)\W*(?:(?:about|around|roughly) )?(?:(yes|no)(?=[,.!:]|$)|(\d[\d,]*|[a-z]+)\b)", answer
    )
    if opening is None or opening[1]:
        return None if opening is None else opening[1].lower() == "yes"
    word = opening[2].lower().replace(",", "")
    return int(word) if word.isdecimal() else NUMBER_VALUES.get(word)


def _counts(comparison: Comparison, reports: Reports) -> Conclusion:
    found = {number: _count(report) for number, report in reports.items()}
    counts = {number: count for number, count in found.items() if count is not None}
    if missing := [number for number in found if number not in counts]:
        return _unsettled(f"I could not count the {comparison.things} in {_photos(missing)}", reports)
    things, (first, *others) = comparison.things, counts.values()
    tally = join_words([f"{_so_many(count, things)} in photo {n}" for n, count in sorted(counts.items())])
    extreme = (min if comparison.kind in ("fewest", "fewer") else max)(counts.values())
    winners, tied = [n for n, count in counts.items() if count == extreme], len({first, *others}) == 1
    match comparison.kind:
        case "total":
            verdict = f"{capitalised(number_word(first + sum(others)))} in all."
        case "gap":
            verdict = f"{capitalised(number_word(extreme - min(counts.values())))}."
        case "equal":
            verdict = "Yes." if tied else "No."
        case "more" | "fewer":
            verdict = "Yes." if winners == [next(iter(counts))] else "No."
        case _ if tied:
            verdict = "Neither." if len(counts) == 2 else "None of them."
        case _:
            verdict = f"{capitalised(_photos(winners))}."
    return Conclusion(f"{verdict} I count {tally}.", _confidence(reports))


def _choice(comparison: Comparison, reports: Reports) -> Conclusion:
    held = {number: _holds(report) for number, report in reports.items()}
    yes, no, unsure = ([n for n in sorted(held) if held[n] is value] for value in (True, False, None))
    if comparison.inverted:
        yes, no = no, yes
    doubt = f"the checks do not settle it for {_photos(unsure)}" if unsure else ""
    if comparison.kind == "which" and yes:
        verdict = capitalised(_photos(yes)) + (f", though {doubt}." if unsure else ".")
    elif comparison.kind == "any" and yes:
        verdict = f"Yes, {_photos(yes)}."
    elif comparison.kind == "all" and no:
        verdict = f"No, not {_photos(no, 'or')}."
    elif unsure:
        return _unsettled(doubt, reports)
    elif comparison.kind == "which":
        verdict = "Neither." if len(held) == 2 else "None of them."
    else:
        verdict = "Yes." if comparison.kind == "all" else "No."
    return Conclusion(f"{verdict}\n\n{_each(reports)}", _confidence(reports))


def _colours(comparison: Comparison, reports: Reports) -> Conclusion:
    colours = {
        number: frozenset()
        if report.conflicts
        else frozenset(COLOURS) & set(re.findall(r"\w+", _said(report).lower()))
        for number, report in reports.items()
    }
    if missing := [number for number, found in colours.items() if not found]:
        return _unsettled(f"I have no colour for the {comparison.things} in {_photos(missing)}", reports)
    same = len(set(colours.values())) == 1
    verdict = "Yes." if same != comparison.inverted else "No."
    if not same and frozenset.intersection(*colours.values()):
        verdict = "In part."
    return Conclusion(f"{verdict}\n\n{_each(reports)}", _confidence(reports))


def _contents(reports: Reports) -> Conclusion:
    """Only what was found is told. What was not found in a picture may still be in it."""
    found = {
        number: list(
            dict.fromkeys(
                thing.label
                for thing in report.scene_graph.objects
                if thing.verdict == "supported" and not thing.negated
            )
        )
        for number, report in reports.items()
    }
    shared = [label for label in next(iter(found.values())) if all(label in each for each in found.values())]
    everywhere = "both" if len(found) == 2 else "all of them"
    common = (
        f"I found {_things(shared)} in {everywhere}."
        if shared
        else f"Nothing that I found is in {everywhere}."
    )
    limit = "I compare what I can find in each, so I may miss small differences."
    return Conclusion(f"{common} {limit}\n\n{_each(reports)}")


def _count(report: Report) -> int | None:
    if any(conflict.kind == "object" for conflict in report.conflicts):
        return 0
    said = gist(report.answer)
    if type(said) is int:
        return said
    found = [each.found for each in report.scene_graph.counts if each.value is None and each.found]
    declined = report.answer.startswith("I cannot tell")
    return int(found[0]) if found and found[0].isdecimal() and not declined else None


def _holds(report: Report) -> bool | None:
    """What presumes something that is not there is not so."""
    said = False if report.conflicts else gist(report.answer)
    return said if isinstance(said, bool) else None


def _unsettled(why: str, reports: Reports) -> Conclusion:
    return Conclusion(f"I cannot tell: {why}.\n\n{_each(reports)}", settled=False)


def _each(reports: Reports) -> str:
    return "\n\n".join(f"Photo {number}: {_said(reports[number])}" for number in sorted(reports))


def _said(report: Report) -> str:
    """Its answer without the notes on what went unchecked, which follow the whole comparison."""
    text = report.answer
    for note in report.unchecked:
        text = text.replace(note, "")
    return text.strip()


def _confidence(reports: Reports) -> float | None:
    """It takes each picture's answer to be right."""
    chances = [report.confidence for report in reports.values() if report.confidence is not None]
    return round(math.prod(chances), 3) if len(chances) == len(reports) else None


def _photos(numbers: Sequence[int], conjunction: str = "and") -> str:
    return ("photos " if numbers[1:] else "photo ") + join_words(list(map(str, sorted(numbers))), conjunction)


def _so_many(count: int, things: str) -> str:
    head, _, rest = things.partition(" ")
    if not rest:
        return counted(count, singular(head.lower()))
    return "one" if count == 1 else f"{number_word(count) if count else 'no'} {things}"


def _things(labels: Sequence[str]) -> str:
    return join_words([with_article(label) for label in labels[:_LISTED]])
