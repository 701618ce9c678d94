import numpy as np
import pytest
import tenacity
from PIL import Image
from platformdirs import user_cache_path

from dehall.errors import SetupError
from dehall.images import Photo
from dehall.models.loading import model_folder


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr("dehall.retry.BACKOFF", tenacity.wait_none())


@pytest.fixture
def indexes(tmp_path, monkeypatch):
    """Lists the passage indexes, in a cache folder of the test's own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return lambda: [each for each in (user_cache_path("dehall") / "passages").glob("*") if each.is_dir()]


@pytest.fixture(scope="session")
def small_tokenizer():
    """BERT's tokenizer on a few words, with its special tokens and marks at their usual ids."""
    from transformers import BertTokenizer

    fixed = {0: "[PAD]", 100: "[UNK]", 101: "[CLS]", 102: "[SEP]", 103: "[MASK]", 1012: ".", 1029: "?"}
    words = iter(
        ["a", "red", "blue", "car", "dog", "hot", "motor", "##cycle", "sep", *(f"w{n}" for n in range(1100))]
    )
    return BertTokenizer(vocab={fixed.get(index) or next(words): index for index in range(1030)})


@pytest.fixture(scope="session")
def photo_of():
    """Makes a photo of seeded noise whose original may have been larger than its pixels."""

    def make(size=(96, 64), scale=1):
        pixels = Image.fromarray(np.random.default_rng(0).integers(0, 256, (size[1], size[0], 3), np.uint8))
        return Photo(f"noise {size} {scale}", pixels, size[0] * scale, size[1] * scale)

    return make


@pytest.fixture(scope="session")
def fetched():
    """Returns a checkpoint's name once it is on disk, and skips the test where it cannot be had."""

    def fetch(name):
        try:
            model_folder(name)
        except SetupError as error:
            pytest.skip(str(error))
        return name

    return fetch
