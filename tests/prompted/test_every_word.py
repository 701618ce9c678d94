"""Whatever a chat model leaves out of its facts is never passed as checked."""

import random

import pytest

from dehall.testing import FakeMatcher
from tests.prompted.test_second_look import sentence, view

RED = "seen attribute|motorcycle|red|.95"
OWN = "because only the model says so."


@pytest.mark.parametrize(
    ("question", "draft", "facts", "caveat"),
    [
        ("What colour are the motorcycles?", "They appear to be red.", [RED], ""),
        ("What is it?", "A red motorcycle from 1974.", [RED], f"Unchecked: “1974”, {OWN}"),
        ("What is it?", "A rusty, dented motorcycle.", [RED], f"Unchecked: “rusty, dented”, {OWN}"),
        ("What is the sum of the bars?", "The sum is 45.", [], f"Unchecked: “45”, {OWN}"),
        ("What is there?", "A dog.", ["seen object|dog|.01"], f"Unchecked: “dog”, {OWN}"),
        ("Is there a dog?", "Yes, there is a dog.", [], f"This is unchecked, {OWN}"),
        ("Is the motorcycle wet?", "Yes.", ["asked object|motorcycle|.99"], f"This is unchecked, {OWN}"),
        ("Is the motorcycle wet?", "No.", ["asked object|motorcycle|.99"], f"This is unchecked, {OWN}"),
        ("Is it red or blue?", "Blue.", [RED], f"This is unchecked, {OWN}"),
        ("Its colour?\nA. blue\nB. red", "B. Red.", [RED], ""),
        ("Its colour?\nA. blue\nB. red", "A.", [RED], f"This is unchecked, {OWN}"),
        ("How many dogs?", "Zero.", ["asked object|dog|.02", "seen count|dog|0|.98"], ""),
    ],
)
def test_an_answers_unlisted_words_are_marked(server, checker, photo, question, draft, facts, caveat):
    server.script("perceive", view(draft, *facts))
    report = checker().ask(photo, question)
    assert report.answer.startswith(f"{draft} {caveat}".strip())
    assert bool(report.unchecked) == bool(caveat) == (report.confidence is None)


def test_a_matcher_that_agrees_cannot_vouch_for_a_number(server, checker, photo):
    server.script("perceive", view("It is 45.", "seen other|It is 45.|.9"))
    report = checker(matcher=FakeMatcher(otherwise=0.99)).ask(photo, "Is it 45 or 54?")
    assert (report.answer, report.confidence) == (f"It is 45. Unchecked: “45”, {OWN}", None)


def test_the_confidence_is_no_higher_than_the_models_own(server, checker, photo):
    server.script("perceive", view("Red.", RED, sure=0.6))
    assert checker().ask(photo, "What colour is it?").confidence == 0.6


def checked(server, checker, photo, text, *sentences):
    server.script("read", {"sentences": [each | {"number": n} for n, each in enumerate(sentences, 1)]})
    return checker().check(photo, text)


MOTORCYCLE = sentence(0.98, "object|motorcycle|.98")


@pytest.mark.parametrize("belief", [None, 0.9])
def test_a_sentence_with_nothing_listed_is_unread(server, checker, photo, belief):
    report = checked(server, checker, photo, "A motorcycle. It rains.", MOTORCYCLE, sentence(belief))
    assert (report.verdict, [each.span for each in report.unread]) == ("unknown", [(14, 23)])
    assert "“It rains”" in report.unchecked[0]


def test_advice_is_left_alone_but_vouches_for_nothing(server, checker, photo):
    advice = sentence(None, "aside")
    assert (
        checked(server, checker, photo, "A motorcycle. Mind dogs.", MOTORCYCLE, advice).verdict == "supported"
    )
    assert checked(server, checker, photo, "Mind dogs.", advice).verdict == "unknown"


def test_what_the_photo_cannot_show_is_not_vouched_for(server, checker, photo):
    stolen = sentence(0.5, "object|motorcycle|.98")
    assert checked(server, checker, photo, "A stolen motorcycle.", stolen).verdict == "unknown"


def test_weather_is_judged_on_the_models_belief_and_mended_in_the_same_call(server, checker, photo):
    rain = sentence(0.02, "other|It is raining.|.02", "fix|")
    report = checked(server, checker, photo, "A motorcycle. It is raining.", MOTORCYCLE, rain)
    assert (report.verdict, report.corrected_text, server.stages) == (
        "contradicted",
        "A motorcycle.",
        ["read"],
    )


@pytest.mark.parametrize(
    ("instead", "fix", "corrected"),
    [
        ("red", "A red motorcycle.", "A red motorcycle."),
        ("green", "A green motorcycle.", "A motorcycle."),
        ("red", "A red, burning motorcycle.", "A motorcycle."),
    ],
)
def test_a_mending_stands_only_if_the_tools_bear_it_out(server, checker, photo, instead, fix, corrected):
    blue = sentence(0.02, f"attribute|motorcycle|blue|.02|{instead}", f"fix|{fix}")
    server.script("correct", {"sentences": [{"number": 1, "text": "A motorcycle."}]})
    assert checked(server, checker, photo, "A blue motorcycle.", blue).corrected_text == corrected
    assert server.stages == (["read"] if fix == corrected else ["read", "correct"])
    assert all(request.images for request in server.requests)


@pytest.mark.parametrize("seed", range(12))
def test_a_spliced_word_that_the_model_passes_over_is_never_supported(server, checker, photo, seed):
    rng, words = random.Random(seed), ["A", "motorcycle", "is", "here."]
    spliced = rng.choice(["burning", "zorblax", "twenty-two", "47", "三只狗", "mojada", "собака"])
    words.insert(rng.randrange(4), spliced)
    text = " ".join(words)
    report = checked(server, checker, photo, text, sentence(None, "object|motorcycle|.98"))
    assert (report.verdict, [text[slice(*each.span)] for each in report.unread]) == ("unknown", [spliced])
