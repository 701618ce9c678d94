import pytest

from dehall.language import read_text
from tests.support.language import cases, summary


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
