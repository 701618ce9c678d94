"""Properties of reading a model's reply."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.reasoners.prompted import replies
from dehall.reasoners.prompted.scenes import build_scene, locate
from dehall.reasoners.statements import repeats, uphold
from dehall.state import SceneGraph

SHAPES = [replies.Perceived, replies.Revised, replies.Induced, replies.Judged, replies.Answered]
SHAPES += [replies.Read, replies.Corrected, replies.Translated]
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
    for element_id, before in repeats(said, checked).items():
        uphold(next(each for each in said.elements if each.id == element_id), before)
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


def test_the_facts_are_written_before_the_draft_and_only_as_lines():
    assert list(replies.schema_of(replies.Perceived)["properties"]) == ["facts", "draft", "sure"]


def read(*lines, role=None):
    scene = build_scene(replies.Facts.parse(json.dumps({"facts": lines})), role)
    return scene, [(scene.describe(each), each.role, each.belief, each.found) for each in scene.elements]


def test_an_object_with_no_line_of_its_own_is_taken_for_granted():
    assert read("asked relation | Cup | on | table | .2 | under", "presumed object|table|0.6")[1] == [
        ("cup", "presumed", 0.95, None),
        ("table", "presumed", 0.6, None),
        ("cup on table", "asked", 0.2, "under"),
    ]


def test_a_denial_is_believed_as_written():
    assert read("not object|dog|.9", role="stated")[1] == [("no dog", "stated", 0.1, None)]
    assert read("seen count|dog|0|.9")[1] == [("no dog", "seen", 0.1, None)]


def test_a_rough_count_is_a_range_and_counts_what_fits_the_lines_above():
    scene, _ = read("attribute|dot|red|.9", "count|dot|about 120|.8", "attribute|dot|small|.9", role="seen")
    assert [(each.bound, each.value, each.among) for each in scene.counts] == [
        ("at_least", 96, ["a1"]),
        ("at_most", 150, ["a1"]),
    ]


def test_a_second_thing_of_a_kind_is_another_one():
    scene, _ = read("relation|bus|to the left of|bus 2|.9", role="stated")
    assert [(each.label, each.other_than) for each in scene.objects] == [("bus", []), ("bus", ["o1"])]


def test_writing_keeps_its_case_and_a_number_is_not_taken_for_the_belief():
    scene, _ = read("writing|Total|0.50|.9", "writing|-|EXIT|.1|EXAM", role="stated")
    assert [(e.label, e.text, e.found) for e in scene.writings] == [
        ("Total", "0.50", None),
        ("", "EXIT", "EXAM"),
    ]


PARTS = [
    "object",
    "seen count",
    "not other",
    "zoom",
    "relation",
    "cup",
    "cup 2",
    "",
    "3",
    ".9",
    "nan",
    "about 0",
]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=6).map("|".join), max_size=4))
def test_any_lines_make_a_whole_scene_or_raise_a_value_error(lines):
    try:
        scene, _ = read(*lines, role="stated")
    except ValueError:
        return
    assert SceneGraph.model_validate(scene.model_dump()) == scene
