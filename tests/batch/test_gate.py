"""The table, the summary and the exit status."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dehall import Checker
from dehall.batch import read_results, run_batch
from dehall.cli import main
from dehall.errors import InputError, SetupError
from dehall.testing import FakeDetector, FakeMatcher, FakeReasoner
from tests.support.batches import echo_checker, read_table, write_batch, write_lines

CAPTIONS = {"supported": "cat", "unknown": "Hello.", "contradicted": "dog"}


def checker():
    detector, matcher = FakeDetector({"cat": [(10, 10, 400, 290)]}), FakeMatcher({"a cat": 0.99})
    return Checker(reasoner=FakeReasoner(["dog", "cat"]), detector=detector, matcher=matcher)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.csv"


def test_the_table_keeps_the_rows_own_columns(tmp_path, samples, out):
    photo = str(samples["cat"])
    rows = tmp_path / "rows.csv"
    rows.write_text(
        f"SKU;file_name;Caption;verdict\né1;{photo};dog;mine\né2;gone.png;cat;\n", encoding="cp1252"
    )
    run_batch(rows, out, checker())
    checked, failed = read_table(out)
    assert list(checked.items())[:6] == [
        ("id", "1"),
        ("SKU", "é1"),
        ("file_name", photo),
        ("Caption", "dog"),
        ("row_verdict", "mine"),
        ("verdict", "contradicted"),
    ]
    assert checked["contradicted"] == "dog (not in the picture; found a cat instead)"
    assert (failed["SKU"], failed["verdict"], "gone.png" in failed["error"]) == ("é2", "", True)
    assert [(each["image"], each["columns"]["SKU"]) for each in read_results(out)] == [
        (photo, "é1"),
        ("gone.png", "é2"),
    ]


@settings(max_examples=25)
@given(st.text(st.sampled_from('=+-@ \t\r\n",;1a\ud800\0'), min_size=1, max_size=6))
def test_no_cell_is_a_formula_and_the_table_knows_itself(tmp_path_factory, words):
    folder = tmp_path_factory.mktemp("table")
    rows = write_lines(folder / "rows.jsonl", [{"id": words, "image": "", "text": "A.", words: words}])
    run_batch(rows, folder / "out.csv", same := echo_checker())
    [row] = read_table(folder / "out.csv")
    for cell in [*row, *row.values()]:
        assert not cell.lstrip().startswith(tuple("=+-@")) or cell[1:].replace(",", "").isdecimal()
    assert row["id"].removeprefix("'") == words.replace("\ud800", r"\ud800")
    assert run_batch(rows, folder / "out.csv", same).edited is None


def test_a_stopped_run_leaves_a_table_and_resumes(tmp_path, out):
    rows = write_batch(tmp_path, "abc", photos=1)
    with pytest.raises(SetupError):
        run_batch(rows, out, echo_checker({"c": SetupError("Bad key.")}))
    assert [row["answer"] for row in read_table(out)] == ["20: a", "20: b"]
    summary = run_batch(rows, out, echo_checker())
    assert (summary.reused, summary.edited, len(read_table(out))) == (2, None, 3)


def test_notes_typed_into_the_table_are_kept(tmp_path, out):
    rows = write_batch(tmp_path, "ab")
    run_batch(rows, out, echo_checker())
    ours = out.read_bytes()
    out.write_bytes(edited := ours.replace(b"20: a", b"looks fine to me"))
    assert run_batch(rows, out, echo_checker()).edited.read_bytes() == edited
    assert out.read_bytes() == ours


def test_someone_elses_table_and_other_formats_are_refused(tmp_path, out):
    out.write_text("id,price\n1,2\n")
    for target, message in ((out, "left alone"), (tmp_path / "out.xlsx", "Name a .csv")):
        with pytest.raises(InputError, match=message):
            run_batch(write_batch(tmp_path, "a"), target, echo_checker())
    assert out.read_text() == "id,price\n1,2\n"


@pytest.mark.parametrize(
    ("verdict", "statuses"), [("supported", [0, 0, 0]), ("unknown", [0, 0, 3]), ("contradicted", [0, 3, 3])]
)
def test_fail_on_sets_the_status(tmp_path, samples, out, monkeypatch, capsys, verdict, statuses):
    monkeypatch.setattr("dehall.api.Checker", lambda **_: checker())
    photo = str(samples["cat"])
    items = [{"image": photo, "text": CAPTIONS[verdict]}, {"image": photo, "question": "Why is the dog wet?"}]
    batch = ["batch", str(write_lines(tmp_path / "rows.jsonl", items)), "--out", str(out)]
    gates = [], ["--fail-on", "contradicted"], ["--fail-on", "unknown"]
    for command in (["check", photo, CAPTIONS[verdict]], batch):
        assert [main([*command, *gate]) for gate in gates] == statuses
    told = capsys.readouterr().err
    assert f" 1 {verdict}" in told.rpartition("1 text:")[2]
    assert "1 question: 1 with a conflict." in told


def test_a_picture_with_no_caption_does_not_pass(tmp_path, samples, out, monkeypatch):
    monkeypatch.setattr("dehall.api.Checker", lambda **_: checker())
    for name in ("a.jpg", "b.jpg"):
        (tmp_path / name).write_bytes(samples["cat"].read_bytes())
    (tmp_path / "a.txt").write_text("cat")
    assert main(["batch", str(tmp_path), "--out", str(out), "--fail-on", "unknown"]) == 1
    assert [(row["image"], row["text"], row["verdict"]) for row in read_table(out)] == [
        ("a.jpg", "cat", "supported"),
        ("b.jpg", "", ""),
    ]
