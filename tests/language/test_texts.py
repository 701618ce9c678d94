import pytest

from dehall.language import correct_text, read_text
from tests.support.language import cases, contradict, summary


@pytest.mark.parametrize(("text", "elements", "claims"), cases("texts"))
def test_reads(text, elements, claims):
    reading = read_text(text)
    assert summary(reading) == elements
    assert " ".join(claim.text for claim in reading.claims) == claims


def test_each_mention_is_stated_and_has_its_own_span():
    text = "A dog runs. The dog is brown. Zebras are native to Asia."
    reading = read_text(text)
    assert [thing.span for thing in reading.scene.objects] == [(2, 5), (16, 19)]
    assert {element.role for element in reading.scene.elements} == {"stated"}
    assert [text[slice(*claim.span)] for claim in reading.claims] == ["Zebras are native to Asia"]


def test_another_language_is_not_analysed():
    assert not read_text("Ein Hund sitzt auf dem Sofa.").analysed


def test_a_relation_in_other_words_is_left_to_the_clause():
    assert read_text("The bus is parallel to the train.").scene.clauses[0].rest == ["parallel"]
    assert read_text("The bus is next to the train.").scene.clauses[0].rest == []


def test_what_none_of_a_group_does_is_reported_as_unread():
    assert read_text("None of the men is wearing a hat.").unread


def test_a_second_thing_keeps_its_place_when_the_first_goes():
    text = "There's an elephant on the left and a giraffe on the right."
    scene = contradict(text, read_text(text).scene, "elephant")
    scene.attributes[1].verdict = "supported"
    assert correct_text(text, scene) == "There is a giraffe on the right."


@pytest.mark.parametrize(
    ("text", "is_name"), [("**Tech:** a laptop", False), ("**Max:** a dog", True), ("Paris: a street", True)]
)
def test_a_label_that_is_a_common_noun_is_no_name(text, is_name):
    assert bool(read_text(text).unread) == is_name


def test_the_rest_has_no_fragments():
    assert read_text("As mentioned, a group of young men stands.").scene.clauses[0].rest == ["young"]
