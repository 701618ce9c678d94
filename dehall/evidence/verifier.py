"""Check a scene graph: its objects, then what is said of those that may be there, then its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from dehall import language
from dehall.evidence.binding import bind, in_turns
from dehall.evidence.case import Case, Source, hear
from dehall.evidence.costs import ASKED, costs_of, is_description
from dehall.evidence.geometry import area
from dehall.evidence.instances import likely
from dehall.evidence.look import Look
from dehall.evidence.scale import Scale, sigmoid
from dehall.evidence.sentences import reconcile
from dehall.evidence.sources.attributes import phrase
from dehall.evidence.subjects import Subject
from dehall.state import Count, SceneGraph, SceneObject
from dehall.state.scene import owners

_NO_DOUBT = 1.5


@dataclass
class Verifier:
    look: Look
    scale: Scale
    sources: Sequence[Source[Any]]

    def verify(self, scene: SceneGraph) -> SceneGraph:
        """A copy with a verdict and evidence on each element."""
        scene = scene.model_copy(deep=True)
        for element in scene.elements:
            # A chat model's second look is no tool's work, and bears on how its belief is weighed.
            element.evidence, element.by_tools = [e for e in element.evidence if e.tool == "model"], None
            if element.belief is None:
                element.found = None  # Only a chat model may suggest one. Any other is from an earlier check.
            element.verdict, element.probability, element.confidence = "unknown", None, None
        if self.look.classes is None:
            # An open-set detector's pass is dear, so the attribute phrases ride along with the nouns.
            phrases = [phrase(each, scene.object(each.object_id).label) for each in scene.attributes]
            self.look.detect([thing.label for thing in scene.objects] + phrases)

        things = [self._case(thing, scene) for thing in scene.objects]
        of_classes = {case.element.id for case in things if case.subject.exact}
        costs = costs_of(scene, of_classes)
        self._settle(things, costs)
        subjects = self._subjects(things)
        for cases in in_turns(scene, subjects):
            self._settle(cases, costs)
        counted = {count.object_id for count in scene.counts}
        for thing in scene.objects:
            thing.boxes = []
            if subject := subjects.get(thing.id):
                everyone = thing.id in counted and subject.exact
                thing.boxes = [e.box for e in (likely(subject.instances) if everyone else subject.candidates)]
        bearers = {each.id: [subjects[on] for on in each.on if on in subjects] for each in scene.writings}
        for whole in (scene.writings, scene.clauses):
            self._settle([Case(e, self.look, self.scale, scene, bearers.get(e.id, [])) for e in whole], costs)
        decide = partial(self.scale.decide, failed=self.look.failed)
        reconcile(scene, costs, decide, fixed=of_classes if is_description(scene) else ())
        for element in scene.elements:
            false = element.verdict == "contradicted" and not element.negated
            if not false and element.kind not in ("count", "writing"):
                element.found = None
        self._note_unchecked(scene, subjects)
        return scene

    def glance(self, scene: SceneGraph) -> SceneGraph:
        """Like `verify`, but the matcher sees only the whole picture, and the finder is not asked."""
        self.look.glancing = True
        try:
            return self.verify(scene)
        finally:
            self.look.glancing = False

    def survey(self) -> list[SceneObject]:
        """All that a closed-set detector is sure of, the most prominent first."""
        sure = self._sure_of(sorted(self.look.classes or ()), ("blank", "quick"))
        for each in sure:
            each.thing.boxes = [one.box for one in likely(each.instances)]
        return sorted((each.thing for each in sure), key=lambda thing: -sum(map(area, thing.boxes)))

    def locate(self, thing: SceneObject) -> None:
        """Have the finder box a thing that may be there, if its check did not need a box."""
        if not thing.boxes and thing.verdict != "contradicted":
            subject = Subject(thing, self.look, self.scale)
            subject.locate()
            thing.boxes = [each.box for each in subject.candidates]

    def _case(self, thing: SceneObject, scene: SceneGraph) -> Case[SceneObject]:
        return Case(thing, self.look, self.scale, scene, [Subject(thing, self.look, self.scale)])

    def _settle(self, cases: Sequence[Case[Any]], costs: dict[str, float]) -> None:
        hear(cases, self.sources)
        for case in cases:
            element = case.element
            element.by_tools = None if case.odds is None else round(sigmoid(case.odds), 4)
            element.belief = None if case.final else element.belief
            for _, seen in case.heard.values():
                element.found = seen.found or element.found
                bind(case, seen)
            self.scale.decide(element, costs[element.id], failed=self.look.failed)

    def _sure_of(self, labels: Sequence[str], names: Sequence[str]) -> list[Subject]:
        """Those of the detector's labels that these sources leave no doubt about, in order."""
        scene = SceneGraph(
            objects=[SceneObject(id=each, label=each, role="seen") for each in dict.fromkeys(labels)]
        )
        cases = [case for thing in scene.objects if (case := self._case(thing, scene)).subject.exact]
        for name in names:
            hear(cases, [each for each in self.sources if each.name == name])
            cases = [case for case in cases if case.odds is None or case.odds >= _NO_DOUBT]
        sure = [case for case in cases if case.odds and "detector" in case.heard]
        for case in sure:
            case.element.by_tools = round(sigmoid(case.odds or 0), 4)
            self.scale.decide(case.element, ASKED)
        return [case.subject for case in sure]

    def _subjects(self, things: list[Case[SceneObject]]) -> dict[str, Subject]:
        """By id, the objects that may be there, and for an absent one what was probably meant by it."""
        absent = {
            c for c in things if c.element.verdict == ("supported" if c.element.negated else "contradicted")
        }
        subjects = {case.element.id: case.subject for case in things if case not in absent}
        spoken_of = {
            name for s in subjects.values() if s.thing.role != "seen" for name in (s.label, *s.classes)
        }
        for case in things:
            if case not in absent or not case.said or case.final:
                continue
            thing, match = case.element, case.subject.match
            wider = match.classes if match and match.fit == "narrower" else ()
            # A chat model may have named it already.
            names = [thing.found] if thing.found else [*wider, *language.alternatives(thing.label)]
            for meant in self._sure_of([n for n in names if n not in spoken_of], ("quick", "second"))[:1]:
                subjects[thing.id], thing.found = meant, meant.label
                for each in meant.thing.evidence:
                    thing.evidence.append(
                        each.model_copy(update={"note": f"about the {meant.label}: {each.note}"})
                    )
        for place, (key, subject) in enumerate(subjects.items()):
            earlier = list(subjects)[:place] if subject.thing.other_than else ()
            subject.others = [
                subjects[each] for each in subject.thing.other_than if each in earlier and each != key
            ]
        return subjects

    def _note_unchecked(self, scene: SceneGraph, subjects: dict[str, Subject]) -> None:
        missed = [
            scene.describe(element)
            for element in scene.elements
            if element.probability is None and all(owner in subjects for owner in owners(element))
            if not (element.kind == "writing" and element.evidence)  # The reader has said why.
            if not (isinstance(element, Count) and element.value is None)  # The answer says so itself.
        ]
        if missed and not self.look.failed:
            listed = ", ".join(list(dict.fromkeys(missed))[:5])
            self.look.unchecked.append(f"The tools in use had to leave this unchecked: {listed}.")
