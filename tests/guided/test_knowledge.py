"""From a picture and a question to an answer with its source."""

import pytest

from dehall import language
from dehall.state import Source
from dehall.testing import FakeExtractor, FakeJudge, FakeReader, FakeSearch
from dehall.tools import Line, SearchError
from tests.support.scenes import LEFT, PHOTO, ScriptedVlm, guided

CAT = Source(title="Cat", text="It has whiskers. It hunts mice.", url="https://example.org/cat")
EATS = "What does this animal eat?"


class Naming(ScriptedVlm):
    """Gives one name to whatever it is shown, and one reply to any other question."""

    def __init__(self, name, reply, **options):
        super().__init__(reply, **options)
        self.name = name

    def write(self, photo, question, usage, **options):
        return self.name if "is this? Give" in question else self.reply


class Sure(FakeJudge):
    def judge(self, claims, usage):
        return [each.model_copy(update={"confidence": 0.99}) for each in super().judge(claims, usage)]


def ask(question=EATS, reply="Grass.", *, sources=(CAT,), name="Cat.", verdict="unknown", **options):
    scores, found = options.pop("scores", {"a cat": 0.99}), options.pop("found", "mice")
    tools = {"search": FakeSearch(sources), "judge": Sure(verdict), "extractor": FakeExtractor(found)}
    return guided({"cat": [LEFT]}, scores, Naming(name, reply), **tools | options).ask(PHOTO, question)


@pytest.mark.parametrize(
    ("reply", "verdict", "verdicts"),
    [
        ("Grass.", "contradicted", ["contradicted", "supported"]),
        ("Grass.", "unknown", ["unknown", "supported"]),
        ("That is not shown in the image.", "supported", ["supported"]),
        ("Mice.", "supported", ["supported"]),
    ],
)
def test_the_sources_answer_whether_the_model_was_wrong_silent_or_right(reply, verdict, verdicts):
    report = ask(reply=reply, verdict=verdict)
    assert report.answer.startswith("Mice. “Cat” (https://example.org/cat) says: “")
    assert report.answer.endswith("It hunts mice.” I take this to be a cat.")
    assert [each.verdict for each in report.claims] == verdicts
    assert report.unchecked == []
    assert 0.5 < report.confidence < 1


def test_the_question_and_the_models_claim_are_both_searched_for():
    ask(search=(search := FakeSearch([CAT])))
    assert sorted(search.queries) == ["A cat eats grass.", "animal eat", "cat eat"]


@pytest.mark.parametrize("verdict", ["supported", "contradicted"])
def test_a_passage_about_something_else_settles_nothing(verdict):
    report = ask(sources=[Source(title="Chicago", text="It has mice and grass.")], verdict=verdict)
    assert [(each.verdict, each.status) for each in report.claims] == [("unknown", "nothing_found")]
    assert report.answer.startswith("Grass. The outside knowledge behind this is unchecked")
    assert report.confidence is None


@pytest.mark.parametrize("verdict", ["supported", "contradicted"])
def test_a_passage_that_does_not_bear_on_the_question_settles_nothing(verdict):
    report = ask(found="fish", verdict=verdict)
    assert [each.verdict for each in report.claims] == ["unknown"]
    assert "do not settle this" in report.answer


BEARS = [
    Source(title=f"{kind} bear", text=f"It eats {food}.")
    for kind, food in [("Sun", "mice"), ("Polar", "fat mice")]
]


def test_the_picture_decides_among_look_alikes():
    report = ask(
        name="Bear.", sources=BEARS, scores={"a bear": 0.99, "a polar bear": 0.95, "a sun bear": 0.1}
    )
    assert {(each.subject, each.evidence[0].title) for each in report.claims} == {
        ("polar bear", "Polar bear")
    }


@pytest.mark.parametrize("chance", [0.1, 0.95])
def test_look_alikes_that_the_picture_cannot_tell_apart_are_not_used(chance):
    report = ask(
        name="Bear.", sources=BEARS, scores={"a bear": 0.99, "a polar bear": chance, "a sun bear": chance}
    )
    assert report.unchecked == [
        "The outside knowledge behind this is unchecked, because the search found nothing about a bear."
    ]


def test_a_question_that_names_its_own_subject_is_not_about_the_picture():
    sources = [CAT, Source(title="Edison", text="Edison invented the phonograph.")]
    report = ask("Who invented the phonograph?", sources=sources, found="Edison")
    assert report.answer == "Edison. “Edison” says: “Edison invented the phonograph.”"


def test_a_title_names_the_subject_if_the_model_could_not_and_the_picture_agrees():
    sources = [Source(title="Kestrel", text="It eats mice.")]
    report = ask(name="Thing.", sources=sources, scores={"a kestrel": 0.99, "Kestrel": 0.99})
    assert report.claims[-1].subject.lower() == "kestrel"


def test_a_denial_that_the_judge_is_unsure_of_is_not_given_as_checked():
    assert ask("Can this animal eat mice?", judge=FakeJudge("contradicted")).unchecked


def test_no_claim_rests_on_an_unsure_name():
    report = ask(name="Lynx.", scores={"a lynx": 0.4}, verdict="supported")
    assert [each.verdict for each in report.claims] == ["unknown"]
    assert "it is not certain that this is a lynx" in report.answer


def test_a_name_that_is_printed_on_the_thing_wins():
    reader = FakeReader([Line("ZORVEX", 0.99, (20, 20, 300, 90))])
    sources = [Source(title="Zorvex", text="It is for gout.")]
    report = ask("What does this treat?", name="Medicine box.", sources=sources, found="gout", reader=reader)
    assert report.answer == "Gout. “Zorvex” says: “It is for gout.” I take this to be Zorvex."


@pytest.mark.parametrize(("verdict", "opening"), [("supported", "Yes. “Cat”"), ("contradicted", "No. “Cat”")])
def test_a_yes_or_no_comes_from_the_judge(verdict, opening):
    report = ask("Can I give this animal chocolate?", verdict=verdict)
    assert report.answer.startswith(opening)
    assert (report.claims[0].text, report.conflicts) == ("I can give a cat chocolate.", [])


@pytest.mark.parametrize(
    ("question", "found", "opening"),
    [
        ("How many legs does this animal usually have?", "four", "Four."),
        ("What does this animal eat?\nA. grass\nB. mice", "mice", "B. Mice."),
        ("Does this animal eat grass or mice?", "mice", "Mice."),
    ],
)
def test_a_sourced_answer_has_the_form_that_was_asked_for(question, found, opening):
    sources = [Source(title="Cat", text="It has four legs, and eats mice.")]
    assert ask(question, sources=sources, found=found).answer.startswith(opening)


@pytest.mark.parametrize("verdict", ["supported", "contradicted"])
def test_a_refused_question_gets_no_second_yes_or_no(verdict):
    answer = ask("Can this dog eat grapes?", verdict=verdict).answer
    assert answer.startswith("No, there is no dog")
    assert "Yes." not in answer
    assert "No." not in answer


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("What does the dog usually eat in the wild?", ["dog"]),
        ("Why is this breed of cat so often allergic to the dog?", ["dog"]),
        ("How long can this cat survive without the laptop?", []),
    ],
)
def test_a_question_about_the_world_can_have_a_false_premise(question, said):
    report = ask(question, scores={"a cat": 0.99, "a wild": 0.99})
    assert [each.said for each in report.conflicts] == said


def test_with_search_off_the_answer_says_so_and_how_to_turn_it_on():
    report = ask(search="off")
    assert [(each.text, each.status) for each in report.claims] == [("A cat eats grass.", "not_searched")]
    assert report.answer == (
        "Grass. This rests on the model's own knowledge, as search is off (--search wikipedia turns it on)."
    )


def test_a_silent_model_is_not_said_to_know():
    answer = ask(reply="That is not shown.", search="off").answer
    assert answer.startswith("I cannot tell")
    assert "Nothing was looked up, as search is off" in answer


def test_a_date_comes_from_a_source_or_not_at_all():
    assert ask("When was this animal domesticated?", "In 1850.", found="-").answer.startswith("I cannot tell")


class Broken(FakeExtractor):
    def search(self, query):
        raise SearchError("it is down")

    def rank(self, question, sources):
        raise RuntimeError


@pytest.mark.parametrize(("part", "status"), [("search", "search_failed"), ("extractor", "judge_failed")])
def test_a_tool_that_fails_costs_only_its_check(part, status):
    report = ask(**{part: Broken("")})
    assert report.answer.startswith("Grass. The outside knowledge behind this is unchecked")
    assert ([each.status for each in report.claims], report.usage.tool_failures) == ([status], 1)


@pytest.mark.parametrize(
    ("question", "searches"),
    [
        ("Which fuel does a vehicle like this burn?", True),
        ("where did this vegetable first come from", True),
        ("In which months is this fruit picked?", True),
        ("Is this creature poisonous to touch?", True),
        ("Where is the cat?", False),
        ("Can you tell me what this plant is, please?", False),
        ("What is the name of this dish?", False),
        ("What is the cat doing?", False),
        ("Is there a cat on the sofa?", False),
        ("How many cats are asleep?", False),
        ("Does this contain nuts?", False),
    ],
)
def test_only_questions_about_the_world_start_a_search(question, searches):
    assert bool(ask(question).usage.searches) == searches


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("where do they live", "Where do cats live?"),
        ("Where is the animal in the picture native to?", "Where is a cat native to?"),
        ("How often do these need feeding?", "How often do cats need feeding?"),
        ("How strong is its bite?", "How strong is a cat's bite?"),
        ("Is it safe to wash this?", "Is it safe to wash a cat?"),
        ("Is it true that they purr?", "Is it true that cats purr?"),
        ("Who owned the oldest one of these?", "Who owned the oldest cat?"),
        ("How far can this jump?", "How far can a cat jump?"),
        ("What do pandas eat?", "What do pandas eat?"),
    ],
)
def test_the_name_takes_the_place_of_the_words_that_point(question, asked):
    assert language.asked_of(question, "cat") == asked
