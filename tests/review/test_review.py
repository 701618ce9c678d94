"""The review, opened from its file in headless Chromium."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from dehall.batch import run_batch
from dehall.cli import main
from dehall.errors import InputError
from dehall.review import write_review
from dehall.state import CheckReport
from tests.support import reports
from tests.support.batches import echo_checker, write_lines, write_photo
from tests.support.browser import MARKUP, PHONE, chromium, expect, watched_page

FINE = CheckReport(text="All is well.", corrected_text="All is well.", verdict="supported")
VAGUE = CheckReport(text=MARKUP, corrected_text=MARKUP, unchecked=[MARKUP])


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def review(browser, tmp_path):
    with ExitStack() as stack:

        def review(results, device=None, **options):
            write_review(results, out := tmp_path / "review.html", **options)
            return stack.enter_context(watched_page(browser, out.as_uri(), **device or {}))

        yield review


@pytest.fixture
def results(tmp_path, samples):
    """A batch of one row of each sort, the best first."""
    shutil.copy(samples["motorcycle"], tmp_path / "photo.jpg")
    by_text = {report.text: report for report in (FINE, VAGUE, reports.shop_front(), reports.checked())}
    checker = echo_checker()
    checker.check, checker.ask = lambda _, text: by_text[text], lambda *_: reports.answered()
    rows = [{"image": "photo.jpg", "text": text, "shop": f"{MARKUP}!"} for text in by_text]
    rows += [{"image": "photo.jpg", "question": "Why?"}, {"image": "gone.jpg", "text": "Lost words."}]
    run_batch(write_lines(tmp_path / "rows.jsonl", rows), out := tmp_path / "results.csv", checker)
    return out


def groups(page):
    expect(page.get_by_role("status")).not_to_have_text("Opening…")
    return page.locator("article").evaluate_all("all => all.map(each => each.dataset.group)")


def test_the_worst_rows_come_first_with_their_evidence(review, results):
    page = review(results)
    assert groups(page) == ["contradicted", "contradicted", "conflict", "failed", "unknown", "supported"]
    worst = page.locator("article").first
    expect(worst.locator("mark[data-status=contradicted]")).to_have_text(["blue", "bicycle"])
    expect(worst.locator(".corrected ins")).to_have_text("red")
    expect(worst.locator("img")).to_have_js_property("naturalWidth", reports.SIZE[0])
    worst.locator("mark", has_text="blue").click()
    expect(worst.locator(".box")).to_have_text(["✕ the motorcycle is blue"])
    expect(page.locator("[data-group=failed]")).to_contain_text("Lost words.")


def test_filters_by_verdict_kind_and_words(review, results):
    page = review(results)
    page.get_by_text("Contradicted (2)").click()
    assert groups(page) == ["contradicted"] * 2
    page.get_by_role("combobox").select_option(label="Writing (1)")
    expect(page.locator("article")).to_contain_text(["EPPING"])
    expect(page.locator("article")).to_have_count(1)
    page.get_by_role("searchbox").fill("Bicycle")
    expect(page.get_by_role("status")).to_have_text("No row matches.")


def test_markup_stays_text_and_fits_a_phone(review, results):
    page = review(results, PHONE)
    for place in (".text", ".unchecked", ".columns"):
        expect(page.locator(f"[data-group=unknown] {place}")).to_contain_text(MARKUP)
    assert page.locator("b, img:not(.print img)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_5000_rows_are_drawn_a_page_at_a_time(review, results, tmp_path):
    first, *_, worst, _, _ = map(json.loads, Path(f"{results}.jsonl").read_text().splitlines())
    lines = [(worst if number == 4999 else first) | {"id": number} for number in range(5000)]
    page = review(write_lines(tmp_path / "many.jsonl", lines))
    assert groups(page) == ["contradicted"] + ["supported"] * 24
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text("Rows 26 to 50 of 5,000")
    page.get_by_role("searchbox").fill("4321")
    expect(page.locator("article header")).to_contain_text(["id 4321"])


def test_boxes_are_not_drawn_on_a_picture_that_has_changed(review, results, tmp_path):
    (moved := tmp_path / "moved").mkdir()
    (tmp_path / "photo.jpg").rename(moved / "photo.jpg")
    write_photo(tmp_path / "photo.jpg", 20)
    page = review(results)
    expect(page.locator(".mat").first).to_have_text("The picture has changed since it was checked.")
    expect(page.locator("img, .box")).to_have_count(0)
    expect(review(results, images=moved).locator("img")).to_have_count(5)


def test_the_first_releases_results_get_their_pictures(review):
    page = review(Path(__file__).parents[1] / "batch/stored-v1/results.jsonl")
    assert groups(page) == ["contradicted", "conflict", "failed"]
    expect(page.get_by_role("img", name="picture.png")).to_have_count(2)


def test_a_review_holds_no_password(tmp_path):
    rows = [{"image": "http://me:hunter2@127.0.0.1:99999/a.png?key=hunter2", "text": "A dog."}]
    run_batch(write_lines(tmp_path / "rows.jsonl", rows), tmp_path / "out.jsonl", echo_checker())
    write_review(tmp_path / "out.jsonl", out := tmp_path / "review.html")
    assert "a.png" in out.read_text() and "hunter2" not in out.read_text()


def test_the_command_replaces_only_a_review(results, tmp_path, capsys):
    for _ in range(2):
        assert main(["review", str(results), "--out", str(tmp_path / "review.html")]) == 0
        assert "No picture for 1 row" in capsys.readouterr().err
    rows = tmp_path / "rows.jsonl"
    with pytest.raises(InputError, match="is not a review"):
        write_review(results, rows)
    for wrong, message in ((rows, "not a result that DeHall wrote"), (tmp_path / "none.jsonl", "no results")):
        with pytest.raises(InputError, match=message):
            write_review(wrong, tmp_path / "other.html")
