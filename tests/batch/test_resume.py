import errno
import json
import os
import signal
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dehall import Checker
from dehall.batch import read_results, run_batch
from dehall.batch.fingerprint import settings_fingerprint
from dehall.errors import InputError, ModelError
from dehall.testing import FakeDetector, FakeJudge, FakeSearch
from dehall.tools import SearchError
from tests.support.batches import EchoReasoner, answers, echo_checker, write_batch, write_lines, write_photo

DONE = ["20: a", "21: b", "20: c", "21: d"]


@pytest.fixture
def rows(tmp_path):
    return write_batch(tmp_path, "abcd")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


def asked_on_resuming(rows, out, **options):
    checker = echo_checker(**options)
    run_batch(rows, out, checker)
    return sorted(checker.toolkit.reasoner.asked)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    rows = write_batch(tmp_path_factory.mktemp("finished"), "abcd")
    run_batch(rows, out := rows.with_name("out.jsonl"), echo_checker())
    return rows, out, out.read_bytes()


@given(st.permutations(range(4)), st.integers(0, 3), st.sampled_from([0, 1, 5, 7, 8, 300, -2, -1, None]))
def test_a_file_cut_anywhere_resumes_to_the_same_bytes(finished, order, whole, cut):
    rows, out, content = finished
    lines = [content.splitlines(keepends=True)[at] for at in order]
    out.write_bytes(b"".join(lines[:whole]) + lines[whole][:cut])
    kept = order[: whole + (cut in (-1, None))]
    assert asked_on_resuming(rows, out) == [words for at, words in enumerate("abcd") if at not in kept]
    assert out.read_bytes() == content


def test_a_killed_process_resumes(rows, out, pytestconfig):
    script = (
        "import os, sys; from dehall.batch import run_batch; from tests.support.batches import echo_checker;"
        "run_batch(*sys.argv[1:], echo_checker({'b': lambda: os.kill(os.getpid(), 9)}))"
    )
    killed = subprocess.run([sys.executable, "-c", script, rows, out], cwd=pytestconfig.rootpath)
    assert killed.returncode == -signal.SIGKILL
    assert asked_on_resuming(rows, out) == ["b", "d"]
    assert answers(out) == DONE


def test_failed_rows_are_tried_again(rows, out):
    run_batch(rows, out, echo_checker({"b": ModelError("No reply.")}))
    assert asked_on_resuming(rows, out) == ["b"]
    assert answers(out) == DONE


class Flaky(FakeSearch):
    works = False

    def search(self, query):
        if not self.works:
            raise SearchError("The server is down.")
        return []


def test_rows_whose_search_failed_are_tried_again_and_kept_meanwhile(rows, out):
    reasoner, search = EchoReasoner(claims=["Cats purr."]), Flaky()
    checker = Checker(reasoner=reasoner, detector="off", matcher="off", search=search, judge=FakeJudge())
    first = run_batch(rows, out, checker)
    assert (first.incomplete, first.ok) == (4, False)
    search.works, reasoner.faults = True, {"a": ModelError("No reply.")}
    second = run_batch(rows, out, checker)
    assert (second.reused, second.incomplete, second.errors) == (0, 1, {})
    assert answers(out)[0].startswith("20: a")


def test_rows_whose_detector_failed_are_tried_again(tmp_path, out, monkeypatch, samples):
    items = [{"image": str(samples["cat"]), "question": words} for words in ("a dog", "b")]
    rows = write_lines(tmp_path / "rows.jsonl", items)
    with monkeypatch.context() as broken:
        broken.setattr(FakeDetector, "detect", lambda *_, **__: 1 / 0)
        assert run_batch(rows, out, echo_checker()).incomplete == 1
    assert asked_on_resuming(rows, out) == ["a dog"]


def test_a_changed_question_or_image_is_redone(tmp_path, rows, out):
    run_batch(rows, out, echo_checker())
    write_batch(tmp_path, "xbcd")
    write_photo(tmp_path / "1.png", 50)
    assert asked_on_resuming(rows, out) == ["b", "d", "x"]
    assert answers(out) == ["20: x", "50: b", "20: c", "50: d"]


def test_a_label_a_new_file_name_or_a_missing_image_loses_nothing(tmp_path, rows, out):
    run_batch(rows, out, echo_checker())
    items = [json.loads(line) | {"expected": "yes"} for line in rows.read_text().splitlines()]
    (tmp_path / "0.png").unlink()
    assert asked_on_resuming(write_lines(tmp_path / "renamed.jsonl", items[::-1]), out) == []
    assert answers(out) == DONE[::-1]


def test_a_row_that_now_names_a_missing_image_fails(tmp_path, rows, out):
    run_batch(rows, out, echo_checker())
    rows.write_text(rows.read_text().replace("0.png", "gone.png", 1))
    summary = run_batch(rows, out, echo_checker())
    assert (list(summary.errors), answers(out)[1:], answers(summary.removed)) == (["0"], DONE[1:], DONE[:1])


def test_another_folders_rows_with_missing_images_get_no_answers(tmp_path, rows, out):
    run_batch(rows, out, echo_checker())
    (other := tmp_path / "other").mkdir()
    (other / rows.name).write_text(rows.read_text())
    with pytest.raises(InputError, match="results of other rows"):
        run_batch(other / rows.name, out, echo_checker())


@settings(max_examples=25)
@given(*[st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 1)), min_size=1, max_size=5)] * 2)
def test_rows_without_ids_are_known_by_their_words_and_picture(tmp_path_factory, first, second):
    folder = write_batch(tmp_path_factory.mktemp("numbered"), "").parent
    for note, pairs in enumerate((first, second)):
        items = [{"image": f"{photo}.png", "question": words, "note": note} for words, photo in pairs]
        asked = asked_on_resuming(write_lines(folder / "rows.jsonl", items), folder / "out.jsonl")
    assert asked == sorted(words for words, photo in second if (words, photo) not in first)
    assert [
        (each["id"], each["answer"], each["columns"]["note"]) for each in read_results(folder / "out.jsonl")
    ] == [(number, f"{20 + photo}: {words}", 1) for number, (words, photo) in enumerate(second, 1)]


def test_results_of_removed_rows_are_set_aside(tmp_path, rows, out):
    run_batch(rows, out, echo_checker())
    summary = run_batch(write_batch(tmp_path, "ab"), out, echo_checker())
    assert (answers(out), answers(summary.removed)) == (DONE[:2], DONE[2:])


def test_other_settings_are_refused_but_harmless_ones_are_not(rows, out):
    run_batch(rows, out, echo_checker())
    before = out.read_bytes()
    with pytest.raises(InputError, match="policy was weigh and is now veto"):
        run_batch(rows, out, echo_checker(policy="veto"))
    assert asked_on_resuming(rows, out, timeout=5, concurrency=2) == []
    assert out.read_bytes() == before


def test_settings_may_change_while_every_row_has_failed(rows, out):
    run_batch(rows, out, echo_checker(dict.fromkeys("abcd", ModelError("No reply."))))
    assert asked_on_resuming(rows, out, policy="veto") == list("abcd")


@pytest.mark.parametrize("setting", ["prompts", "search"])
def test_files_count_by_their_contents(tmp_path, setting):
    def fingerprint(folder, text):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "notes.txt").write_text(text)
        return settings_fingerprint(echo_checker(judge=FakeJudge(), **{setting: tmp_path / folder}).toolkit)

    assert fingerprint("a", "Cats purr.") == fingerprint("b", "Cats purr.") != fingerprint("a", "Cats bark.")


def test_another_version_is_refused(rows, out, monkeypatch):
    run_batch(rows, out, echo_checker())
    monkeypatch.setattr("dehall.batch.fingerprint.version", lambda _: "99")
    with pytest.raises(InputError, match=r"version was .* and is now 99"):
        run_batch(rows, out, echo_checker())


def test_no_password_reaches_the_results(rows, out):
    run_batch(rows, out, echo_checker(base_url="http://me:hunter2@localhost/v1"))
    assert answers(out) == DONE
    assert "hunter2" not in out.read_text()


@pytest.mark.parametrize(
    "content", [b"notes", b"notes\n", b'{"id": 0, "answer": "mine"}', b"\xff\xd8", b"[]\n"]
)
def test_an_unrelated_file_is_left_alone(rows, out, content):
    out.write_bytes(content)
    with pytest.raises(InputError, match="not a result that DeHall wrote"):
        run_batch(rows, out, echo_checker())
    assert out.read_bytes() == content


def test_another_batch_is_left_alone(tmp_path, rows, out):
    run_batch(rows, out, echo_checker())
    with pytest.raises(InputError, match=r"results of other rows, from rows\.jsonl"):
        run_batch(write_batch(tmp_path, "wxyz", name="other.jsonl"), out, echo_checker())
    assert answers(out) == DONE


def test_the_input_and_folders_are_refused(tmp_path, rows, out):
    out.symlink_to(rows)
    for target, message in (
        (rows, "overwrite the input"),
        (out, "overwrite the input"),
        (tmp_path, "regular"),
    ):
        with pytest.raises(InputError, match=message):
            run_batch(rows, target, echo_checker())


def test_a_second_run_on_the_same_output_is_refused(tmp_path, rows, out):
    (link := tmp_path / "link.jsonl").symlink_to(out)
    refusals = []

    def intrude():
        for target in (out, link):
            with pytest.raises(InputError, match="Another run is writing") as refusal:
                run_batch(rows, target, echo_checker())
            refusals.append(refusal)

    run_batch(rows, out, echo_checker({"b": intrude}))
    assert (len(refusals), answers(out)) == (2, DONE)


@pytest.mark.parametrize(("writes", "left"), [(2, ["b", "d"]), (4, [])], ids=["appending", "ordering"])
def test_a_full_disk_loses_no_finished_row(tmp_path, rows, out, monkeypatch, writes, left):
    room = iter(range(writes))

    def sync(descriptor):
        if next(room, None) is None:
            os.ftruncate(descriptor, os.fstat(descriptor).st_size - 100)
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full, pytest.raises(InputError, match="No space left"):
        full.setattr(os, "fsync", sync)
        run_batch(rows, out, echo_checker())
    assert not list(tmp_path.glob(".*"))
    assert asked_on_resuming(rows, out) == left
    assert answers(out) == DONE
