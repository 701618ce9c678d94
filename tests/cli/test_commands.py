"""`dehall ask` and `dehall check`, through the real graph with fake models."""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from dehall import api, limits
from dehall.cli import main
from dehall.state import CheckReport, Report
from dehall.testing import FakeDetector, FakeMatcher, FakeReasoner
from tests.support.reports import MOTORCYCLE, SIZE

QUESTION = "Is the bicycle behind the motorcycle?"


@pytest.fixture
def made(monkeypatch, samples, tmp_path):
    """Work beside photo.jpg, with fake models. Holds the settings of each checker that was made."""
    settings, checker = [], api.Checker

    def with_fakes(**options):
        settings.append(options)
        print("a library's chatter")
        return checker(
            reasoner=FakeReasoner(["bicycle", "motorcycle"], "It is red."),
            detector=FakeDetector({"motorcycle": [MOTORCYCLE]}),
            matcher=FakeMatcher({"a motorcycle": 0.98}),
            **options,
        )

    monkeypatch.setattr(api, "Checker", with_fakes)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    shutil.copy(samples["motorcycle"], "photo.jpg")
    return settings


def pipe_in(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_ask_shows_the_stages_on_stderr_and_the_report_on_stdout(made, capsys):
    assert main(["ask", "photo.jpg", QUESTION, "--search", "off"]) == 0
    out, err = capsys.readouterr()
    stages = [line[:18].strip() for line in err.splitlines()[1:]]
    assert stages == [
        "intake",
        "perceive",
        "verify scene",
        "validate question",
        "draft",
        "verify draft",
        "answer",
    ]
    assert out.startswith("Evidence\n") and "[115,72,688,452]" in out and "\x1b" not in out
    assert "no bicycle" in out.splitlines()[-1] and "It is red." in out.splitlines()[-1]
    assert made == [{"search": "off"}]


def test_json_is_the_whole_of_stdout(made, capsys):
    question = f"{QUESTION} [bold]é \x1b[2J\x9b\u202e " + "very " * 50
    assert main(["ask", "photo.jpg", question, "--json", "--draw", "out.png"]) == 0
    out = capsys.readouterr().out
    assert out.replace("\n", "").isprintable()
    report = Report.model_validate_json(out)
    assert (report.question, report.conflicts[0].said) == (question, "bicycle")
    with Image.open("out.png") as drawing:
        assert drawing.format == "PNG" and drawing.width == SIZE[0] and drawing.height > SIZE[1]


def test_check_marks_and_corrects(made, capsys):
    assert main(["check", "photo.jpg", "A motorcycle and one bicycle."]) == 0
    out = capsys.readouterr().out
    assert "A [motorcycle: supported] and one [bicycle: contradicted]." in out
    assert "bicycle" not in out.split("Corrected text")[1]


def test_check_reads_standard_input_word_for_word(made, capsys, monkeypatch):
    text = "Un café.\r\nA motorcycle.\r\n"
    pipe_in(monkeypatch, text.encode("utf-8-sig"))
    assert main(["check", "photo.jpg", "-", "--json"]) == 0
    report = CheckReport.model_validate_json(capsys.readouterr().out)
    assert report.text == report.corrected_text == text


def refusal(capsys, made, words):
    assert main(words) == 1
    out, err = capsys.readouterr()
    assert (out, made, err.count("\n")) == ("", [], 1)
    return err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["missing.jpg", "Why?"], "'missing.jpg' does not exist"),
        (["page.jpg", "Why?"], "is a web page"),
        (["cut.tiff", "Why?"], "truncated"),
        (["photo.jpg", " "], "is empty"),
        (["photo.jpg", "caf\udce9"], "not valid Unicode"),
        (["photo.jpg", "x" * (limits.TEXT_CHARACTERS + 1)], "the limit is"),
        (["photo.jpg", "Why?", "--draw", "./photo.jpg"], "the photo itself"),
        (["photo.jpg", "Why?", "--draw", "soft.png"], "the photo itself"),
        (["photo.jpg", "Why?", "--draw", "hard.png"], "the photo itself"),
        (["photo.jpg", "Why?", "--draw", "missing/out.png"], "folder does not exist"),
        (["photo.jpg", "Why?", "--draw", "."], "is a folder"),
        (["photo.jpg", "Why?", "--draw", "notes.txt"], "must end in .png"),
    ],
)
@pytest.mark.parametrize("command", ["ask", "check"])
def test_bad_input_gets_one_line_before_any_model(made, capsys, command, words, cause):
    Path("page.jpg").write_text("<html></html>")
    Path("cut.tiff").write_bytes(b"II*\0\x08\0\0\0\x05\0")
    Path("soft.png").symlink_to("photo.jpg")
    Path("hard.png").hardlink_to("photo.jpg")
    assert cause in refusal(capsys, made, [command, *words])


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is empty"), (b"caf\xe9", "not UTF-8"), pytest.param(b"x" * 900_000, "limit", id="long")],
)
def test_bad_standard_input(made, capsys, monkeypatch, data, cause):
    pipe_in(monkeypatch, data)
    assert cause in refusal(capsys, made, ["check", "photo.jpg", "-"])


def test_a_full_disk_does_not_cost_the_report(made, capsys, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Image.Image, "save", full)
    assert main(["ask", "photo.jpg", QUESTION, "--json", "--draw", "out.png"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["question"] == QUESTION
    assert err.endswith("write out.png: No space left on device. It was left as it was.\n")


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_closed_pipe_is_quiet_and_the_drawing_is_still_written(samples, tmp_path, form):
    script = """
import sys, types
from dehall.cli import main
from tests.support.reports import answered
checker = types.SimpleNamespace(ask=lambda *_, **__: answered())
sys.modules["dehall.api"] = types.SimpleNamespace(Checker=lambda: checker)
sys.exit(main())
"""
    reader, writer = os.pipe()
    os.close(reader)
    words = ["ask", samples["motorcycle"], "Why?", "--draw", tmp_path / "out.png", *form]
    root = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-c", script, *words], stdout=writer, stderr=subprocess.PIPE, cwd=root
    )
    os.close(writer)
    assert done.stderr == b""
    assert (tmp_path / "out.png").exists()


@pytest.mark.parametrize(
    ("words", "status"),
    [(["--help"], 0), (["ask", "--help"], 0), (["check", "--help"], 0), (["ask", "no.jpg", "?"], 1)],
)
def test_help_and_refusals_import_nothing_slow(words, status):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "dehall", *words], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == status and "argparse" in imported
    assert imported.isdisjoint({"torch", "transformers", "langgraph", "langchain_core", "httpx"})
