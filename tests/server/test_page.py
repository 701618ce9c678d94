"""The page, in headless Chromium."""

import io
import json
import random
from contextlib import ExitStack

import pillow_heif
import pytest
from PIL import Image

from dehall import limits
from dehall.errors import ModelError
from dehall.server.json_api import PHOTOS_KEPT
from dehall.state import Source
from dehall.testing import FakeDetector, FakeReasoner, FakeSearch
from tests.support import reports
from tests.support.browser import chromium, expect
from tests.support.chat import ColourReasoner, png
from tests.support.web import FailingReasoner, HeldReasoner, fake_checker, serving

MARKUP = "<img src=x onerror=alert(1)><b>{{7*7}}</b>"
PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, client):
    """Opens a page. A script error, a breach of the content policy or another host fails the test."""
    faults, requested = [], []
    with ExitStack() as stack:

        def visit(checker=None, *, path="/", key="", **device):
            server = stack.enter_context(serving(checker, api_key=key)) if checker else client
            page = stack.enter_context(browser.new_context(reduced_motion="reduce", **device)).new_page()
            page.on("pageerror", faults.append)
            page.on(
                "console", lambda said: "Content Security Policy" in said.text and faults.append(said.text)
            )
            page.on("request", lambda request: requested.append(request.url))
            page.goto(str(server.base_url.join(path)))
            return page

        yield visit
    assert not faults
    assert all(url.startswith("http://127.0.0.1:") for url in requested)


def choose(page, content=None, name="photo.png"):
    page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": content or png()})


def send(page, words):
    page.get_by_role("textbox").fill(words)
    page.get_by_role("textbox").press("Enter")


def stage(page, name):
    return page.locator(f".turn:first-child [data-stage={name}]")


def test_a_question_by_keyboard_alone(visit):
    page = visit()
    page.on("filechooser", lambda _: None)  # Interception starts late, and a key press does not wait for it.
    expect(page.locator("#setup")).to_contain_text("Search is on")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Space")
    chooser.value.set_files({"name": "red.png", "mimeType": "image/png", "buffer": png()})
    expect(page.get_by_role("textbox", name="Your question")).to_be_focused()
    page.keyboard.type("Why is the bicycle by the motorcycle?\n")

    expect(page.locator(".answer")).to_contain_text("There is no bicycle")
    expect(page.get_by_role("status")).to_contain_text("There is no bicycle")
    expect(page.locator(".turn [data-state=done]")).to_have_count(6)
    expect(stage(page, "verify_scene").locator(".verdict")).to_have_text(["✕ contradicted", "✓ supported"])
    expect(stage(page, "validate_question").locator("del")).to_have_text("bicycle")
    expect(page.get_by_role("link", name="Rust")).to_have_attribute("href", "https://example.org/rust")
    expect(page.locator(".box")).to_have_text(["✓ motorcycle"])

    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("li[data-verdict=supported] .evidence").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save JSON").press("Enter")
    assert json.loads(download.value.path().read_text())["conflicts"][0]["said"] == "bicycle"


def test_stages_fill_in_and_stop_ends_the_work(visit):
    reasoner = HeldReasoner()
    page = visit(fake_checker(reasoner=reasoner))
    choose(page)
    send(page, "First?")
    expect(stage(page, "perceive")).to_contain_text("working")
    expect(stage(page, "answer")).to_have_attribute("data-state", "waiting")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".turn .problem")).to_have_text("Stopped.")
    expect(page.get_by_role("textbox")).to_have_value("First?")
    send(page, "Second?")
    expect(stage(page, "perceive")).to_contain_text("working")
    reasoner.go.set()
    expect(page.locator(".answer")).to_be_visible()
    expect(stage(page, "verify_claims")).to_contain_text("not needed")
    assert reasoner.answered == ["Second?"]


def test_follow_ups_keep_the_photo_even_after_the_server_drops_it(visit):
    reasoner = ColourReasoner()
    page = visit(fake_checker(reasoner=reasoner))
    choose(page, png("blue"))
    send(page, "First?")
    expect(page.locator(".answer")).to_have_count(1)
    for _ in range(PHOTOS_KEPT):
        page.request.post(f"{page.url}api/photos", data=png())
    send(page, "Second?")
    expect(page.locator(".answer .text")).to_have_text(["It is blue.", "It is blue."])
    choose(page, png("green"))
    send(page, "Third?")
    expect(page.locator(".answer .text")).to_have_text(["It is green."])
    assert [[past.question for past in turn.history] for turn in reasoner.turns] == [[], ["First?"], []]


@pytest.mark.parametrize("how", ["drop", "paste"])
def test_a_dropped_or_pasted_photo_and_a_checked_text(visit, how):
    page = visit()
    expect(page.locator("#setup")).not_to_be_empty()
    page.evaluate(
        """([how, bytes]) => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], "given.png"));
            document.dispatchEvent(how === "drop"
                ? new DragEvent(how, { dataTransfer: data })
                : new ClipboardEvent(how, { clipboardData: data }));
        }""",
        [how, list(png())],
    )
    expect(page.get_by_role("img", name="given.png")).to_be_visible()
    page.get_by_text("Check a text").click()
    send(page, "A dog sits by a motorcycle.")
    expect(page.locator(".answer del")).to_have_text("dog")
    expect(page.locator(".answer .verdict")).to_contain_text("contradicted")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
def test_boxes_line_up_on_a_sideways_photo(visit, kind, device):
    pillow_heif.register_heif_opener()
    box, upright, exif, file = (
        (30, 240, 150, 360),
        Image.new("RGB", (300, 400), "blue"),
        Image.Exif(),
        io.BytesIO(),
    )
    upright.paste("red", box)
    exif[0x0112] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save(file, kind, exif=exif.tobytes())
    page = visit(fake_checker(detector=FakeDetector({"dog": [box]})), **device)
    choose(page, file.getvalue())
    send(page, "Where is the dog?")
    expect(page.locator(".answer")).to_be_visible()

    inside = Image.open(io.BytesIO(page.locator(".box").screenshot())).convert("RGB")
    for across, down in ((0.12, 0.12), (0.88, 0.88)):
        red, _, blue = inside.getpixel((int(across * inside.width), int(down * inside.height)))
        assert red > 200 > blue
    assert inside.width / page.locator("#photo").bounding_box()["width"] == pytest.approx(0.4, abs=0.02)


def test_markup_stays_text_and_fits_a_phone(visit):
    long = MARKUP + "w" * 200
    sources = [Source(title=MARKUP, text=long, url="javascript:alert(1)")]
    checker = fake_checker(
        reasoner=FakeReasoner([MARKUP], reply=long, claims=[long]),
        detector=FakeDetector({MARKUP: [(30, 4, 60, 44)]}),
        search=FakeSearch(sources),
    )
    page = visit(checker, color_scheme="dark", **PHONE)
    choose(page, name=MARKUP)
    send(page, long)
    for place in (".answer .text", ".turn h2", ".box", "#photo-name", "blockquote", "cite"):
        expect(page.locator(place).first).to_contain_text(MARKUP)
    assert page.locator("main b, main img:not(#photo), main a").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_what_was_not_checked_is_said_once(visit):
    page = visit(fake_checker(search="off"))
    choose(page)
    send(page, "Why is it painted?")
    expect(page.locator(".unchecked")).to_contain_text("search is off")
    assert page.locator(".answer").inner_text().count("search is off") == 1


def test_problems_are_named(visit, monkeypatch):
    monkeypatch.setattr(limits, "IMAGE_BYTES", 2**20)
    page = visit(fake_checker(reasoner=FailingReasoner(error=ModelError("The model gave no reply."))))
    expect(page.locator("#setup")).not_to_be_empty()
    send(page, "What is it?")
    expect(page.get_by_role("alert")).to_have_text("Choose a photo first.")
    for content, cause in ((b"<html>", "web page"), (b"x" * (2**20 + 1), "over the limit of 1 MiB")):
        choose(page, content)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    choose(page)
    send(page, "What is it?")
    expect(page.locator(".turn .problem")).to_have_text("The model gave no reply.")


def test_the_page_asks_for_the_key(visit):
    page = visit(fake_checker(), key="right")
    for key, note in (("wrong", "DEHALL_API_KEY"), ("right", "That key is wrong")):
        expect(page.get_by_role("dialog")).to_contain_text(note)
        page.keyboard.type(f"{key}\n")
    expect(page.locator("#setup")).not_to_be_empty()
    choose(page)
    send(page, "What colour is it?")
    expect(page.locator(".answer")).to_contain_text("It is red.")


def test_the_reference_shows_the_openapi_document(visit, client):
    page, document = visit(path="/docs"), client.get("/openapi.json").json()
    expect(page.locator("#endpoints article")).to_have_count(len(document["paths"]))
    page.get_by_role("link", name="AskRequest").click()
    expect(page.locator(":target")).to_contain_text("as a person would type it")


def test_any_diff_gives_back_both_texts_and_keeps_what_is_unchanged(visit):
    dice, words = random.Random(1), ["a", "red", "car", " ", " ", ".", "\n", "é", "🚲", "猫"]
    pairs = [["".join(dice.choices(words, k=dice.randrange(14))) for _ in "ab"] for _ in range(400)]
    pairs += [
        ["a b " * 3000, "c d " * 3000],
        ["A red car. " * 2000 + "A cat.", "A red car. " * 2000 + "A dog."],
    ]
    script = "async pairs => { const { wordDiff } = await import('/static/diff.js'); return JSON.stringify("
    diffs = json.loads(visit().evaluate(script + "pairs.map(pair => wordDiff(...pair))) }", pairs))
    for pair, runs in zip(pairs, diffs, strict=True):
        assert ["".join(run["text"] for run in runs if run["kind"] != out) for out in ("ins", "del")] == pair
    assert [run["text"] for run in diffs[-1] if run["kind"] != "same"] == ["cat", "dog"]


def test_the_page_names_elements_as_python_does(visit):
    page, scene = visit(), reports.scene()
    script = "s => import('/static/scene.js').then(m => m.elements(s).map(e => m.describe(s, e)))"
    for negated, bound, number in ((False, "exactly", 2), (True, "at_least", 0), (False, "exactly", None)):
        scene.counts[0].bound, scene.counts[0].value = bound, number
        for element in scene.elements:
            element.negated = negated
        named = page.evaluate(script, scene.model_dump(mode="json"))
        assert named == [scene.describe(element) for element in scene.elements]
