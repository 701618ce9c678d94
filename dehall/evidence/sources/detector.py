"""The detector on an object: a quick pass, a crop around its best guess, and a finer pass."""

import math
from collections.abc import Sequence

from dehall import language
from dehall.evidence.case import Case, Observation, Source
from dehall.evidence.geometry import zoomed
from dehall.evidence.scale import Term, logit
from dehall.state import Evidence, SceneObject
from dehall.tools import Detection

# An unfitted detector is neutral at a score of 0.35, the usual threshold for Grounding DINO.
_UNFITTED = {"bias": 1.2}
_OTHER_WORDS = {
    "narrower absent": 1.0,
    "narrower present": 0.0,
    "related absent": 0.17,
    "related present": 0.5,
    "same absent": 0.17,
    "same present": 1.0,
}
"""No person means no woman, but a person proves none. A dog is an animal, but so are things with no class."""
_SURE, _PLAIN, _UNDECIDED = 1.5, logit(0.8), logit(0.46)


def class_odds(case: Case[SceneObject]) -> float | None:
    """The log-odds that there is something of the label's classes, by the detector alone."""
    if "detector" not in case.heard:
        return None
    source, seen = case.heard["detector"]
    return case.worth(source, seen.features) if case.subject.exact else sum(seen.features.values())


class Quick(Source[SceneObject]):
    kind, name, tool, cost = "object", "quick", "detector", 0.2
    priors = _UNFITTED | {"score": 2.0}
    closer = False

    def applies(self, case: Case[SceneObject]) -> bool:
        return case.subject.match is not None

    def prepare(self, cases: Sequence[Case[SceneObject]]) -> None:
        cases[0].look.detect([name for case in cases for name in case.subject.classes], self.closer)

    def observe(self, case: Case[SceneObject]) -> Observation | None:
        subject, evidence = case.subject, list[Evidence]()
        if (scores := self.scores(case, evidence)) is None or subject.match is None:
            return None
        if subject.exact:
            # What shows plainly on a crop is not denied for being too small to show in the whole picture.
            floor = _UNDECIDED if scores.get("zoom", 0) > _PLAIN and case.look.can_zoom else -math.inf
            return Observation(scores | {f"offset.{'+'.join(subject.classes)}": 1.0}, evidence, floor=floor)
        odds = case.worth(self, scores)
        return Observation({f"{subject.match.fit} {'present' if odds > 0 else 'absent'}": odds}, evidence)

    def term(self, case: Case[SceneObject], features: dict[str, float]) -> Term:
        if _OTHER_WORDS.keys() & features.keys():
            return Term(f"{case.look.family('detector')}.class", features, _OTHER_WORDS)
        return super().term(case, features)

    def scores(self, case: Case[SceneObject], evidence: list[Evidence]) -> dict[str, float] | None:
        quick = _pass(case, evidence, closer=False)
        return None if quick is None else {"score": quick}


class Zoom(Quick):
    """A detector is far better at large things than at small ones."""

    name, cost = "zoom", 0.25
    priors = _UNFITTED | {"score": 1.0, "zoom": 1.0}

    def applies(self, case: Case[SceneObject]) -> bool:
        return _in_doubt(case) and case.look.can_zoom and case.subject.best is not None

    def scores(self, case: Case[SceneObject], evidence: list[Evidence]) -> dict[str, float] | None:
        quick, zoom = _pass(case, evidence, closer=False), _zoom(case, evidence)
        return None if quick is None or zoom is None else {"score": quick, "zoom": zoom}


class Closer(Quick):
    name, cost, closer = "closer", 0.55, True
    priors = _UNFITTED | {"better": 1.0, "worse": 0.3, "zoom": 0.7}

    def applies(self, case: Case[SceneObject]) -> bool:
        return _in_doubt(case)

    def scores(self, case: Case[SceneObject], evidence: list[Evidence]) -> dict[str, float] | None:
        quick, closer = _pass(case, evidence, closer=False), _pass(case, evidence, closer=True)
        if quick is None or closer is None:
            return None
        # A small thing may show in only one of the passes, so the better one is the more telling.
        worse, better = sorted((quick, closer))
        zoom = _zoom(case, evidence) if case.look.can_zoom and case.subject.best else None
        return {"better": better, "worse": worse, "zoom": better if zoom is None else zoom}


class Veto(Source[SceneObject]):
    """The paper's rule, for `--policy veto`: what the detector misses is not there."""

    kind, name, tool, cost, final = "object", "veto", "veto", 0.21, True
    priors = {"absent": -3.0}

    def observe(self, case: Case[SceneObject]) -> Observation | None:
        return Observation({"absent": 1.0}) if case.subject.covered and (class_odds(case) or 0) < 0 else None


def _in_doubt(case: Case[SceneObject]) -> bool:
    """Whether the label's classes are in doubt, and their absence would mean something."""
    odds = class_odds(case)
    return odds is not None and case.subject.covered and (case.subject.exact or odds < _SURE)


def _pass(case: Case[SceneObject], evidence: list[Evidence], closer: bool) -> float | None:
    if (found := case.look.detect(case.subject.classes, closer)) is None:
        return None
    case.subject.take(found)
    note = f"{'closer' if closer else 'quick'} pass for {language.join_words(case.subject.classes, 'or')}"
    return _best(found, evidence, note)


def _zoom(case: Case[SceneObject], evidence: list[Evidence]) -> float | None:
    assert case.subject.best
    found = case.look.detect(case.subject.classes, box=zoomed(case.subject.best.box, case.look.size))
    return None if found is None else _best(found, evidence, "around its best box")


def _best(found: list[Detection], evidence: list[Evidence], note: str) -> float:
    score = found[0].score if found else 0.0
    boxes = [found[0].box] if score >= 0.3 else []
    evidence.append(Evidence(tool="detector", score=round(score, 3), boxes=boxes, note=note))
    return logit(score)
