import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from dehall.cli import main
from dehall.server.listening import listen
from tests.support.chat_server import ChatServer
from tests.support.web import PATIENCE, asking


@pytest.fixture
def binds(monkeypatch):
    """The addresses that the command would have bound. None is."""
    asked = []

    def refuse(address, **_):
        asked.append(address[0])
        raise PermissionError(13, "stubbed")

    monkeypatch.setattr(socket, "create_server", refuse)
    return asked


def fails(capsys, *words):
    assert main(["serve", *words]) == 1
    return capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1"])
def test_any_address_but_loopback_needs_a_key(host, binds, capsys, monkeypatch):
    monkeypatch.setenv("DEHALL_API_KEY", " ")
    assert "set DEHALL_API_KEY" in fails(capsys, "--host", host)
    assert binds == []
    monkeypatch.setenv("DEHALL_API_KEY", "secret")
    assert "Permission denied" in fails(capsys, "--host", host)
    assert binds == [host]


def test_a_name_counts_by_its_address(binds, capsys, monkeypatch):
    found = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("192.0.2.1", 8000))]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    assert "set DEHALL_API_KEY" in fails(capsys, "--host", "localhost")
    assert binds == []


def test_loopback_is_the_default(binds, capsys):
    fails(capsys)
    assert binds == ["127.0.0.1"]


def test_a_port_in_use_or_out_of_range_is_one_line(capsys):
    with listen("127.0.0.1", 0, has_key=False) as taken:
        port = taken.getsockname()[1]
        assert (
            fails(capsys, "--port", str(port))
            == f"dehall: Port {port} is in use. Choose another with --port."
        )
    assert "no port 70000" in fails(capsys, "--port", "70000")


def test_a_model_that_cannot_load_is_one_line_at_the_start(capsys, tmp_path):
    options = ["--model", f"hf:{tmp_path}", "--detector", "off", "--matcher", "off"]
    assert re.match(f"dehall: .*model '{re.escape(str(tmp_path))}'", fails(capsys, "--port", "0", *options))


def test_it_serves_until_ctrl_c():
    with ChatServer() as model:
        options = ["--model", "openai:x", "--base-url", model.url, "--detector", "off", "--matcher", "off"]
        command = [sys.executable, "-m", "dehall", "serve", "--port", "0", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
                report = httpx.post(f"{url}/api/ask", json=asking("Is it sunny?"), timeout=PATIENCE).json()
            finally:
                server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=PATIENCE)[1]
    assert "You asked: Is it sunny?" in report["answer"]
    assert server.returncode == 130
