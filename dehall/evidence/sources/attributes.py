"""An attribute, scored by the matcher on its object's crop against the values that would exclude it."""

import math

from dehall import language
from dehall.evidence.case import Case, Observation, Source
from dehall.evidence.geometry import area, close_up, tight
from dehall.evidence.instances import Instance, likely
from dehall.evidence.probes import attribute_probe, seen_on
from dehall.evidence.scale import logit
from dehall.evidence.sources.places import is_placing
from dehall.evidence.subjects import MOST_LOOKED_AT
from dehall.images import has_colour
from dehall.models.views import View
from dehall.state import Attribute, Evidence

_ASK_FOR = {"colour": "What color is the {}?", "material": "What is the {} made of?"}
_MOST_RIVALS = 11
_ENOUGH = 1.5
_TOO_SMALL = 64
"""Pixels, in a box that shows nothing of its thing."""
_PLAINLY_INSTEAD = 0.5


def phrase(attribute: Attribute, label: str) -> str:
    """What an open-set detector is asked to ground."""
    return f"{attribute.value} {label}"


def _is_visible(case: Case[Attribute]) -> bool:
    value, candidates = case.element.value, case.subject.candidates
    if is_placing(value) or (candidates and all(area(each.box) < _TOO_SMALL for each in candidates)):
        return False
    return not language.basic_colour(value) or has_colour(case.look.photo)


class Grounded(Source[Attribute]):
    """An open-set detector's score for 'red car', which is mostly carried by 'car'."""

    kind, name, tool, cost = "attribute", "phrase", "detector", 0.1
    priors = {"bias": 0.18, "score": 0.3}

    def applies(self, case: Case[Attribute]) -> bool:
        return case.look.classes is None and case.look.matcher is not None and _is_visible(case)

    def observe(self, case: Case[Attribute]) -> Observation | None:
        words = phrase(case.element, case.subject.label)
        if case.subject.bound is not None or (found := case.look.detect([words])) is None:
            return None
        score = found[0].score if found else 0.0
        return Observation(
            {"score": logit(score, 0.8)}, [Evidence(tool="detector", score=round(score, 3), note=words)]
        )


class Rivals(Source[Attribute]):
    kind, name, tool, cost = "attribute", "rivals", "matcher", 0.8
    priors = {
        **{"score": 0.45, "margin": 0.3, "size": 0.15, "other": 0.0, "passed over": -0.5},
        **{"colour": 0.5, "colour score": 0.25, "colour margin": 0.6},
    }

    def applies(self, case: Case[Attribute]) -> bool:
        return _is_visible(case)

    def insists(self, case: Case[Attribute]) -> bool:
        return "matcher" not in case.heard

    def views(self, case: Case[Attribute]) -> list[tuple[View, Instance | None]]:
        subject, look = case.subject, case.look
        several, unbound = len(likely(subject.instances)) > 1, subject.bound is None and not subject.others
        # "Is the man sitting?" means one man, whom the matcher picks out better than the best of three crops.
        which = case.element.role == "asked" and subject.thing.role == "presumed" and several
        # An action takes in more than the box of whoever does it.
        if unbound and (which or not subject.detected or language.family(case.element.value) == "action"):
            return [(None, None)]
        frame = tight if several else close_up
        crops = [(frame(each.box, look.size), each) for each in subject.candidates[:MOST_LOOKED_AT]]
        return list(crops) or [(None, None)] * unbound

    def observe(self, case: Case[Attribute]) -> Observation | None:
        looks: list[tuple[float, Observation, Instance | None]] = []
        for view, instance in self.views(case):
            if isinstance(view, tuple) and not case.look.afford(view):
                if case.subject.bound is not None:
                    continue  # In the whole picture the matcher may take another for the one that is meant.
                view, instance = None, None
            if seen := self._on(view, case):
                looks.append((case.worth(self, seen.features), seen, instance))
            if looks and looks[-1][0] >= _ENOUGH and not case.subject.more_to_check:
                break
        if not looks:
            return None
        looks.sort(key=lambda each: -each[0])
        odds, best, instance = looks[0]
        best.fitting = [[each for other, _, each in looks if each and other >= max(odds - 1, 0)]]
        # With no box, or more boxes than were looked at, the words may mean one that was passed over.
        if instance is None or len(case.subject.candidates) > MOST_LOOKED_AT:
            best.features["passed over"] = min(odds, 0) * (language.family(case.element.value) != "action")
        best.evidence = [each for _, seen, _ in looks for each in seen.evidence]
        return best

    def _on(self, view: View, case: Case[Attribute]) -> Observation | None:
        value, label, family = case.element.value, case.subject.label, language.family(case.element.value)
        # The same thing's other values are no rivals: a cow can be black and white.
        fellows = [each for each in case.scene.attributes if each.object_id == case.element.object_id]
        allies = {language.basic_colour(each.value) or each.value for each in fellows if each.role != "asked"}
        rivals = [each for each in language.rivals(value) if each not in allies][:_MOST_RIVALS]
        values = [language.basic_colour(value) or value, *rivals] if rivals else []
        choices = [attribute_probe(label, each, _ASK_FOR.get(family)) for each in values]
        if (scores := case.look.match([attribute_probe(label, value, None), *choices], view)) is None:
            return None
        odds, margin, found, note = logit(scores[0]), 0.0, None, f"'{value}'"
        if rivals:
            strongest, rival = max(zip(scores[2:], rivals, strict=True))
            scaled = math.log if family in _ASK_FOR else logit
            margin = scaled(max(scores[1], 1e-4)) - scaled(max(strongest, 1e-4))
            found = rival if margin < 0 and strongest >= _PLAINLY_INSTEAD else None
            note += f" ({values[0]} {scores[1]:.2f} against {rival} {strongest:.2f})"
        features = {
            "colour": {"colour": 1.0, "colour score": odds, "colour margin": margin},
            "size": {"size": odds},  # Small beside what? The matcher cannot know.
        }.get(family, {"other": 1.0, "score": odds, "margin": margin})
        return Observation(features, [seen_on(view, scores[0], note)], found)


class FoundRivals(Rivals):
    """On the finder's box, for a thing that the detector has none for."""

    cost, within = 1.2, (-math.inf, 0.4)

    def applies(self, case: Case[Attribute]) -> bool:
        local = language.family(case.element.value) not in ("action", "size")
        return local and not case.subject.detected and "matcher" in case.heard

    def views(self, case: Case[Attribute]) -> list[tuple[View, Instance | None]]:
        case.subject.locate()
        crops = [(close_up(each.box, case.look.size), each) for each in case.subject.candidates[:1]]
        return [*super().views(case), *(each for each in crops if each[0] and case.subject.bound is None)]


class CloserRivals(Rivals):
    """A small thing with no sure box may show its colour only at a higher resolution."""

    cost, within = 4.0, (-2.5, 0.4)

    def applies(self, case: Case[Attribute]) -> bool:
        unboxed = not case.subject.detected and case.subject.bound is None
        return unboxed and case.look.can_look_closer and "matcher" in case.heard

    def views(self, case: Case[Attribute]) -> list[tuple[View, Instance | None]]:
        return [("tiles", None)]
