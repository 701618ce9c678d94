import base64
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dehall import CheckReport, Report, limits
from dehall.errors import ModelError, SetupError
from dehall.server.json_api import PHOTOS_KEPT
from dehall.server.streaming import event
from dehall.state import Exchange
from tests.support.chat import KNOWLEDGE, ColourReasoner, data_uri, png
from tests.support.web import FailingReasoner, asking, fake_checker, serving


def events(response):
    blocks = [block.split("\n") for block in response.text.strip().split("\n\n")]
    return [(name.removeprefix("event: "), json.loads(data.removeprefix("data: "))) for name, data in blocks]


def test_the_references_examples_are_answered(client):
    document = client.get("/openapi.json").json()
    for path in ("/api/ask", "/api/check", "/v1/chat/completions", "/v1/responses"):
        schema = document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]
        [example] = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]["examples"]
        body = json.dumps(example).replace("https://example.com/cat.jpg", data_uri())
        assert "https://" not in body
        assert "dog" in client.post(path, json=json.loads(body)).raise_for_status().text


def test_ask_returns_the_same_report_as_python(client):
    question = "What colour is the bicycle?"
    served = Report.model_validate(client.post("/api/ask", json=asking(question)).json())
    assert served == fake_checker().ask(png(), question)
    assert served.conflicts[0].said == "bicycle"


def test_ask_streams_each_stage_and_then_the_report(client):
    response = client.post("/api/ask", json=asking("Why is it painted?", stream=True))
    assert response.headers["content-type"].startswith("text/event-stream")
    *stages, last = events(response)
    assert [(name, data["stage"]) for name, data in stages] == [("stage", stage) for stage in KNOWLEDGE]
    assert last == ("report", client.post("/api/ask", json=asking("Why is it painted?")).json())


@pytest.mark.parametrize("stream", [False, True])
def test_check(client, stream):
    response = client.post("/api/check", json={"image": data_uri(), "text": "A dog sits.", "stream": stream})
    report = CheckReport.model_validate(events(response)[-1][1] if stream else response.json())
    assert report.verdict == "contradicted"
    assert "dog" not in report.corrected_text


def test_history_reaches_the_reasoner():
    reasoner, history = ColourReasoner(), [{"question": "Is there a dog?", "answer": "Yes."}]
    with serving(fake_checker(reasoner=reasoner)) as client:
        client.post("/api/ask", json=asking(history=history)).raise_for_status()
    assert reasoner.turns[0].history == [Exchange(**history[0])]


def test_a_kept_photo_is_asked_about_by_id_until_it_is_dropped(client):
    request = asking(image=client.post("/api/photos", content=png("blue")).json()["id"])
    assert client.post("/api/ask", json=request).json()["answer"] == "It is blue."
    for _ in range(PHOTOS_KEPT):
        client.post("/api/photos", content=png())
    assert client.post("/api/ask", json=request).status_code == 410


def test_the_preview_is_upright(client):
    sideways, exif, file = Image.new("RGB", (80, 40), "blue"), Image.Exif(), io.BytesIO()
    sideways.paste("red", (0, 0, 40, 40))
    exif[0x0112] = 6
    sideways.save(file, "JPEG", exif=exif)
    kept = client.post("/api/photos", content=file.getvalue()).json()
    preview = Image.open(io.BytesIO(base64.b64decode(kept["preview"].partition(",")[2])))
    assert kept["image_size"] == [40, 80] == list(preview.size)
    assert preview.getpixel((20, 10))[0] > 200 > preview.getpixel((20, 70))[0]


@pytest.mark.parametrize("prefix", ["", "file://"])
def test_a_local_path_is_never_opened(client, tmp_path, prefix):
    (path := tmp_path / "private.png").write_bytes(png())
    for route, words in (("/api/ask", "question"), ("/api/check", "text")):
        response = client.post(route, json={"image": f"{prefix}{path}", words: "Red."})
        assert response.status_code == 400
        assert "data URI or a public" in response.json()["error"]["message"]


def test_a_loopback_url_is_never_fetched(client):
    response = client.post("/api/ask", json=asking(image=str(client.base_url.join("/static/icon.svg"))))
    assert response.status_code == 400
    assert "public" in response.json()["error"]["message"]


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"question": " "}, 400, "question is empty"),
        ({"question": "a" * (limits.QUESTION_CHARACTERS + 1)}, 413, "the limit is"),
        ({"question": "\ud800"}, 400, "nicode"),
        ({"question": 3}, 400, "Bad field 'question'"),
        ({"image": "data:image/png;base64,AAAA"}, 400, "is not a JPEG"),
        ({"histroy": []}, 400, "Bad field 'histroy'"),
    ],
)
def test_bad_input_gets_a_status_and_one_line(client, fields, status, words, stream):
    body = json.dumps(asking(stream=stream) | fields)
    response = client.post("/api/ask", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == status
    assert words in response.json()["error"]["message"]
    assert len(response.content) < 400


@pytest.mark.parametrize(
    ("body", "kind"), [("{", "application/json"), ("[]", "application/json"), ("a=b", "text/plain"), ("", "")]
)
def test_a_body_that_is_no_json_object(client, body, kind):
    response = client.post("/api/ask", content=body, headers={"Content-Type": kind})
    assert response.status_code == 400
    assert "JSON object" in response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (ModelError("The model gave no reply."), 502, "The model gave no reply."),
        (SetupError("The key was refused."), 503, "The key was refused."),
        (RuntimeError("key sk-secret"), 500, "The server failed on this request. Its log says why."),
    ],
)
def test_a_failure_is_one_line_with_no_internals(error, status, message, caplog):
    with serving(fake_checker(reasoner=FailingReasoner(error=error))) as client:
        whole, streamed = (client.post("/api/ask", json=asking(stream=stream)) for stream in (False, True))
        assert client.get("/health").json() == {"status": "ok", "running": 0, "waiting": 0}
    assert (whole.status_code, whole.json()["error"]["message"]) == (status, message)
    assert events(streamed)[-1] == ("error", whole.json())
    assert ("RuntimeError" in caplog.text) == (status == 500)


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("\n\r\x85\u2028\u2029")))
def test_any_text_is_one_line_of_an_event(text):
    line, blank = event(Exchange(question=text, answer="").model_dump_json()).splitlines()
    assert (json.loads(line.removeprefix("data: "))["question"], blank) == (text, "")


def test_openapi_describes_every_route(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/ask", "/api/check", "/api/photos", "/v1/chat/completions", "/health"} <= paths.keys()
    assert all(operation["description"] for methods in paths.values() for operation in methods.values())
