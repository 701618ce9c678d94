"""Check a whole scene graph: its objects first, then what is said about those that may be there."""

from collections import defaultdict
from dataclasses import dataclass

from dehall.evidence.attributes import check_attribute, phrase
from dehall.evidence.bars import bars_for
from dehall.evidence.blank import is_blank
from dehall.evidence.counts import check_count
from dehall.evidence.instances import Instance, likely
from dehall.evidence.look import Look
from dehall.evidence.objects import find_objects
from dehall.evidence.relations import check_relation
from dehall.evidence.scale import Scale
from dehall.evidence.sightings import Sighting, classes_for
from dehall.evidence.statements import check_sentences
from dehall.evidence.subjects import Subject
from dehall.evidence.survey import find_substitute, prominence, sure_of
from dehall.state import Attribute, Count, Element, Evidence, Relation, SceneGraph, SceneObject
from dehall.state.scene import owners

_NOTHING = -7.0


@dataclass
class Verifier:
    look: Look
    scale: Scale

    def verify(self, scene: SceneGraph, text: str = "") -> SceneGraph:
        """A copy with a verdict and evidence on each element. `text` is the text being checked."""
        scene = scene.model_copy(update={"clauses": []}, deep=True)
        for element in scene.elements:
            element.evidence = []
            if element.belief is None:
                element.found = None  # Only a chat model may suggest one. Any other is from an earlier check.
            self.scale.decide(element, None)
        if scene.objects and is_blank(self.look.photo):
            for thing in scene.objects:
                thing.belief, thing.found, thing.boxes = None, None, []
                thing.evidence = [Evidence(tool="pixels", note="the picture is blank or noise")]
                self.scale.decide(thing, _NOTHING)
            return scene

        sightings = self._sightings(scene)
        bars = bars_for(scene, text, sightings, self.scale)
        for thing in scene.objects:
            sighting = sightings[thing.label]
            thing.evidence = list(sighting.evidence)
            self.scale.decide(thing, sighting.odds, bar=bars[thing.id], failed=sighting.failed)
        subjects = self._subjects(scene, sightings)
        # Premises go first: they single out the thing that the rest of the question is about.
        details: list[Element] = [*scene.attributes, *scene.relations, *scene.counts]
        about: dict[str, list[Element]] = defaultdict(list)
        for element in details:
            for owner in set(owners(element)):
                about[owner].append(element)
        for element in sorted(details, key=lambda each: each.role != "presumed"):
            if all(owner in subjects for owner in owners(element)):
                odds = self._detail(element, about[owners(element)[0]], scene, subjects)
                self.scale.decide(element, odds, bar=bars[element.id], failed=self.look.failed)
        if text:
            check_sentences(text, scene, bars, self.look, self.scale)
        counted = {count.object_id for count in scene.counts}
        for thing in scene.objects:
            thing.boxes = []
            subject = subjects.get(thing.id)
            if subject and (_absent(thing) or not thing.found):
                everyone = thing.id in counted and subject.sighting.exact
                _show(thing, subject, likely(subject.sighting.instances) if everyone else subject.candidates)
        for element in scene.elements:
            if not isinstance(element, Count) and (element.verdict != "contradicted" or element.negated):
                element.found = None
        self._note_unchecked(scene, subjects)
        return scene

    def glance(self, scene: SceneGraph) -> SceneGraph:
        """Check only the objects and plain counts, on the whole picture."""
        plain = SceneGraph(objects=scene.objects, counts=[each for each in scene.counts if not each.among])
        self.look.glancing = True
        try:
            return self.verify(plain)
        finally:
            self.look.glancing = False

    def survey(self) -> list[SceneObject]:
        """All that a closed-set detector is sure of, the most prominent first."""
        if is_blank(self.look.photo):
            return []
        sightings = sure_of(sorted(self.look.classes or ()), self.look, self.scale)
        for each in sightings:
            each.thing.evidence, each.thing.boxes = each.evidence, [one.box for one in likely(each.instances)]
            self.scale.decide(each.thing, each.odds)
        return [each.thing for each in sorted(sightings, key=prominence, reverse=True)]

    def locate(self, thing: SceneObject) -> None:
        """Have the finder box a thing that may be there, if its check did not need a box."""
        if not thing.boxes and thing.verdict != "contradicted":
            subject = Subject.of(Sighting.of(thing, self.look))
            subject.locate(self.look, self.scale)
            _show(thing, subject, subject.candidates)

    def _sightings(self, scene: SceneGraph) -> dict[str, Sighting]:
        if self.look.classes is None:
            # An open-set detector's pass is dear, so the attribute phrases ride along with the nouns.
            phrases = [phrase(each, scene.object(each.object_id).label) for each in scene.attributes]
            self.look.detect([thing.label for thing in scene.objects] + phrases)
        return find_objects(scene.objects, self.look, self.scale)

    def _subjects(self, scene: SceneGraph, sightings: dict[str, Sighting]) -> dict[str, Subject]:
        """By id, the objects that may be there or have a substitute."""
        present = {thing.label for thing in scene.objects if not _absent(thing) and thing.role != "seen"}
        matches = [classes_for(label, self.look) for label in present]
        spoken_of = present | {name for match in matches if match for name in match.classes}
        subjects = {}
        for thing in scene.objects:
            found: Sighting | None = sightings[thing.label]
            if _absent(thing):
                found = None
                if thing.role in ("presumed", "stated") and not thing.negated:
                    found = find_substitute(thing, spoken_of, self.look, self.scale)
            if found:
                subjects[thing.id] = Subject.of(found)
                if _absent(thing):
                    thing.found = found.thing.label
                    thing.evidence += found.evidence
        return subjects

    def _detail(
        self, element: Element, fellows: list[Element], scene: SceneGraph, subjects: dict[str, Subject]
    ) -> float | None:
        """`fellows` is all that is said of the same thing."""
        first, *other = (subjects[owner] for owner in owners(element))
        if isinstance(element, Attribute):
            beside = {each.value for each in fellows if isinstance(each, Attribute) and each.role != "asked"}
            return check_attribute(element, beside, first, self.look, self.scale)
        if isinstance(element, Relation):
            return check_relation(element, first, other[0], self.look, self.scale)
        assert isinstance(element, Count)
        # Each probe's wording reads through its whole scene graph, so it gets only the part that it needs.
        among = [each for each in fellows if each.id in element.among]
        part = SceneGraph(
            objects=list(map(scene.object, {owner for each in (element, *among) for owner in owners(each)})),
            attributes=[each for each in among if isinstance(each, Attribute)],
            relations=[each for each in among if isinstance(each, Relation)],
        )
        return check_count(element, part, subjects, self.look, self.scale)

    def _note_unchecked(self, scene: SceneGraph, subjects: dict[str, Subject]) -> None:
        missed = [
            scene.describe(element)
            for element in scene.elements
            if element.probability is None and all(owner in subjects for owner in owners(element))
        ]
        if missed and not self.look.failed:
            listed = ", ".join(list(dict.fromkeys(missed))[:5])
            self.look.unchecked.append(f"The tools in use had to leave this unchecked: {listed}.")


def _absent(thing: SceneObject) -> bool:
    return thing.verdict == ("supported" if thing.negated else "contradicted")


def _show(thing: SceneObject, subject: Subject, instances: list[Instance]) -> None:
    """Give a thing its boxes, with whatever the finder added since its own check."""
    thing.boxes = [each.box for each in instances]
    thing.evidence += [each for each in subject.sighting.evidence if each not in thing.evidence]
