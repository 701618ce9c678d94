"""One element on trial, the sources that can speak to it, and the loop that asks them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from dehall.evidence.instances import Instance
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, Term
from dehall.evidence.subjects import Subject
from dehall.models.views import View
from dehall.state import Element, Evidence, SceneGraph
from dehall.stopping import stop_if_abandoned
from dehall.tools import Probe

E = TypeVar("E", bound=Element)


@dataclass
class Observation:
    """What one look showed."""

    features: dict[str, Any]
    """A number for each name. For a count, an array with one for each outcome."""
    evidence: list[Evidence] = field(default_factory=list)
    found: str | None = None
    """What is there instead, should the element be false."""
    fitting: Sequence[Sequence[Instance]] = ()
    """For each thing that the element is about, the instances that it holds of."""
    floor: float = -math.inf
    """The log-odds below which coarser looks cannot push it."""


@dataclass(eq=False)
class Case(Generic[E]):
    element: E
    look: Look
    scale: Scale
    scene: SceneGraph
    subjects: list[Subject]
    """The things that it is about. An object is about itself."""
    heard: dict[str, tuple["Source[E]", Observation]] = field(default_factory=dict)
    """By tool, its latest look, which takes the place of its earlier ones."""
    looks: list["Source[E]"] = field(default_factory=list)
    odds: float | None = None
    """The tools' log-odds so far that it is so."""

    @property
    def final(self) -> bool:
        return bool(self.looks) and self.looks[-1].final

    @property
    def subject(self) -> Subject:
        return self.subjects[0]

    @property
    def said(self) -> bool:
        """Whether somebody's words affirm it."""
        return self.element.role in ("presumed", "stated") and not self.element.negated

    def seen_by(self, tool: str) -> dict[str, Any]:
        return self.heard[tool][1].features if tool in self.heard else {}

    def worth(self, source: "Source[E]", features: dict[str, Any]) -> float:
        """The log-odds that these features would give alone."""
        return float(self.scale.weigh(self.element.kind, [source.term(self, features)]))

    def weigh(self) -> None:
        terms = [source.term(self, seen.features) for source, seen in self.heard.values() if seen.features]
        self.odds = self.judge(self.scale.weigh(self.element.kind, terms, self.element)) if terms else None
        if self.odds is not None:
            self.odds = max(self.odds, *(seen.floor for _, seen in self.heard.values()))

    def judge(self, score: Any) -> float | None:
        return float(score)


class Source(Generic[E]):
    """One way of looking. Subclass it in a file of `sources/`, and add it to the table there."""

    kind: str
    """The kind of element that it speaks to."""
    name: str
    """Its weights are fitted under this name."""
    tool: str
    cost: float
    """Roughly the seconds that it takes on one core. The cheapest is asked first."""
    priors: dict[str, float]
    """The weight of each feature until one is fitted. Others weigh nothing."""
    within = (-math.inf, math.inf)
    """The log-odds outside of which it is not worth its cost."""
    final = False
    """What it observes is the verdict, whatever the others say."""

    def applies(self, case: Case[E]) -> bool:
        """Whether it is competent here."""
        return True

    def insists(self, case: Case[E]) -> bool:
        """Whether it must be heard even if the element seems settled."""
        return self.final

    def prepare(self, cases: Sequence[Case[E]]) -> None:
        """Put the questions of several cases to the tool in one call."""

    def observe(self, case: Case[E]) -> Observation | None:
        """None if it has nothing to say."""
        raise NotImplementedError

    def term(self, case: Case[E], features: dict[str, Any]) -> Term:
        family = case.look.family(self.tool)
        return Term(f"{family}.{self.name}" if family else self.name, features, self.priors)


class Probing(Source[E]):
    """A source that puts probes to the matcher, on one view."""

    tool = "matcher"

    def view(self, case: Case[E]) -> View:
        return None

    def probes(self, case: Case[E]) -> list[Probe]:
        raise NotImplementedError

    def read(self, case: Case[E], scores: list[float]) -> Observation | None:
        raise NotImplementedError

    def prepare(self, cases: Sequence[Case[E]]) -> None:
        asked: dict[View, list[Probe]] = {}
        for case in cases:
            asked.setdefault(self.view(case), []).extend(self.probes(case))
        for view, probes in asked.items():
            cases[0].look.match(probes, view)

    def observe(self, case: Case[E]) -> Observation | None:
        scores = case.look.match(self.probes(case), self.view(case))
        return self.read(case, scores) if scores else None


def hear(cases: Sequence[Case[Any]], sources: Sequence[Source[Any]]) -> None:
    """Ask the cheapest source that is left, until each element is settled."""
    for source in sorted(sources, key=lambda each: each.cost):
        stop_if_abandoned()
        due = [case for case in cases if _is_due(source, case)]
        if due:
            source.prepare(due)
        for case in due:
            if (seen := source.observe(case)) is None:
                continue
            case.element.evidence += [each for each in seen.evidence if each not in case.element.evidence]
            case.heard = ({} if source.final else case.heard) | {source.tool: (source, seen)}
            case.looks.append(source)
            case.weigh()


def _is_due(source: Source[Any], case: Case[Any]) -> bool:
    if source.kind != case.element.kind or case.final:
        return False
    if case.odds is not None and not source.insists(case):
        settled = case.scale.settled(case.element, case.odds, len(case.looks))
        if settled or not source.within[0] < case.odds < source.within[1]:
            return False
    return source.applies(case)
