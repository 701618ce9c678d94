import pytest
from PIL import Image

from dehall.batch import run_batch
from dehall.cli import main
from dehall.errors import InputError
from dehall.evaluation import Evaluation, evaluate
from tests.support.batches import write_lines, write_photo

SCRIPT = {"cat": ("No", "Yes.")}


@pytest.fixture
def rows(tmp_path):
    for number in range(3):
        write_photo(tmp_path / f"{number}.png", 20 + number)
    items = [{"image": f"{n % 3}.png", "question": "A cat?", "expected": "yes"} for n in range(6)]
    return write_lines(tmp_path / "$rows^{$.jsonl", items)


def test_it_prints_both_models_and_writes_scores_and_a_plot(tmp_path, rows, scripted, monkeypatch, capsys):
    monkeypatch.setattr("dehall.api.Checker", lambda **options: scripted(SCRIPT, **options))
    out = str(tmp_path / "out.jsonl")
    assert (
        main(["eval", "labelled", str(rows), "--out", out, "--without", "commonsense", "--limit", "2"]) == 0
    )
    printed = " ".join(capsys.readouterr().out.split())
    assert "4 rows, 2 photos" in printed
    assert "accuracy 0.0 100.0 +100.0 +100.0 to +100.0" in printed
    assert "Answers fixed: 4. Answers broken: 0. Expected calibration error: 0.250" in printed
    saved = Evaluation.model_validate_json((tmp_path / "out.scores.json").read_text())
    assert (saved.fixed, saved.summary.settings["without"]) == ([1, 2, 4, 5], "commonsense")
    with Image.open(tmp_path / "out.scores.png") as plot:
        assert plot.width > 1000


def test_a_limit_resumes_in_both_directions_and_new_labels_need_no_model(tmp_path, rows, scripted):
    def run(limit):
        return evaluate("labelled", rows, tmp_path / "out.jsonl", scripted(SCRIPT), limit=limit)

    assert [run(limit).summary.reused for limit in (2, 1, None)] == [0, 2, 4]
    rows.write_text(rows.read_text().replace("yes", "no"))
    relabelled = run(None)
    assert (relabelled.summary.reused, len(relabelled.broken)) == (6, 6)


def test_a_plain_batch_is_not_resumed_as_an_evaluation(tmp_path, rows, scripted):
    run_batch(rows, tmp_path / "out.jsonl", scripted(SCRIPT))
    with pytest.raises(InputError, match="other settings"):
        evaluate("labelled", rows, tmp_path / "out.jsonl", scripted(SCRIPT))


@pytest.mark.parametrize(
    ("benchmark", "options", "message"),
    [
        ("popes", {}, "Choose from labelled, pope"),
        ("pope", {}, "line 1: bad 'question_id': Field required"),
        ("amber", {}, "annotations.json must be in the folder"),
        ("labelled", {"images": "elsewhere"}, "No image was found.*--images"),
        ("labelled", {"answerable": "rows.jsonl"}, "vqav2-idk alone"),
    ],
)
def test_a_wrong_file_or_option_is_named_before_any_work(
    tmp_path, rows, scripted, benchmark, options, message
):
    with pytest.raises(InputError, match=message):
        evaluate(benchmark, rows, tmp_path / "out.jsonl", scripted(SCRIPT), **options)
    assert not (tmp_path / "out.jsonl").exists()


def test_a_row_without_a_label_is_named(tmp_path, rows, scripted):
    rows.write_text(rows.read_text().replace("expected", "answer"))
    with pytest.raises(InputError, match="line 1: a question needs 'expected', 'answers' or 'false'"):
        evaluate("labelled", rows, tmp_path / "out.jsonl", scripted(SCRIPT))
