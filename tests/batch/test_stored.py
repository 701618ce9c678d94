"""Results that DeHall 0.1.0 wrote."""

import json
import shutil
from pathlib import Path

import pytest

from dehall import Checker
from dehall.batch import read_results, run_batch
from dehall.errors import InputError
from dehall.testing import FakeDetector, FakeMatcher, FakeReasoner
from tests.support.batches import read_table


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("stored-v1"), tmp_path / "stored"))
    return [json.loads(line) for line in Path("results.jsonl").read_text().splitlines()]


def checker(**options):
    return Checker(reasoner=FakeReasoner(["dog"]), detector=FakeDetector(), matcher=FakeMatcher(), **options)


def test_they_open_and_resume_whole(stored):
    assert list(read_results("results.jsonl")) == stored
    shutil.copy("picture.png", "missing.png")
    for reused in (2, 3):
        summary = run_batch("rows.csv", "results.jsonl", checker())
        assert (summary.reused, summary.outdated, summary.ok, summary.removed) == (reused, 2, True, None)
    for before, after in zip(stored[:2], read_results("results.jsonl"), strict=False):
        assert before.pop("origin").items() <= after.pop("origin").items()
        assert before.items() <= after.items()
        assert after["image"] == "picture.png"


def test_other_settings_are_still_refused():
    with pytest.raises(InputError, match="policy was weigh and is now veto"):
        run_batch("rows.csv", "results.jsonl", checker(policy="veto"))


def test_a_text_that_it_vouched_for_is_checked_again():
    out = Path("results.jsonl")
    out.write_text(
        out.read_text().replace('dog.", "verdict": "contradicted"', 'dog.", "verdict": "supported"')
    )
    summary = run_batch("rows.csv", out, checker())
    assert (summary.reused, "supported" in summary.verdicts) == (1, False)
    assert [result["verdict"] for result in read_results(summary.removed)] == ["supported"]


def test_lines_under_a_csv_name_become_a_table(stored):
    out = Path("results.jsonl").rename("results.csv")
    assert list(read_results(out)) == stored
    assert run_batch("rows.csv", out, checker()).reused == 2
    assert [row["answer"] for row in read_table(out)] == [stored[0]["answer"], "", ""]
