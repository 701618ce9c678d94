"""The page, in headless Chromium."""

import io
import json
import re
from contextlib import ExitStack

import pillow_heif
import pytest
from PIL import Image

from dehall import Checker, limits
from dehall.errors import ModelError
from dehall.server.json_api import PHOTOS_KEPT
from dehall.state import Source
from dehall.testing import FakeDetector, FakeReasoner, FakeSearch
from tests.support import reports
from tests.support.browser import LAPTOP, MARKUP, PHONE, chromium, expect, watched_page
from tests.support.chat import ColourReasoner, png
from tests.support.chat_server import ChatServer, Fault
from tests.support.web import FailingReasoner, HeldReasoner, fake_checker, serving


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, client):
    with ExitStack() as stack:

        def visit(checker=None, *, path="/", key="", **device):
            server = stack.enter_context(serving(checker, api_key=key)) if checker else client
            return stack.enter_context(watched_page(browser, str(server.base_url.join(path)), **device))

        yield visit


def choose(page, content=None, name="photo.png"):
    page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": content or png()})


def send(page, words):
    page.get_by_role("textbox").fill(words)
    page.get_by_role("textbox").press("Enter")


def give(page, how, content):
    page.evaluate(
        """([how, bytes]) => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], "given.png"));
            document.dispatchEvent(how === "drop"
                ? new DragEvent(how, { dataTransfer: data })
                : new ClipboardEvent(how, { clipboardData: data }));
        }""",
        [how, list(content)],
    )


def asked(page, question="Why is the bicycle by the motorcycle?", content=None):
    choose(page, content)
    send(page, question)
    expect(page.locator(".turn[open] .answer")).to_be_visible()
    return page


def checked(visit, report, **device):
    """A page that has had a text checked, by a checker that gives this report."""
    checker = fake_checker()
    checker.check = lambda *_, **__: report
    page, file = visit(checker, **device), io.BytesIO()
    Image.new("RGB", report.image_size, "grey").save(file, "PNG")
    choose(page, file.getvalue())
    page.get_by_text("Check a text").click()
    send(page, report.text)
    expect(page.locator(".original")).to_be_visible()
    return page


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
    expect(page.locator(".findings .status")).to_have_text(["✕ false", "✓ true", "✓ true"])
    expect(page.locator(".changed del")).to_have_text("bicycle")
    expect(page.locator("[data-stage=perceive]")).to_contain_text("to check: bicycle, motorcycle")
    expect(page.locator(".box")).to_have_text(["✓ motorcycle"])

    for key in ("Tab", "Tab", "Tab", "Tab"):
        page.keyboard.press(key)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert json.loads(download.value.path().read_text())["conflicts"][0]["said"] == "bicycle"
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("li[data-status=supported] .why").first).to_be_visible()


@pytest.mark.parametrize("stop", ["button", "Escape"])
def test_a_double_click_asks_once_and_stop_ends_the_work(visit, stop):
    reasoner = HeldReasoner()
    page = visit(fake_checker(reasoner=reasoner))
    choose(page)
    page.get_by_role("textbox").fill("First?")
    page.get_by_role("button", name="Ask").dblclick()
    expect(page.locator(".turn .steps li")).to_contain_text(["Opened the photo"])
    expect(page.locator(".working")).to_be_visible()
    expect(page.locator("#problem")).to_be_empty()
    if stop == "button":
        page.get_by_role("button", name="Stop").click()
    else:
        page.keyboard.press("Escape")
    expect(page.locator(".turn .problem")).to_have_text("Stopped.")
    expect(page.get_by_role("textbox")).to_have_value("First?")
    send(page, "Second?")
    expect(page.locator(".turn[open] .steps li")).to_have_count(1)
    reasoner.go.set()
    expect(page.locator(".answer")).to_be_visible()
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
def test_a_dropped_or_pasted_photo_gets_none_of_the_old_boxes(visit, how):
    page = asked(visit())
    page.locator(".findings [data-status=supported] summary").first.click()
    expect(page.locator(".box")).to_have_count(1)
    give(page, how, png("blue"))
    expect(page.get_by_role("img", name="given.png")).to_be_visible()
    page.mouse.move(1, 1)
    expect(page.locator(".box, .turn")).to_have_count(0)


def test_boxes_are_those_of_the_open_turn(visit):
    page = asked(visit())
    send(page, "What colour is it?")
    expect(page.locator(".answer")).to_have_count(2)
    for boxes in (0, 1, 0):
        expect(page.locator(".box")).to_have_count(boxes)
        page.locator(".turn > summary").last.click()


def test_marked_words_lead_to_their_reason_and_their_box(visit):
    page = checked(visit, reports.shop_front())
    expect(page.locator(".original h3")).to_contain_text("The original text is contradicted")
    marks = page.locator("mark").evaluate_all("all => all.map(each => [each.textContent, each.title])")
    assert marks == [["STOP", "false"], ["It is raining.", "unsure"], ["Il pleut.", "not read"]]
    for words, reason, boxes in (("Il pleut.", "not in English", 0), ("STOP", "it reads “EPPING”", 1)):
        page.locator("mark", has_text=words).press("Enter")
        expect(page.locator(".reason")).to_contain_text(reason)
        expect(page.locator(".box")).to_have_count(boxes)
    page.locator("mark", has_text="raining").click()
    expect(page.locator(".reason")).to_contain_text("The model and the tools disagree")
    expect(page.locator(".corrected ins")).to_have_text("EPPING")


def test_a_false_things_box_is_not_hidden_by_a_true_ones(visit):
    page = checked(visit, reports.checked())
    page.mouse.move(1, 1)
    expect(page.locator(".box").last).to_have_attribute("data-status", "contradicted")
    labels = [page.locator(f".box[data-status={each}] span") for each in ("contradicted", "supported")]
    false, true = (label.bounding_box() for label in labels)
    assert true["y"] >= false["y"] + false["height"] - 1


def test_a_long_text_shows_only_what_changed_beside_the_photo(visit):
    text = "A red car is by a dog. " * 2100
    report = reports.checked().model_copy(update={"text": text, "corrected_text": text.replace("dog", "cat")})
    page = checked(visit, report, **LAPTOP)
    assert set(page.locator(".corrected del").all_text_contents()) == {"dog"}
    for part in (".print", ".original h3"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_photo_stays_in_view_with_the_answer_the_evidence_and_a_refusal(visit, device):
    page = asked(visit(**device))
    for part in (".print", ".answer .text", "#send"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.locator(".how summary").click()
    choose(page, b"<html>", name="holiday.jpg")
    expect(page.get_by_role("alert")).to_contain_text("holiday.jpg was not taken")
    for part in (".print", "#problem"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_visit_to_the_api_or_a_reload_loses_nothing(visit):
    reasoner = ColourReasoner(["dog"])
    page = asked(visit(fake_checker(reasoner=reasoner)), "Where is the dog?", png("blue"))
    page.get_by_role("textbox").fill("And now?")
    page.get_by_role("link", name="API").click()
    page.get_by_role("link", name="Back to the page").click()
    page.reload()
    expect(page.locator(".answer .text")).to_have_text("It is blue.")
    expect(page.locator(".box")).to_have_text(["✓ dog"])
    for _ in range(PHOTOS_KEPT):
        page.request.post(f"{page.url}api/photos", data=png())
    page.get_by_role("textbox").press("Enter")
    expect(page.locator(".answer .text")).to_have_text(["It is blue."] * 2)
    assert (reasoner.turns[-1].text, len(reasoner.turns[-1].history)) == ("And now?", 1)


def test_a_photo_too_large_to_remember_is_asked_for_again(visit):
    large = png() + bytes(3_000_000)
    page = asked(visit(), content=large)
    page.reload()
    for _ in range(PHOTOS_KEPT):
        page.request.post(f"{page.url}api/photos", data=png("blue"))
    send(page, "And now?")
    expect(page.locator(".turn .problem")).to_contain_text("no longer has photo.png. Choose it again")
    asked(page, "And now?", large)
    expect(page.locator(".answer")).to_have_count(2)


def test_copy_works_over_plain_http_and_says_when_it_is_refused(visit):
    page = asked(visit(), "What colour is it?")
    page.evaluate("() => { delete Navigator.prototype.clipboard }")
    copy = page.locator(".answer button").first
    copy.click()
    expect(copy).to_have_text("Copied")
    page.get_by_role("textbox").press("ControlOrMeta+v")
    expect(page.get_by_role("textbox")).to_have_value("It is red.")
    page.evaluate(
        """() => {
            navigator.clipboard = { writeText: () => Promise.reject(new Error("Refused.")) };
            document.execCommand = () => false;
        }"""
    )
    copy.click()
    expect(copy).to_contain_text("refused to copy")


def test_a_hosted_model_with_search(visit):
    search = FakeSearch([Source(title="Cat", text="Cats are mammals.", url="https://example.org/cat")])
    detector = FakeDetector({"cat": [(4, 4, 60, 44)]})
    with ChatServer() as model:
        model.script(
            "perceive", lambda request: model.default(request) | {"claims": ["Cats are mammals."]}, Fault(401)
        )
        page = visit(Checker(**model.options, detector=detector, matcher="off", reader="off", search=search))
        expect(page.locator("#setup")).to_have_text("Photos are sent to openai:scripted. Search is on.")
        asked(page, "Is the cat a mammal?")
        claim = page.locator(".findings > li", has_text="the sources agree")
        expect(claim.locator("strong")).to_have_text("Cats are mammals.")
        expect(claim.get_by_role("link", name="Cat")).to_have_attribute("href", "https://example.org/cat")
        expect(page.locator(".box")).to_contain_text(["cat"])
        send(page, "And the dog?")
        expect(page.locator(".turn[open] .problem")).to_contain_text("key")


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
    assert inside.width / page.locator(".print").bounding_box()["width"] == pytest.approx(0.4, abs=0.02)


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
    assert page.locator("main b, main img:not(.print img), main a").count() == 0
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


def test_the_reference_shows_examples_failures_and_events(visit, client):
    page, document = visit(path="/docs"), client.get("/openapi.json").json()
    expect(page.locator(".opblock")).to_have_count(len(document["paths"]))
    page.get_by_role("button", name="post /api/ask").first.click()
    for words in ("What colour is the dog?", "Retry-After", "text/event-stream"):
        expect(page.locator(".opblock.is-open")).to_contain_text(words)
    replies = document["paths"]["/api/ask"]["post"]["responses"]
    assert {"400", "401", "410", "413", "429", "502"} <= replies.keys() and "422" not in replies
    events = replies["200"]["content"]["text/event-stream"]["schema"]["oneOf"]
    assert {"stage", "report", "error"} <= {each["title"] for each in events}
    named = set(re.findall(r"#/components/schemas/([\w-]+)", json.dumps(document)))
    assert named <= document["components"]["schemas"].keys()
