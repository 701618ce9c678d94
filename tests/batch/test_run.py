import threading
import weakref

import pytest

from dehall import CheckReport, Report
from dehall.batch import read_results, run_batch, worker
from dehall.cli import main
from dehall.errors import InputError, ModelError, SetupError
from dehall.toolkit import Toolkit
from tests.support.batches import answers, echo_checker, write_batch, write_lines, write_photo

HOSTED = {"model": "openai:any", "concurrency": 4}


def test_rows_of_a_photo_run_together_and_end_in_input_order(tmp_path, monkeypatch):
    decoded, progress, load = [], [], worker.load_photo
    monkeypatch.setattr(worker, "load_photo", lambda image, **how: decoded.append(1) or load(image, **how))
    checker, out = echo_checker(), tmp_path / "new" / "out.jsonl"
    rows = write_batch(tmp_path, "abcd")
    summary = run_batch(rows, out, checker, on_progress=lambda *step: progress.append(step))
    assert checker.toolkit.reasoner.asked == ["a", "c", "b", "d"]
    assert len(decoded) == 2
    assert answers(out) == ["20: a", "21: b", "20: c", "21: d"]
    assert progress == [(done, 4) for done in range(5)]
    assert (summary.rows, summary.reused, summary.ok) == (4, 0, True)
    assert list(out.parent.iterdir()) == [out]


def test_a_result_is_the_report_with_its_id(tmp_path):
    write_photo(tmp_path / "a.png", 20)
    items = [
        {"id": 7, "image": "a.png", "question": "A dog?"},
        {"id": "7", "image": "a.png", "text": "A dog."},
    ]
    checker = echo_checker()
    run_batch(write_lines(tmp_path / "rows.jsonl", items), tmp_path / "out.jsonl", checker)
    asked, checked = read_results(tmp_path / "out.jsonl")
    assert (asked["id"], checked["id"]) == (7, "7")
    assert Report.model_validate(asked) == checker.ask(tmp_path / "a.png", "A dog?")
    assert CheckReport.model_validate(checked) == checker.check(tmp_path / "a.png", "A dog.")


@pytest.mark.parametrize("options", [{}, HOSTED])
def test_a_fault_costs_only_its_row(tmp_path, options):
    rows = write_batch(tmp_path, [*"abcd", "model", "bug", " ", "x" * 5000, "fine"], photos=9)
    (tmp_path / "0.png").unlink()
    (tmp_path / "1.png").write_bytes(b"")
    (tmp_path / "2.png").write_text("<html>Not found</html>")
    (tmp_path / "3.png").write_bytes((tmp_path / "3.png").read_bytes()[:50])
    checker = echo_checker({"model": ModelError("No reply."), "bug": KeyError("x")}, **options)
    summary = run_batch(rows, tmp_path / "out.jsonl", checker)
    assert sorted(summary.errors) == list("01234567")
    assert "0.png" in summary.errors["0"]
    assert "line 7" in summary.errors["6"]
    assert answers(tmp_path / "out.jsonl")[4:6] == ["No reply.", "KeyError: 'x'"]
    assert answers(tmp_path / "out.jsonl")[-1] == "28: fine"


@pytest.mark.parametrize("options", [{}, HOSTED])
def test_a_setup_error_stops_the_run_and_keeps_what_finished(tmp_path, options):
    rows, out = write_batch(tmp_path, ["a", *["key"] * 40], photos=1), tmp_path / "out.jsonl"
    checker = echo_checker({"key": SetupError("Bad key.")}, **options)
    with pytest.raises(SetupError, match="Bad key"):
        run_batch(rows, out, checker)
    assert answers(out) == ["20: a"]
    assert len(checker.toolkit.reasoner.asked) < 10


def test_duplicate_ids_are_refused_before_any_work(tmp_path):
    rows = write_lines(tmp_path / "rows.jsonl", [{"id": 1, "image": "a.png", "question": "a"}] * 2)
    with pytest.raises(InputError, match="duplicate id 1"):
        run_batch(rows, tmp_path / "out.jsonl", echo_checker())
    assert list(tmp_path.iterdir()) == [rows]


@pytest.mark.parametrize("photos", [1, 12])
def test_a_hosted_model_gets_as_many_rows_at_once_as_allowed(tmp_path, photos):
    together, threads = threading.Barrier(4, timeout=20), set()
    checker = echo_checker({"a": lambda: (threads.add(threading.get_ident()), together.wait())}, **HOSTED)
    assert run_batch(write_batch(tmp_path, "a" * 12, photos), tmp_path / "out.jsonl", checker).ok
    assert len(threads) == 4
    assert answers(tmp_path / "out.jsonl") == [f"{20 + n % photos}: a" for n in range(12)]


def test_photos_are_prepared_in_groups_and_then_let_go(tmp_path, monkeypatch, no_collector):
    groups, seen = [], []

    def prepare(_, photos):
        seen.extend(map(weakref.ref, photos))
        groups.append((len(photos), sum(photo() is not None for photo in seen)))

    monkeypatch.setattr(Toolkit, "prepare", prepare)
    run_batch(write_batch(tmp_path, "a" * 59, photos=59), tmp_path / "out.jsonl", echo_checker())
    assert [size for size, _ in groups] == [8] * 7 + [3]
    assert max(alive for _, alive in groups) <= 48


def test_a_failure_to_prepare_costs_no_row(tmp_path, monkeypatch):
    monkeypatch.setattr(Toolkit, "prepare", lambda *_: 1 / 0)
    assert run_batch(write_batch(tmp_path, "ab"), tmp_path / "out.jsonl", echo_checker()).ok


def test_the_command_counts_failures_and_shows_them_in_its_status(tmp_path, monkeypatch, capsys):
    checker = echo_checker({"b": ModelError("No \x1b[31m reply.")})
    monkeypatch.setattr("dehall.api.Checker", lambda **_: checker)
    command = ["batch", str(write_batch(tmp_path, "abc")), "--out", str(tmp_path / "out.jsonl")]
    assert main(command) == 1
    told = capsys.readouterr().err
    assert "3 rows: 2 done, 1 failed" in told
    assert "id 1: No \\x1b[31m reply." in told
    checker.toolkit.reasoner.faults.clear()
    assert main(command) == 0
    assert "3 rows (2 from an earlier run): 3 done, 0 failed" in capsys.readouterr().err
    assert main([*command, "--workers", "2"]) == 1
    assert capsys.readouterr().err == "dehall: --workers needs --ray.\n"
