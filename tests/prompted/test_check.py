"""`check` with a chat model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.errors import ModelError, SetupError
from dehall.language.sentences import sentences, splice
from dehall.reasoners.prompted.texts import CALLS_AT_ONCE
from dehall.state import Source
from dehall.testing import FakeSearch
from tests.support.chat_server import Fault


def stated(number, label, belief, **more):
    return {
        "number": number,
        "objects": [{"label": label, "quote": label, "belief": belief, **more}],
        "belief": belief,
    }


def test_only_the_faulty_sentence_is_rewritten(server, checker, photo):
    text = "A  motorcycle stands here.\r\n\r\nA Dog sits by it.  Nice {day} <b>too</b>!\n"
    server.script(
        "read", {"sentences": [stated(1, "motorcycle", 0.98), stated(2, "dog", 0.02), {"number": 3}]}
    )
    server.script("correct", {"sentences": [{"number": 2, "text": "Nothing sits by it."}]})
    report = checker().check(photo, text)
    assert report.verdict == "contradicted"
    assert report.corrected_text == text.replace("A Dog", "Nothing")
    assert [text[slice(*each.span)] for each in report.scene_graph.objects] == ["motorcycle", "Dog"]
    assert {each.role for each in report.scene_graph.objects} == {"stated"}
    assert [each["number"] for each in server.requests[1].data["sentences"]] == [2]


def test_a_true_text_costs_one_call(server, checker, photo):
    server.script("read", {"sentences": [stated(1, "motorcycle", 0.98)]})
    report = checker().check(photo, "A motorcycle.")
    assert (report.verdict, report.corrected_text, server.stages) == ("supported", "A motorcycle.", ["read"])


def test_a_repeated_word_is_located_in_its_own_sentence_and_a_misquote_gets_the_sentence(
    server, checker, photo
):
    listed = [
        stated(1, "motorcycle", 1),
        stated(2, "motorcycle", 1),
        stated(3, "motorcycle", 1, quote="bike"),
    ]
    server.script("read", {"sentences": listed})
    report = checker().check(photo, "A motorcycle. One motorcycle. It is here.")
    assert [each.span for each in report.scene_graph.objects] == [(2, 12), (18, 28), (30, 41)]


@pytest.mark.parametrize(
    "rewrites",
    [
        [{"number": 1, "text": "Meddled."}, {"number": 2, "text": ""}],
        [{"number": 2, "text": "A dog sits."}],
        [],
    ],
)
def test_a_rewrite_that_meddles_skips_or_changes_nothing_is_refused(server, checker, photo, rewrites):
    server.script("read", {"sentences": [stated(1, "motorcycle", 0.98), stated(2, "dog", 0.02)]})
    server.script("correct", {"sentences": rewrites})
    assert checker().check(photo, "A motorcycle. A dog sits.").corrected_text == "A motorcycle."
    assert server.stages == ["read", "correct", "correct"]


def test_a_skipped_sentence_is_never_passed_as_checked(server, checker, photo):
    server.script("read", *[{"sentences": [stated(1, "motorcycle", 0.98)]}] * 3)
    with pytest.raises(ModelError, match="each sentence"):
        checker().check(photo, "A motorcycle. A dog sits.")


def test_a_false_claim_is_corrected_from_its_source(server, checker, photo):
    claim = {"text": "Motorcycles burn coal.", "quote": "burn coal"}
    server.script("read", {"sentences": [{"number": 1, "claims": [claim]}]})
    ruling = {"claim": 1, "source": 1, "verdict": "contradicted", "confidence": 0.9}
    server.script("verify_claims", {"verdicts": [ruling]})
    server.script("correct", {"sentences": [{"number": 1, "text": "They burn petrol."}]})
    report = checker(search=FakeSearch([Source(text="Motorcycles burn petrol.")])).check(
        photo, "They burn coal."
    )
    assert (report.corrected_text, report.claims[0].span) == ("They burn petrol.", (5, 14))
    assert "Motorcycles burn petrol." in server.requests[-1].words


def test_a_long_text_is_read_in_short_calls(server, checker, photo):
    def denies_dogs(request):
        reply = server.default(request)
        for thing in (each for sentence in reply["sentences"] for each in sentence["objects"]):
            thing["belief"] = 0.02 if thing["label"] == "dog" else 0.98
        for sentence in reply["sentences"]:
            sentence["belief"] = sentence["objects"][0]["belief"]
        return reply

    server.script("read", *[denies_dogs] * 99)
    true = "The motorcycle stands in a garage among shelves and boxes of every size, and has done for years."
    report = checker().check(photo, "\n\n".join([f"{true} A dog barks."] * 100))
    assert report.corrected_text == "\n\n".join([true] * 100)
    assert len(report.scene_graph.objects) == 200
    assert report.usage.model_calls == len(server.requests) < 40
    assert server.most_at_once <= CALLS_AT_ONCE
    assert max(len(request.words) for request in server.requests) < 4_000


def test_a_bad_key_stops_a_long_text_early(server, checker, photo):
    server.script("read", *[Fault(401)] * 500)
    with pytest.raises(SetupError):
        checker().check(photo, "A motorcycle stands here. " * 6000)
    assert len(server.requests) < 100


texts = st.lists(
    st.text(max_size=5) | st.sampled_from([". ", "\n", "\r\n", "1. ", "。", "word " * 150, "x" * 600, "?” "])
).map("".join)


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. Lee holds 1.5 cups, e.g. these.", " ", 'He says "hi."', " ", "it rains"],
        ["A line that is\nwrapped.", "\n", "- An item", "\r\n", "2. Another", "\n"],
        ["猫がいる。", "", "犬もいる。"],
    ],
)
def test_sentences_as_people_write_them(parts):
    text = "".join(parts)
    assert [text[start:end] for start, end in sentences(text)] == parts[::2]


@given(texts)
def test_sentences_are_short_in_order_and_hold_all_the_words(text):
    parts = [text[start:end] for start, end in sentences(text)]
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(part and part == part.strip() and len(part) <= 500 for part in parts)


@given(texts, st.data())
def test_splicing_leaves_every_other_sentence_word_for_word(text, data):
    choices = {span: data.draw(st.sampled_from([None, "", "New."])) for span in sentences(text)}
    rest = splice(text, [(span, words) for span, words in choices.items() if words is not None])
    for (start, end), words in choices.items():
        expected = text[start:end] if words is None else words
        assert rest.lstrip().startswith(expected)
        rest = rest.lstrip().removeprefix(expected)
    assert not rest.strip()


@pytest.mark.parametrize(
    ("text", "gone", "left"),
    [
        ("One. Two. Three.", [0], "Two. Three."),
        ("One. Two. Three.\n", [1, 2], "One.\n"),
        ("One.\n\nTwo. Three.", [1], "One.\n\nThree."),
        ("1. One.\n2. Two.\n3. Three.", [1], "1. One.\n3. Three."),
    ],
)
def test_a_removed_sentence_leaves_no_hole(text, gone, left):
    assert splice(text, [(sentences(text)[index], "") for index in gone]) == left
