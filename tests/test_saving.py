import errno
import os

import pytest

from dehall.cli import main
from dehall.errors import InputError
from dehall.evidence import Calibration
from dehall.files import replacing
from tests.support.batches import echo_checker, write_batch


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)


def test_a_link_and_the_mode_are_kept(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with replacing(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_a_failed_write_leaves_nothing(tmp_path, full_disk):
    with pytest.raises(InputError, match="No space left"), replacing(tmp_path / "new") as stream:
        stream.write(b"half")
    assert not list(tmp_path.iterdir())


def test_a_full_disk_keeps_the_previous_calibration(tmp_path, monkeypatch, capsys, full_disk):
    (out := tmp_path / "weights.json").write_text(before := Calibration(rules={}).model_dump_json())
    monkeypatch.setattr("dehall.evaluation.calibrate.calibrate", lambda *_, **__: (Calibration(rules={}), {}))
    assert main(["calibrate", str(write_batch(tmp_path, "a")), "--out", str(out)]) == 1
    assert "No space left" in capsys.readouterr().err
    assert out.read_text() == before


def test_a_full_disk_keeps_the_previous_drawing(tmp_path, monkeypatch, samples, full_disk):
    (out := tmp_path / "drawn.png").write_bytes(b"earlier")
    monkeypatch.setattr("dehall.api.Checker", lambda **_: echo_checker())
    assert main(["check", str(samples["cat"]), "A dog.", "--draw", str(out)]) == 1
    assert out.read_bytes() == b"earlier"
