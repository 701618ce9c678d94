import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

ROOT = Path(__file__).parents[2]
SHIPPED = (ROOT / "langgraph.json").read_text()
QUIET = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true", "NO_COLOR": "1"}


@contextmanager
def langgraph_dev(folder, config):
    """Serve a langgraph.json from a folder of its own, so that no developer's .env or threads are read."""
    (folder / "langgraph.json").write_text(config)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    command = [sys.executable, "-m", "langgraph_cli", "dev", "--no-browser", "--no-reload", f"--port={port}"]
    environment = os.environ | QUIET | {"PYTHONPATH": str(ROOT)}
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        deadline = time.monotonic() + 180
        while not _answers(url):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield url
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
    assert "Blocking call" not in log.read_text()


def _answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ok").is_success
    return False


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    """The shipped configuration, with fakes behind its graphs."""
    config = SHIPPED.replace("dehall.studio:", "tests.studio.fake_graphs:")
    assert json.loads(config) != json.loads(SHIPPED)
    with langgraph_dev(tmp_path_factory.mktemp("studio"), config) as address:
        yield address


@pytest.fixture
def client(url):
    with get_sync_client(url=url, api_key=None) as client:
        yield client


@pytest.fixture
def thread(client):
    return client.threads.create()["thread_id"]


@pytest.fixture
def shipped(tmp_path):
    with langgraph_dev(tmp_path, SHIPPED) as address, get_sync_client(url=address, api_key=None) as client:
        yield client
