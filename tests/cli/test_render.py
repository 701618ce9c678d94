import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.cli.render import show_answer, show_check, show_stage
from dehall.cli.screen import Screen
from dehall.state import CheckReport, SceneGraph, SceneObject, StageEvent
from tests.support import reports

STYLE = re.compile(r"\x1b\[[0-9;]*m")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def narrow_colour_terminal(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "60")


def shown(show, report, stream=io.StringIO):
    out = stream()
    show(Screen(out), report)
    return out.getvalue()


def test_an_answer_when_piped():
    assert shown(show_answer, reports.answered()) == (
        """\
Evidence
  contradicted 97%  bicycle  (not in the picture; found a motorcycle instead)
                    The object detector is 4% sure that it is there.
  contradicted 91%  the motorcycle is blue  (found instead: red)
                    The words match the picture at 6%: on the crop.
                    At [115,72,688,452]
  unknown           bench  (the picture does not settle it)
                    At [38,105,290,305]
  unknown           the motorcycle is by the bicycle  (could not be checked)
  supported    99%  motorcycle
                    The object detector is 98% sure that it is there.
                    At [115,72,688,452]
  supported    90%  one motorcycle

Conflicts
  object: There is no bicycle in the picture.

Revised question
  What colour is the motorcycle?

Claims
  unknown           Benches are for sitting.  (not checked: nothing found)
  supported    93%  Motorcycles have two wheels.  (the sources agree)
                    Motorcycle: A two-wheeled motor vehicle.
                    https://wiki.test/Motorcycle

Answer (confidence 88%)
  There is no bicycle in the picture. The motorcycle is red.
"""
    )


def test_a_check_when_piped():
    assert shown(show_check, reports.checked()).endswith(
        """
Not checked
  The matcher failed.

Text
  A [blue: contradicted] [motorcycle: supported] [stands by a: unknown] [bicycle: contradicted]. \
[Motorcycles have two wheels.: supported]

Verdict
  contradicted

Corrected text
  A red motorcycle stands. Motorcycles have two wheels.
"""
    )


def test_writing_clauses_and_unread_words_when_piped():
    assert shown(show_check, reports.shop_front()).startswith(
        """\
Evidence
  contradicted 96%  “STOP” is written  (it reads “EPPING”)
                    The writing was read with 98% certainty.
                    At [300,20,420,60]
  unknown           “It is raining.”  (the picture does not settle it)
                    The model and the tools disagree: 90% likely to the model, 10% to them.

Not checked
  “Il pleut.”, because it is not in English.

Text
  The sign says [STOP: contradicted]. [It is raining.: unknown] [Il pleut.: unread]
"""
    )


def test_a_terminal_gets_colour_and_wrapped_lines():
    out = shown(show_check, reports.checked(), Terminal)
    assert "\x1b[1;7;31mblue\x1b[0m" in out and "✗ contradicted" in out
    assert max(map(len, STYLE.sub("", out).splitlines())) <= 60


def test_a_long_link_is_not_broken():
    report = reports.answered()
    link = report.claims[0].evidence[0].url = "https://wiki.test/" + "a" * 100
    assert link in shown(show_answer, report, Terminal)


def test_spans_stay_marked_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert "[blue: contradicted]" in shown(show_check, reports.checked(), Terminal)


@pytest.mark.parametrize("stream", [io.StringIO, Terminal])
def test_users_text_stays_text(stream, monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    words, seen = "[/b]:dog:{0}\x1b[2J\x9b\u202e\r", r"[/b]:dog:{0}\x1b[2J\x9b\u202e\r"
    report = reports.answered()
    thing, claim = report.scene_graph.objects[2], report.claims[0]
    source = claim.evidence[0]
    thing.label = thing.found = claim.text = claim.note = source.url = report.conflicts[0].message = words
    report.answer = report.revised_question = words
    source.title = source.text = words.rstrip()
    event = StageEvent(stage="perceive", summary=words, seconds=0)
    text = CheckReport(text=words + ".", corrected_text=words + "!", unchecked=[words])
    out = (
        shown(show_answer, report, stream)
        + shown(show_stage, event, stream)
        + shown(show_check, text, stream)
    )
    assert STYLE.sub("", out).replace("\n", "").isprintable()
    assert out.count(seen.removesuffix(r"\r")) == 14


def test_a_stream_that_cannot_encode_the_text():
    out = io.TextIOWrapper(io.BytesIO(), "ascii")
    show_answer(Screen(out), reports.answered().model_copy(update={"answer": "A café."}))
    assert rb"A caf\xe9." in out.buffer.getvalue()


@given(
    st.text("ab .", max_size=30), st.lists(st.tuples(st.integers(-5, 40), st.integers(-5, 40)), max_size=4)
)
def test_marks_never_change_the_text(text, spans):
    things = [SceneObject(id=str(n), label="x", span=span) for n, span in enumerate(spans)]
    report = CheckReport(text=f"<{text}>", scene_graph=SceneGraph(objects=things))
    assert f"<{text}>" in shown(show_check, report).replace("[", "").replace(": unknown]", "")
