import pytest
import tenacity


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr("dehall.retry.BACKOFF", tenacity.wait_none())


@pytest.fixture
def indexes(tmp_path, monkeypatch):
    """Lists the passage indexes, in a cache folder of the test's own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    from platformdirs import user_cache_path

    return lambda: [each for each in (user_cache_path("dehall") / "passages").glob("*") if each.is_dir()]
