import runpy
from pathlib import Path

import pytest

from dehall.testing import FakeDetector
from dehall.toolkit import Toolkit
from tests.support.chat import fake_toolkit

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))


@pytest.fixture(params=["fakes", pytest.param("weights", marks=pytest.mark.models)])
def parts(request, monkeypatch):
    if request.param == "fakes":
        kit = fake_toolkit(detector=FakeDetector({"cat": [(20, 10, 430, 290)]}))
        monkeypatch.setattr(Toolkit, "create", lambda: kit)


@pytest.mark.usefixtures("parts")
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_example(example, samples, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [str(example), str(samples["cat"])])
    runpy.run_path(str(example), run_name="__main__")
    first, second = capsys.readouterr().out.splitlines()
    assert first == second
    if example.stem == "middleware":
        assert first.startswith("There is a cat.") and "is a dog" not in first
    else:
        assert "There is no dog" in first
