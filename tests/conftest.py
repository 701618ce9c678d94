import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings
from PIL import Image

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

for name in [name for name in os.environ if name.startswith("DEHALL_") or name.endswith("_API_KEY")]:
    del os.environ[name]
# Tests move the cache folder for their indexes, and the models must not move with it.
os.environ.setdefault(
    "HF_HOME", str(Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "huggingface"))
)
os.environ.update(LANGGRAPH_STRICT_MSGPACK="true", LANGSMITH_TRACING="false", HF_HUB_DISABLE_TELEMETRY="1")


@pytest.fixture
def no_collector():
    """With torch loaded, reference cycles wait long to be collected. This makes them wait for the test."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """Paths of scikit-image's motorcycle, cat and coffee photos."""
    from skimage import data

    folder = tmp_path_factory.mktemp("samples")
    photos = {"motorcycle": data.stereo_motorcycle()[0], "cat": data.chelsea(), "coffee": data.coffee()}
    for name, pixels in photos.items():
        Image.fromarray(pixels).save(folder / f"{name}.jpg", quality=95)
    return {name: folder / f"{name}.jpg" for name in photos}
