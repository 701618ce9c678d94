import pytest
from hypothesis import given
from hypothesis import strategies as st

import dehall
from dehall.state import (
    Attribute,
    CheckReport,
    Claim,
    Clause,
    Count,
    Evidence,
    Report,
    SceneGraph,
    SceneObject,
    Source,
    StageEvent,
    Unread,
    Writing,
)
from dehall.testing import FakeDetector, FakeReasoner
from dehall.views import step_of, view_of
from dehall.views.texts import changes
from tests.support import reports

CHAIR = SceneObject(id="o", label="armchair", verdict="supported", boxes=[(0, 0, 9, 9)], span=(3, 11))


def marks(view):
    return [(words, view.findings[number].status) for words, number in view.text if number is not None]


def checked(text="An armchair burns", objects=(CHAIR,), unread=(), **elements):
    scene = SceneGraph(objects=list(objects), **elements)
    return view_of(CheckReport(text=text, corrected_text=text, scene_graph=scene, unread=list(unread)))


@pytest.mark.parametrize(
    ("element", "headline"),
    [
        (
            Attribute(id="e", object_id="o", value="on the left"),
            "the armchair is on the left (could not be checked)",
        ),
        (
            Count(id="e", object_id="o", value=3, found="2", verdict="contradicted"),
            "three armchairs (counted 2)",
        ),
        (Count(id="e", object_id="o", found="2", verdict="supported"), "how many armchairs (counted 2)"),
        (
            Writing(id="e", text="STOP", found="EPPING", verdict="contradicted"),
            "“STOP” is written (it reads “EPPING”)",
        ),
        (
            Writing(id="e", text="7.95", label="total", found="7.35"),
            "“total” is given as “7.95” (it may read “7.35”)",
        ),
        (Clause(id="e", text="It rains.", probability=0.5), "“It rains.” (the picture does not settle it)"),
    ],
)
def test_each_kind_is_put_in_words(element, headline):
    view = checked(**{f"{element.kind}s": [element]})
    assert [each.headline for each in view.findings if each.kind == element.kind] == [headline]


def test_a_thing_is_listed_once_with_all_its_mentions():
    again = CHAIR.model_copy(update={"id": "p", "span": (16, 24), "boxes": [(9, 9, 20, 20)]})
    view = checked("An armchair, an armchair", [CHAIR, again])
    assert [len(each.boxes) for each in view.findings] == [2]
    assert marks(view) == [("armchair", "supported")] * 2


def test_a_thing_is_told_from_its_like_and_named_as_it_was_said():
    sofa = CHAIR.model_copy(update={"verdict": "contradicted", "found": "sofa"})
    details = [Attribute(id=value, object_id="o", value=value) for value in ("red", "on the left")]
    titles = [each.title for each in checked(objects=[sofa], attributes=details).findings]
    assert titles == ["armchair", "the armchair on the left is red", "the armchair is on the left"]


def test_a_clause_marks_only_the_words_that_its_parts_leave():
    burns = Clause(id="c", text="An armchair burns", span=(0, 17), parts=["o"], rest=["burns"])
    assert marks(checked(clauses=[burns])) == [
        ("An", "unknown"),
        ("armchair", "supported"),
        ("burns", "unknown"),
    ]
    plain = burns.model_copy(update={"rest": [], "verdict": "supported"})
    assert [each.kind for each in checked(clauses=[plain]).findings] == ["object"]


def test_a_fault_or_unread_words_are_never_hidden_by_a_true_part():
    assert marks(checked(unread=[Unread(span=(0, 17), reason="why")])) == [("An armchair burns", "unread")]
    for verdict in ("contradicted", "unknown"):
        count = Count(id="c", object_id="o", value=2, verdict=verdict, span=(2, 12))
        assert marks(checked(counts=[count])) == [("armchair", verdict)]


def test_a_second_look_and_the_disagreement_that_it_left():
    looked = Evidence(tool="model", score=0.9, note="held its view at a second look")
    for tools, disagrees in ((0.05, True), (0.4, False)):
        thing = CHAIR.model_copy(update={"belief": 0.9, "by_tools": tools, "evidence": [looked]})
        [finding] = checked(objects=[thing]).findings
        assert bool(finding.disagreement) == disagrees
        assert finding.reasons == ["The model is 90% sure that it is so: it held its view at a second look."]


def test_an_answer_from_the_sources_names_its_subject_and_its_source():
    source = Source(title="Lion", text="Lions live in Africa. They hunt.")
    found = {"verdict": "supported", "status": "judged", "evidence": [source]}
    claim = Claim(id="k", text="Lions live in Africa.", subject="lion", answer="Africa", **found)
    [finding] = view_of(Report(claims=[claim])).findings
    assert (finding.outcome, finding.sources) == ("a source states it", [source])
    assert finding.reasons == ["The question was taken to be about: lion."]


def test_evidence_for_what_is_there_instead_does_not_read_as_the_false_things(samples):
    detector = FakeDetector({"cat": [(10, 10, 400, 290)]})
    report = dehall.check(
        samples["cat"], "dog", reasoner=FakeReasoner(["dog"]), detector=detector, matcher="off"
    )
    reasons = view_of(report).findings[0].reasons
    assert reasons[0] == "The object detector found none, at a first look for “dog”."
    assert reasons[-1].startswith("As for the cat, the object detector is 99% sure")


def test_a_tool_of_the_users_own_is_named():
    thing = CHAIR.model_copy(update={"evidence": [Evidence(tool="sonar", score=0.5, note="twice")]})
    assert checked(objects=[thing]).findings[0].reasons == ["The tool “sonar” scored 50%: twice."]


def test_what_is_yet_to_be_looked_for_does_not_read_as_seen():
    step = step_of(StageEvent(stage="perceive", summary="bicycle", seconds=0, scene_graph=reports.scene()))
    assert step.note.startswith("to check: bicycle, ")


texts = st.lists(st.sampled_from(["a", "red", "car", " ", " ", ".", "\n", "é", "🚲", "猫"])).map("".join)


@given(texts, texts)
def test_a_diff_gives_back_both_texts(before, after):
    runs = changes(before, after)
    assert "".join(words for kind, words in runs if kind != "del") == after
    assert "".join("".join(words for kind, words in runs if kind != "ins").split()) == "".join(before.split())


def test_a_diff_keeps_its_words_apart():
    assert changes("A black cat sits by a dog.", "A brown cat sits.") == [
        ("same", "A "),
        ("del", "black"),
        ("ins", "brown"),
        ("same", " "),
        ("same", "cat sits"),
        ("del", " by a dog"),
        ("same", "."),
    ]


def test_a_long_text_with_many_changes_keeps_what_is_unchanged():
    runs = changes("A red car is by a dog. " * 2100, "A red car is by a cat. " * 2100)
    assert {run for run in runs if run[0] != "same"} == {("del", "dog"), ("ins", "cat")}
