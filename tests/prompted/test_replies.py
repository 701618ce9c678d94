"""Properties of reading a model's reply."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.reasoners.prompted import replies
from dehall.reasoners.prompted.scenes import build_scene, locate, uphold
from dehall.state import SceneGraph

SHAPES = [replies.Perceived, replies.Revised, replies.Induced, replies.Judged, replies.Answered]
SHAPES += [replies.Read, replies.Corrected]
words = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=20)
prose = st.text(st.characters(exclude_characters="{}<"), max_size=30)
values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(
            st.sampled_from(["draft", "objects", "label", "belief", "claims", "sentences"]), inner
        )
    ),
    max_leaves=10,
)


@st.composite
def facts(draw):
    ids = draw(st.lists(words, min_size=1, max_size=4, unique=True))

    def listed(**fields):
        shared = {
            "id": words,
            "belief": st.floats(0, 1),
            "quote": st.text(max_size=3),
            "negated": st.booleans(),
        }
        return draw(st.lists(st.fixed_dictionaries(shared | fields), max_size=3))

    owner = st.sampled_from(ids)
    attributes = listed(object_id=owner, value=words)
    among = st.just([each["id"] for each in attributes])
    return {
        "objects": [{"id": each, "label": draw(words), "belief": 0.9} for each in ids],
        "attributes": attributes,
        "relations": listed(subject_id=owner, object_id=owner, predicate=words),
        "counts": listed(object_id=owner, value=st.integers(0, 9), among=among),
    }


@given(st.sampled_from(SHAPES), st.text() | values.map(json.dumps) | st.just('{"a":' * 5000 + "}"))
def test_any_reply_is_read_or_raises_a_value_error(shape, text):
    with suppress(ValueError):
        assert isinstance(shape.parse(text), shape)


@given(words | st.just("} <think>{</think> ```"), prose, prose)
def test_the_object_is_found_whatever_surrounds_it(draft, before, after):
    assert replies.Perceived.parse(before + json.dumps({"draft": draft}) + after).draft == draft


@given(facts(), st.data())
def test_a_cut_off_reply_is_never_accepted(given_facts, data):
    text = json.dumps({"draft": "Yes."} | given_facts)
    with pytest.raises(ValueError):
        replies.Perceived.parse(text[: data.draw(st.integers(0, len(text) - 1))])


@given(facts(), st.text(min_size=1))
def test_any_valid_facts_make_a_whole_scene_with_spans_in_the_text(given_facts, text):
    scene = build_scene(replies.Facts.parse(json.dumps(given_facts)), "stated", text, (0, len(text)))
    assert SceneGraph.model_validate(scene.model_dump()) == scene
    assert len(scene.elements) == sum(map(len, given_facts.values()))
    assert all(0 <= each.span[0] < each.span[1] <= len(text) for each in scene.elements)


@given(facts())
def test_repeating_or_denying_a_checked_object_cannot_change_what_was_found(given_facts):
    checked, said = (build_scene(replies.Facts(**given_facts), "asked") for _ in range(2))
    for number, (before, again) in enumerate(zip(checked.objects, said.objects, strict=True)):
        before.verdict, again.verdict, again.negated = "contradicted", "supported", number % 2 == 1
    uphold(checked, said)
    assert all((each.verdict == "supported") == each.negated for each in said.objects)


def test_nulls_and_references_by_label_are_understood():
    reply = {
        "objects": [{"label": " Cat ", "belief": 1, "quote": None}],
        "counts": [{"object_id": "cat", "value": "3", "belief": 0.1, "instead": 2}],
        "relations": None,
    }
    scene = build_scene(replies.Facts.parse(json.dumps(reply)), "presumed")
    assert (scene.counts[0].object_id, scene.counts[0].value, scene.counts[0].found) == ("o1", 3, "2")


@pytest.mark.parametrize(
    ("quote", "span"), [("cat", (13, 16)), ("THE  cat", (9, 16)), ("猫", (18, 19)), ("(", None), ("", None)]
)
def test_quotes_are_located_as_whole_words_first(quote, span):
    assert locate(quote, "Scatter, the\ncat 白猫が", None) == span


@pytest.mark.parametrize("shape", SHAPES)
def test_schemas_meet_the_rules_of_strict_mode(shape):
    schema = replies.schema_of(shape)
    for each in [schema, *schema.get("$defs", {}).values()]:
        assert set(each["required"]) == set(each["properties"]) and each["additionalProperties"] is False
        assert all(
            field.keys() <= {"type", "enum", "items", "anyOf"} for field in each["properties"].values()
        )


def test_a_thing_is_named_before_its_belief():
    fields = list(replies.schema_of(replies.Perceived)["$defs"]["ObjectFact"]["properties"])
    assert fields.index("label") < fields.index("belief")
