"""The real transformers classes, saved small with random weights. This says nothing of accuracy."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from transformers import (
    BlipConfig,
    BlipForConditionalGeneration,
    BlipForImageTextRetrieval,
    BlipImageProcessorPil,
)

from dehall.errors import SetupError
from dehall.images import load_photo
from dehall.settings import BLIP
from dehall.tools import Probe
from dehall.tools.blip import Blip, shared_blip


def probes(*captions):
    return [Probe(caption, "Unused?") for caption in captions]


@pytest.fixture(scope="module")
def save(tmp_path_factory, small_tokenizer):
    def saved(model_class):
        small = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
        config = BlipConfig(
            text_config={**small, "vocab_size": 1030, "bos_token_id": 101},
            vision_config={**small, "image_size": 32, "patch_size": 8},
        )
        torch.manual_seed(0)
        model, path = model_class(config), tmp_path_factory.mktemp("blip")
        for weight in model.parameters():
            if weight.dim() > 1:
                torch.nn.init.normal_(weight, std=0.3)
        for part in (model, small_tokenizer, BlipImageProcessorPil(size={"height": 32, "width": 32})):
            part.save_pretrained(path)
        return str(path)

    return saved


@pytest.fixture
def blip(save):
    return Blip(save(BlipForImageTextRetrieval), "cpu")


def test_a_padded_batch_on_one_encoding_scores_as_the_stock_model_does_on_each_caption(blip, photo_of):
    model, processor, tokenizer = blip.load()
    model.float()
    photo, captions = photo_of(scale=10), ["a red car", "dog", "a blue motorcycle . a hot dog", "dog"]
    pixels = processor(photo.pixels.crop((10, 20, 50, 60)), return_tensors="pt").pixel_values
    stock = [
        model(tokenizer(caption, return_tensors="pt").input_ids, pixels).itm_score.softmax(-1)[0, 1].item()
        for caption in captions
    ]
    assert len({round(score, 3) for score in stock}) == 3
    assert blip.match(photo, probes(*captions), (100, 200, 500, 600)) == pytest.approx(stock, abs=1e-5)


def test_the_score_is_the_softmax_of_the_second_logit(blip, photo_of):
    blip.load()[0].itm_head.register_forward_hook(lambda *_: torch.tensor([[0.0, 2.0], [1.0, -1.0]]))
    assert blip.match(photo_of(), probes("a car", "a dog")) == pytest.approx([0.881, 0.119], abs=0.001)


def test_a_crop_is_encoded_once_and_a_caption_read_once(blip, photo_of):
    model, encoded, read = blip.load()[0], [], []
    model.vision_model.register_forward_hook(lambda *_: encoded.append(1))
    model.itm_head.register_forward_hook(lambda _, __, logits: read.append(len(logits)))
    many = probes(*(f"w{n}" for n in range(40)))
    scores = blip.match(photo_of(), many)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda probe: blip.match(photo_of(), [probe])[0], many)) == scores
    blip.match(photo_of(), probes("w1", "a car"))
    assert (len(encoded), read) == (1, [32, 8, 1])
    blip.match(photo_of(), probes("w1"), (0, 0, 9, 9))
    assert blip.match(photo_of(scale=2), []) == []
    assert len(encoded) == 2


@pytest.mark.parametrize("box", [(5, 5, 5, 5), (0, 0, 40, 3)])
def test_thin_crops_long_captions_and_special_tokens_are_taken(blip, photo_of, box):
    seen = []
    blip.load()[0].text_encoder.register_forward_pre_hook(lambda _, inputs: seen.extend(inputs[0].tolist()))
    assert all(0 < score < 1 for score in blip.match(photo_of(), probes("a car " * 600, "a [SEP] dog"), box))
    assert [tokens.count(102) for tokens in seen] == [1, 1]


def test_a_captioning_checkpoint_is_refused(save, photo_of):
    with pytest.raises(SetupError, match=r"lacks \d+ weights of BlipForImageTextRetrieval"):
        Blip(save(BlipForConditionalGeneration), "cpu").match(photo_of(), probes("a car"))


def test_one_matcher_is_shared_and_loads_nothing_until_used():
    assert shared_blip("no/such-model", "cpu") is shared_blip("no/such-model", "cpu")


@pytest.mark.models
def test_real_weights_prefer_the_true_caption(fetched, samples):
    photo = load_photo(samples["motorcycle"], trusted=True)
    captions = probes("a red motorcycle", "a blue motorcycle", "a cat")
    red, blue, cat = Blip(fetched(BLIP), "auto").match(photo, captions)
    assert red > max(blue, cat)
    assert cat < 0.1
