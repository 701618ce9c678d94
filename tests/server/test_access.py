"""Host names and origins here are only words in a header: every request goes to the test's own server."""

import asyncio

import httpx
import pytest
from fastapi import FastAPI

from dehall.errors import SetupError
from dehall.server import create_app
from tests.support.web import asking, fake_checker, serving

KEY = {"Authorization": "Bearer right"}


@pytest.fixture(scope="module")
def locked():
    options = {"allow_hosts": ["Photos.test:8443"], "allow_origins": ["https://Chat.test/"]}
    with serving(api_key="right", **options) as client:
        yield client


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9", "127.0.0.1:9", "[::1]:9"])
def test_loopback_hosts_are_served(client, host):
    assert client.get("/health", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "192.0.2.1", "[", ""])
def test_other_hosts_are_refused(client, host):
    response = client.get("/", headers={"Host": host})
    assert response.status_code == 403
    assert "--allow-host" in response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("host", "status"), [("photos.test", 200), ("192.0.2.1:80", 200), ("other.test", 403)]
)
def test_named_hosts_and_with_a_key_any_address(locked, host, status):
    assert locked.get("/health", headers={"Host": host}).status_code == status


def test_a_proxys_visitors_are_not_served_without_a_key(client, locked):
    with pytest.raises(SetupError, match="set DEHALL_API_KEY"):
        create_app(fake_checker(), allow_hosts=["photos.test"])
    forwarded = {"X-Forwarded-For": "192.0.2.1"} | KEY
    assert [each.get("/api/info", headers=forwarded).status_code for each in (client, locked)] == [403, 200]


@pytest.mark.parametrize("origin", ["https://other.test", "null", "http://127.0.0.1:1", "http://127.0.0.1"])
def test_other_origins_are_refused(client, origin):
    for method in ("POST", "OPTIONS"):
        response = client.request(method, "/api/ask", json=asking(), headers={"Origin": origin})
        assert response.status_code == 403
        assert "access-control-allow-origin" not in response.headers


def test_a_named_origin_passes_its_preflight_and_can_read_refusals(locked):
    origin = {"Origin": "https://chat.test"}
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    responses = [
        locked.options("/api/ask", headers=origin | asks),
        locked.post("/api/ask", json=asking(), headers=origin | KEY),
        locked.post("/api/ask", json=asking(), headers=origin),
    ]
    assert [response.status_code for response in responses] == [200, 200, 401]
    assert {response.headers["access-control-allow-origin"] for response in responses} == {
        "https://chat.test"
    }
    assert (
        locked.post("/api/ask", json=asking(), headers={"Origin": "https://x.test"} | KEY).status_code == 403
    )


@pytest.mark.parametrize("given", [b"", b"Bearer", b"Bearer righ", b"Basic right", b"Bearer r\xe9"])
def test_every_api_route_needs_the_key(locked, given):
    for path, methods in locked.get("/openapi.json").json()["paths"].items():
        response = locked.request(next(iter(methods)), path, headers={"Authorization": given})
        assert response.status_code == (200 if path == "/health" else 401)
        assert "right" not in response.text


@pytest.mark.parametrize("path", ["/", "/docs", "/static/main.js"])
def test_the_pages_need_no_key_and_allow_no_other_host(locked, path):
    response = locked.get(path)
    assert response.status_code == 200
    assert response.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")


def test_the_key_comes_from_the_environment_also_when_mounted(monkeypatch):
    monkeypatch.setenv("DEHALL_API_KEY", "right\n")
    parent = FastAPI()
    parent.mount("/photos", create_app(fake_checker()))
    with serving(app=parent) as client:
        assert client.get("/photos/").status_code == 200
        assert client.post("/photos/api/ask", json=asking()).status_code == 401
        assert client.post("/photos/api/ask", json=asking(), headers=KEY).status_code == 200


@pytest.mark.parametrize(("key", "status"), [("", 403), ("right", 200)])
def test_an_app_that_another_server_exposes_still_needs_a_key(key, status):
    async def get():
        in_process = httpx.ASGITransport(create_app(fake_checker(), api_key=key))
        async with httpx.AsyncClient(transport=in_process) as client:
            return await client.get("http://192.0.2.1/api/info", headers={"Host": "localhost"} | KEY)

    assert asyncio.run(get()).status_code == status


@pytest.mark.parametrize(
    "options",
    [
        {"allow_hosts": ["*"]},
        {"allow_hosts": ["https://photos.test"]},
        {"allow_origins": ["*"]},
        {"allow_origins": ["chat.test"]},
        {"allow_origins": ["https://chat.test/page"]},
        {"api_key": "clé"},
    ],
)
def test_a_setting_that_could_never_match_is_refused(options):
    with pytest.raises(SetupError):
        create_app(fake_checker(), **{"api_key": "right"} | options)
