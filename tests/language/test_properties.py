from hypothesis import given, settings
from hypothesis import strategies as st

from dehall import language
from dehall.state import Exchange, SceneGraph
from tests.support.language import cases, corrected

SAMPLES = [row[0] for name in ("questions", "texts", "corrections") for row in cases(name)]
WORDS = sorted({word for sample in SAMPLES for word in sample.split()} | set(",.;:()\"'-\n?İß²"))
FOUND = {
    "object": "skis",
    "attribute": "standing",
    "count": "1",
    "relation": "below",
    "clause": None,
    "writing": None,
}


@st.composite
def garbled(draw):
    """A real sentence with a few words swapped for others."""
    words = draw(st.sampled_from(SAMPLES)).split()
    at = draw(st.integers(0, len(words)))
    words[at : at + draw(st.integers(0, 2))] = draw(st.lists(st.sampled_from(WORDS), max_size=3))
    return " ".join(words)


MARKUP = '** * ` ``` | |---| \n \n\n \r\n # > - 1. [ ](x) ![ ~~ \\ : { } " <b> \0'.split(" ")
marked_up = st.lists(st.sampled_from(MARKUP) | st.sampled_from(["a red dog", "Cats", "2", " ", ". "])).map(
    "".join
)
anything = garbled() | marked_up | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text()
often = settings(max_examples=300)


@often
@given(anything)
def test_any_text_gives_a_sound_scene_with_spans_inside_it(text):
    for reading in (language.read_question(text), language.read_text(text)):
        SceneGraph.model_validate(reading.scene.model_dump())
        assert all(
            0 <= each.span[0] < each.span[1] <= len(text) for each in reading.scene.elements + reading.claims
        )
        assert reading.target in [None, *(thing.id for thing in reading.scene.objects)]
        assert not reading.complete or any(each.role == "asked" for each in reading.scene.elements)


@often
@given(anything)
def test_without_a_contradiction_nothing_changes(text):
    stated = language.read_text(text)
    assert language.correct_text(text, stated.scene, stated.claims) == text
    assert language.revise_question(text, language.read_question(text).scene) == text


@often
@given(garbled() | marked_up, st.randoms(use_true_random=False))
def test_any_contradictions_leave_words(text, random):
    asked, stated = language.read_question(text), language.read_text(text)
    for element in asked.scene.elements + stated.scene.elements:
        if random.random() < 0.5:
            element.verdict, element.found = "contradicted", random.choice([None, FOUND[element.kind]])
    for result in (language.revise_question(text, asked.scene), language.correct_text(text, stated.scene)):
        assert result == text or any(character.isalpha() for character in result)


@given(anything, anything, anything)
def test_conversation_helpers_take_any_text(question, earlier, answer):
    resolved = language.resolve_references(question, [Exchange(question=earlier, answer=answer)])
    assert bool(resolved) == bool(question)
    assert language.claim_of(question, "cat", answer).question == question
    assert bool(language.statement_of(question, answer)) == bool(answer.split())


TRUE = ["A woman  reads a book.", "Two red cars (both old) wait.", "What a view!", "The café’s sign is blue."]
FALSE = [
    "A llama grazes.",
    "A boy feeds a llama near a fence.",
    "There is a goat, a llama and a pig.",
    "A girl with a llama waves, and a crow flies by.",
    "Behind the llama stands a tractor.",
]


@given(
    st.lists(st.sampled_from(TRUE), max_size=3),
    st.sampled_from(FALSE),
    st.lists(st.sampled_from(TRUE), max_size=3),
)
def test_only_the_false_thing_goes(before, false, after):
    text = " ".join([*before, false, *after])
    result = corrected(text, "llama")
    assert result.startswith(" ".join(before))
    assert result.endswith(" ".join(after))
    left = {thing.label for thing in language.read_text(result).scene.objects if not thing.negated}
    assert left == {thing.label for thing in language.read_text(text).scene.objects} - {"llama"}
