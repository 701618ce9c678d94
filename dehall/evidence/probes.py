"""What the matcher is asked about each kind of element."""

from dehall import language
from dehall.models.views import View
from dehall.state import Attribute, Evidence, Relation, SceneGraph, SceneObject
from dehall.tools import Probe

_AS_A_REPLY = {"wooden": "wood", "metallic": "metal"}


def presence_probe(label: str) -> Probe:
    caption = language.with_article(label)
    return Probe(caption, f"{'Are' if language.is_plural(label) else 'Is'} there {caption} in the image?")


def attribute_probe(label: str, value: str, question: str | None) -> Probe:
    """A yes/no probe, or one that gives the value as the reply to `question`."""
    attribute = Attribute(id="a", object_id="o", value=value)
    scene = SceneGraph(objects=[SceneObject(id="o", label=label)], attributes=[attribute])
    caption = language.caption_for(scene, attribute)
    if question:
        return Probe(caption, question.format(label), _AS_A_REPLY.get(value, value))
    return Probe(caption, language.question_for(scene, attribute))


def relation_probe(subject: str, predicate: str, other: str) -> Probe:
    relation = Relation(id="r", subject_id="a", predicate=predicate, object_id="b")
    objects = [SceneObject(id="a", label=subject), SceneObject(id="b", label=other)]
    scene = SceneGraph(objects=objects, relations=[relation])
    return Probe(language.caption_for(scene, relation), language.question_for(scene, relation))


def seen_on(view: View, score: float, what: str = "") -> Evidence:
    """A score of the matcher's, as evidence."""
    where = "crop" if isinstance(view, tuple) else "whole picture" + ", closer" * bool(view)
    boxes = [view] if isinstance(view, tuple) else []
    return Evidence(
        tool="matcher", score=round(score, 3), boxes=boxes, note=f"{what} on the {where}" if what else where
    )
