import pytest

from dehall.evidence.conflicts import mistake
from dehall.state import Count, Relation, SceneGraph, SceneObject, Usage
from tests.support.scenes import MIDDLE, PHOTO, guided


@pytest.mark.parametrize(("bound", "found"), [("exactly", "3"), ("at_least", "5"), ("at_most", "2")])
def test_a_number_that_fits_the_words_is_not_given_instead_of_them(bound, found):
    count = Count(id="n", object_id="o", value=3, bound=bound, found=found)
    scene = SceneGraph(objects=[SceneObject(id="o", label="dog")], counts=[count])
    assert mistake(scene, count).startswith("There are not ")


def test_a_place_is_not_given_instead_of_itself():
    report = guided({"cup": [(280, 296, 320, 336)]}).ask(PHOTO, "Is the cup in the middle?")
    assert report.answer.startswith("No, the cup is not in the middle.")


def test_a_direction_is_not_given_instead_of_itself():
    checker = guided({"cup": [(100, 100, 200, 200)], "cat": [(100, 100, 200, 201)]})
    objects = [SceneObject(id=label, label=label) for label in ("cup", "cat")]
    relation = Relation(id="r", subject_id="cup", predicate="over", object_id="cat", role="asked", belief=0)
    verifier = checker.toolkit.verifier(PHOTO, Usage(), [])
    checked = verifier.verify(SceneGraph(objects=objects, relations=[relation])).relations[0]
    assert checked.evidence[0].note == "the first box is above the second"
    assert (checked.verdict, checked.found) == ("contradicted", None)


def test_a_false_denial_is_corrected_about_the_substitute():
    checker = guided({"motorcycle": [MIDDLE]}, {"a red motorcycle": 0.99})
    report = checker.ask(PHOTO, "Why is the bicycle not red?")
    assert report.conflicts[-1].message == "Actually, the motorcycle is red."
