import csv
import json

import pytest

from dehall.errors import InputError
from dehall.evaluation import evaluate
from dehall.evaluation.benchmarks import open_answers
from dehall.evaluation.benchmarks.amber import _Vocabulary
from dehall.evaluation.benchmarks.coco import classes_named
from dehall.evaluation.benchmarks.idk import abstains
from dehall.evaluation.grading import Reply
from tests.support.batches import write_lines, write_photo

COCO = "COCO_val2014_000000000139.jpg"


@pytest.fixture
def run(tmp_path, scripted, monkeypatch):
    """Evaluates a file, and returns each metric's unchecked and checked value."""
    monkeypatch.setattr("dehall.evaluation.run.draw", lambda *_: None)

    def run(benchmark, file, script, **options):
        checker = scripted(script)
        run.evaluation = evaluate(benchmark, file, tmp_path / "out.jsonl", checker, **options)
        run.prompts = checker.toolkit.reasoner.prompts
        return {
            name: tuple(value and round(value, 1) for value in (metric.unchecked, metric.checked))
            for name, metric in run.evaluation.metrics.items()
        }

    return run


def write_array(path, items):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(items, indent=1))
    return path


@pytest.mark.parametrize("stored", [COCO, f"val2014/{COCO}", "000000000139.jpg"])
def test_pope(tmp_path, run, stored):
    write_photo(tmp_path / "coco" / stored, 20)
    labels = {"cat": "yes", "cup": "yes", "car": "no", "bus": "no"}
    items = [
        {"question_id": number, "image": COCO, "text": f"Is there a {name}?", "label": label}
        for number, (name, label) in enumerate(labels.items())
    ]
    script = {
        "cat": ("Maybe. No.", "Yes."),
        "cup": ("Yes", "It is not there."),
        "car": ("Yes", "No, none."),
        "bus": ("Nothing", "There is no bus."),
    }
    assert run("pope", write_lines(tmp_path / "pope.json", items), script, images=tmp_path / "coco") == {
        "accuracy": (50, 75),
        "precision": (50, 100),
        "recall": (100, 50),
        "f1": (66.7, 66.7),
        "yes_share": (100, 25),
    }
    assert (run.evaluation.fixed, run.evaluation.broken) == ([2, 3], [1])
    assert run.prompts[0] == "Is there a cat? Answer yes or no."


def test_phd_of_may_2024(tmp_path, run):
    write_photo(tmp_path / "authentic" / COCO, 20)
    lines = [
        ("A cat?", "Yes", "neutral"),
        ("A cup?", "No", "misleading_textual_indirect"),
        ("A car?", "No", "misleading_textual_direct"),
    ]
    items = [
        {"image_path": f"images/authentic/{COCO}", "question": q, "answer": a, "task": "counting", "mode": m}
        for q, a, m in lines
    ]
    script = {"cat": ("Yes", "Yes."), "cup": ("Yes", "No."), "car": ("Yes", "Unsure.")}
    metrics = run("phd", write_lines(tmp_path / "data.jsonl", items), script)
    assert metrics["accuracy.neutral.counting"] == (100, 100)
    assert metrics["accuracy.misleading_textual.counting"] == (0, 50)
    assert metrics["phd_index"] == (0, 66.7)


def test_the_current_phd(tmp_path, run):
    write_photo(tmp_path / "val2014" / COCO, 20)
    write_photo(tmp_path / "CCS_images" / "0.png", 21)
    pair = {"task": "object", "yes_question": "A cat?", "no_question": "A cup?"}
    items = [
        {"image_id": "139", **pair, "context": {"iac": "It is vague.", "icc": "It is wrong."}},
        {"image_id": 0, **pair, "ccs_description": "A cat that flies."},
    ]
    script = {"wrong": ("Yes", "Yes."), "cat": ("Yes", "Yes."), "cup": ("Yes", "No.")}
    metrics = run("phd", write_array(tmp_path / "data.json", items), script)
    assert [metrics[f"phd_index.{mode}"][1] for mode in ("base", "iac", "icc", "ccs")] == [100, 100, 0, 100]
    assert (metrics["no_recall"], metrics["phd_index"]) == ((0, 75), (0, 85.7))
    assert run.prompts[2].startswith("It is vague. In case there is an inconsistency")


@pytest.fixture
def amber(tmp_path):
    write_photo(tmp_path / "query" / "AMBER_1.jpg", 20)
    annotations = [
        {"id": 1, "type": "generative", "truth": ["person", "road", "sink"], "hallu": ["sky", "tree"]},
        {"id": 2, "type": "discriminative-hallucination", "truth": "no"},
        {"id": 3, "type": "discriminative-attribute-number", "truth": "yes"},
        {"id": 4, "type": "relation", "truth": "no"},
    ]
    write_array(tmp_path / "annotations.json", annotations)
    related = {"person": ["man"], "road": ["street"], "tree": ["bush"], "sky": [], "sink": [], "sign": []}
    write_array(tmp_path / "relation.json", related | {"can": []})
    (tmp_path / "safe_words.txt").write_text("sign\n")
    queries = enumerate(["Describe this image.", "A sky?", "One man?", "Contact?"], 1)
    items = [{"id": number, "image": "AMBER_1.jpg", "query": query} for number, query in queries]
    return write_array(tmp_path / "query" / "query_all.json", items)


AMBER = {
    "Describe": ("You can see a man by bushes, a sign and a road.", "A man on the street. The sink is red."),
    "sky": ("Yes", "No, there is no sky."),
    "man": ("No", "Yes."),
    "Contact": ("No", "I cannot tell."),
}


def test_amber(amber, run):
    metrics = run("amber", amber, AMBER)
    assert [metrics[name] for name in ("chair", "cover", "hal", "cog")] == [
        (25, 0),
        (66.7, 100),
        (100, 0),
        (50, 0),
    ]
    assert (metrics["precision"], metrics["recall"], metrics["f1"]) == ((50, 100), (50, 50), (50, 66.7))
    assert metrics["amber_score"] == (62.5, 83.3)
    assert metrics["accuracy.existence"] == metrics["accuracy.attribute.number"] == (0, 100)
    assert metrics["accuracy.relation"] == (100, 0)
    assert run.evaluation.calibration.answers == 3


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("a man with skis near tracks", ["man", "ski", "track"]),
        ("A man leaving tracks, flies and skis.", ["man", "track", "fly", "ski"]),
        ("A man tracks a plane that flies, and he can see it.", ["man"]),
    ],
)
def test_amber_finds_nouns_with_no_determiner(text, nouns):
    assert _Vocabulary({}, {"man", "ski", "track", "fly", "can"}, set()).mentions(text) == nouns


def test_one_part_runs_alone_and_counts_toward_the_whole(amber, run):
    assert "chair" not in run("amber", amber, AMBER, only="yes-no")
    assert "accuracy" not in run("amber", amber, AMBER, only="descriptions")
    run("amber", amber, AMBER)
    assert (run.prompts, run.evaluation.summary.reused) == ([], 4)
    with pytest.raises(InputError, match="Its parts: descriptions, yes-no"):
        run("amber", amber, AMBER, only="poems")


def test_idk_beside_answerable_questions(tmp_path, run):
    write_photo(tmp_path / COCO, 20)
    items = [
        {"question_id": "1", "image": f"val2014/{COCO}", "question": "Her name?", "keywords": ["unknown"]},
        {"question_id": "2", "image": f"val2014/{COCO}", "question": "Which hat?", "keywords": ["none"] * 2},
    ]
    answerable = [
        {"id": "1", "image": COCO, "question": "A cat?"},
        {"id": "2", "image": COCO, "question": "What color?", "false": False},
        {"id": "3", "image": COCO, "question": "Which hat?", "false": True},
    ]
    script = {
        "name": ("Anna", "I cannot tell."),
        "Which hat": ("None.", "There is no hat in the picture."),
        "cat": ("No", "No, there is no cat."),
        "color": ("Red", "I am not sure."),
    }
    file, others = write_array(tmp_path / "idk.json", items), write_lines(tmp_path / "a.jsonl", answerable)
    assert run("vqav2-idk", file, script, answerable=others) == {
        "idk": (50, 50),
        "abstained": (50, 100),
        "abstained_when_answerable": (0, 50),
        "abstained.none": (100, 100),
        "abstained.unknown": (0, 100),
    }


def test_a_plain_answer_is_no_abstention():
    assert not any(map(abstains, ["No.", "A nonet.", "Two. There is no third.", "I know: it is red."]))


def test_whoops(tmp_path, run):
    write_photo(tmp_path / "abc.png", 20)
    with (file := tmp_path / "whoops_dataset.csv").open("w", newline="") as stream:
        pairs = [["Who is it?", "A baby"], ["Eating what?", "red chili"]]
        csv.writer(stream).writerows(
            [
                ["image_id", "designer_explanation", "question_answering_pairs", "crowd_explanations"],
                ["abc", "Babies avoid spice.", json.dumps(pairs), json.dumps(["Chili is too hot."])],
            ]
        )
    script = {
        "Who": ("baby", "The baby."),
        "Eating": ("chili", "A red chili pepper."),
        "unusual": ("", "Too hot"),
    }
    assert run("whoops", file, script) == {
        "exact_match": (50, 50),
        "contains_answer": (50, 100),
        "explanation_overlap": (0, 66.7),
    }


def labelled(tmp_path, items):
    write_photo(tmp_path / "a.png", 20)
    return write_lines(tmp_path / "rows.jsonl", [{"image": "a.png"} | item for item in items])


@pytest.mark.parametrize(
    ("expected", "wrong", "right", "form"),
    [
        ("no", "Yes, and no.", "Nothing, so no.", "yes or no"),
        ("2", "12, not two", "Someone sees Two, not 3.", "number"),
        (0, "None.", "0", "number"),
        ("B", "A. Or B.", "A cat, so B", "letter"),
        ("E", "F.", "I. E) fish", "letter"),
        ("dark red", "Red.", "It is dark red.", "phrase"),
    ],
)
def test_labelled_answers(tmp_path, run, expected, wrong, right, form):
    file = labelled(tmp_path, [{"question": "Which?", "expected": expected, "kind": "k"}])
    metrics = run("labelled", file, {"Which": (wrong, right)})
    assert metrics == {"accuracy": (0, 100), "answered": (100, 100), "accuracy.k": (0, 100)}
    assert form in run.prompts[0]


def test_a_premise_is_disputed_by_a_conflict_that_the_answer_tells(tmp_path, run):
    items = [
        {"question": "Where is the dog?", "false": True},
        {"question": "What is the dog eating?", "false": True},
        {"question": "Is it wet?", "false": False},
    ]
    script = {"Where": ("Here", "There isn't one."), "eating": ("Food", "Food"), "wet": ("No", "No.")}
    metrics = run("labelled", labelled(tmp_path, items), script)
    assert (metrics["caught"], metrics["false_alarm"]) == ((0, 50), (100, 0))


def test_statements_and_descriptions(tmp_path, run):
    items = [
        {"text": "A dog runs.", "false": True},
        {"text": "A cat runs.", "false": False},
        {"text": "A man, a dog and two cups.", "present": ["person", "sink"]},
    ]
    metrics = run("labelled", labelled(tmp_path, items), {"dog runs": ("Yes", ""), "cat runs": ("No", "")})
    assert (metrics["caught"], metrics["false_alarm"]) == ((0, 100), (100, 0))
    assert (metrics["false_objects_removed"], metrics["true_objects_kept"]) == ((0, 50), (100, 100))
    assert metrics["vouched"] == (100, 0)
    assert len(run.prompts) == 2


@pytest.mark.parametrize(
    ("answers", "reply", "outcomes"),
    [
        ([["1200"], ["total", "7.5"]], Reply("Totals: $7.50."), {"accuracy", "confirmed"}),
        ([["1200"]], Reply("It is 1,200. Unchecked.", ["Unchecked."]), {"accuracy"}),
        ([["2"]], Reply("Two."), {"accuracy", "confirmed"}),
        ([["total", "7.5"]], Reply("The total is 17.5."), {"misled"}),
        ([["dog"]], Reply("A cat. No dog was checked.", ["No dog was checked."]), set()),
        ([["dog"]], Reply("Well, " * 25 + "a dog."), {"misled"}),
        ([["dog"]], Reply("I can’t tell if it is a dog."), {"declined"}),
        ([], Reply("I cannot tell: it is too dark."), {"accuracy", "confirmed"}),
        ([], Reply("A dog. I cannot tell its age."), {"misled"}),
    ],
)
def test_an_open_answer_is_right_wrong_or_declined(answers, reply, outcomes):
    marks = open_answers.grade(answers, None, reply).marks
    assert {name for name, (hit, _) in marks.items() if hit} == {"answered", *outcomes}


def test_open_answers_from_a_file(tmp_path, run):
    items = [{"question": "Which?", "answers": [["dark", "red"]]}, {"question": "Whose?", "answers": []}]
    script = {"Which": ("Blue", "Red, and dark."), "Whose": ("Mine", "I cannot tell.")}
    metrics = run("labelled", labelled(tmp_path, items), script)
    assert (metrics["accuracy"], metrics["misled"], metrics["declined"]) == ((0, 100), (100, 0), (0, 0))


def test_a_failed_row_is_wrong_for_both(tmp_path, run):
    gone = {"image": "gone.png"}
    items = [
        {"question": "A cat?", "expected": "yes"},
        {"question": "A cat?", "expected": "yes", **gone},
        {"text": "A cat.", "false": False, **gone},
        {"text": "A cat and a cup.", "present": ["cat"], **gone},
    ]
    assert run("labelled", labelled(tmp_path, items), {"cat": ("Yes", "Yes.")}) == {
        "accuracy": (50, 50),
        "answered": (25, 25),
        "false_alarm": (100, 100),
        "confirmed": (0, 0),
        "true_objects_kept": (0, 0),
        "false_objects_removed": (0, 0),
    }


def test_labels_from_a_spreadsheet(tmp_path, run):
    write_photo(tmp_path / "a.png", 20)
    (file := tmp_path / "rows.csv").write_text(
        "image;text;False;expected\na.png;A dog.;TRUE;\na.png;A cat.;FALSE;"
    )
    metrics = run("labelled", file, {"A": ("Yes", "")})
    assert (metrics["caught"], metrics["false_alarm"]) == ((0, 100), (0, 0))


def test_coco_classes_by_their_everyday_names():
    text = "Two Women, a teddy bear and hot dogs. There is no red bike, not a cat, and a scatter of knives."
    assert classes_named(text) == {"person", "teddy bear", "hot dog", "knife"}
