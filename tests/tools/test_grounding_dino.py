"""The real transformers class, saved small, with its outputs planted. This says nothing of accuracy."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import GroundingDinoConfig, GroundingDinoForObjectDetection, GroundingDinoImageProcessorPil

from dehall.images import load_photo
from dehall.settings import GROUNDING_DINO
from dehall.tools.grounding_dino import GroundingDino

MIDDLE = (0.5, 0.5, 0.5, 0.5)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, small_tokenizer):
    swin = {"embed_dim": 8, "depths": [1] * 4, "num_heads": [1] * 4, "out_indices": [2, 3, 4]}
    bert = {"vocab_size": 1030, "hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = GroundingDinoConfig(
        backbone_config={"model_type": "swin", **swin},
        text_config={"model_type": "bert", "intermediate_size": 16, **bert},
        d_model=32,
        encoder_layers=1,
        decoder_layers=2,
        encoder_ffn_dim=16,
        decoder_ffn_dim=16,
        encoder_attention_heads=2,
        decoder_attention_heads=2,
    )
    torch.manual_seed(0)
    path = tmp_path_factory.mktemp("dino")
    GroundingDinoForObjectDetection(config).save_pretrained(path)
    small_tokenizer.save_pretrained(path)
    return str(path)


@pytest.fixture
def planted(folder):
    """A detector whose queries give these boxes and token scores, and the inputs of its passes."""

    def plant(*queries):
        detector, passes = GroundingDino(folder, "cpu"), []
        model, tokenizer = detector.load()

        def overwrite(_, __, inputs, output):
            tokens = tokenizer.convert_ids_to_tokens(inputs["input_ids"][0])
            passes.append({**inputs, "text": " ".join(tokens)})
            output.logits[:, :, : len(tokens)] = -20
            for query, (box, scores) in enumerate(queries):
                output.pred_boxes[0, query] = torch.tensor(box)
                output.logits[0, query, : len(tokens)] = torch.tensor(
                    [scores.get(t, 0.001) for t in tokens]
                ).logit()

        model.register_forward_hook(overwrite, with_kwargs=True)
        return detector, passes

    return plant


def scores(found):
    return [(each.label, round(each.score, 2)) for each in found]


def test_each_phrase_is_scored_on_its_own_words_and_by_the_weakest(planted, photo_of):
    detector, passes = planted(
        (MIDDLE, {"car": 0.9, "blue": 0.7, "red": 0.1, ".": 0.99, "[CLS]": 0.99, "[SEP]": 0.99}),
        (MIDDLE, {"motor": 0.8, "##cycle": 0.4, "dog": 0.06}),
    )
    found = detector.detect(photo_of(), ["car", "red car", "blue car", "motorcycle", "dog", "hot dog"])
    assert scores(found) == [
        ("car", 0.9),
        ("red car", 0.1),
        ("blue car", 0.7),
        ("motorcycle", 0.6),
        ("dog", 0.06),
    ]
    assert len(passes) == 1


def test_labels_become_lower_case_phrases_each_closed_by_one_period(planted, photo_of):
    detector, passes = planted((MIDDLE, {"red": 0.8, "car": 0.8}))
    found = detector.detect(photo_of(), ["Red. Car?", "red car", "[SEP]", "?", "\u200b"])
    assert passes[0]["text"] == "[CLS] red car . sep . [SEP]"
    assert scores(found) == [("Red. Car?", 0.8), ("red car", 0.8)]


@pytest.mark.parametrize(("count", "lengths"), [(127, [256]), (128, [256, 4])])
def test_phrases_fill_256_tokens_and_none_is_cut(planted, photo_of, count, lengths):
    labels = [f"w{n}" for n in range(count)]
    detector, passes = planted((MIDDLE, dict.fromkeys(labels, 0.5)))
    assert [each.label for each in detector.detect(photo_of(), labels)] == labels
    assert [each["input_ids"].shape[1] for each in passes] == lengths


@pytest.fixture(scope="module")
def unplanted(folder):
    return GroundingDino(folder, "cpu")


@given(st.lists(st.integers(1, 300), max_size=8))
def test_any_phrases_are_packed_once_within_the_limit(unplanted, sizes):
    phrases = {" ".join([f"w{n}"] * size) for n, size in enumerate(sizes)}
    prompts = unplanted._prompts(phrases)
    tokenizer = unplanted.load()[1]
    assert sorted(phrase for prompt in prompts for phrase in prompt.words) == sorted(phrases)
    for prompt in prompts:
        assert len(prompt.tokens) < 256
        for phrase, words in prompt.words.items():
            assert [tokenizer.decode(prompt.tokens[word]) for word in words] == phrase.split()[:253]


def test_boxes_are_in_the_originals_pixels_and_specks_are_dropped(planted, photo_of):
    detector, _ = planted(
        ((0.25, 0.5, 0.3, 0.2), {"car": 0.6}),
        ((0.95, 0.05, 0.3, 0.2), {"car": 0.7}),
        ((0.5, 0.5, 0.03, 0.03), {"car": 0.9}),
        (MIDDLE, {"car": 0.04}),
    )
    found = detector.detect(photo_of((100, 50), scale=40), ["car"])
    assert [each.box for each in found] == [(3200, 0, 4000, 300), (400, 800, 1600, 1200)]


def test_the_pixels_are_those_of_the_stock_processor_with_no_padding(planted, photo_of):
    detector, passes = planted()
    photo = photo_of((96, 64))
    detector.detect(photo, ["car"])
    detector.detect(photo, ["car"], closer=True)
    stock = GroundingDinoImageProcessorPil()(photo.pixels, return_tensors="pt")
    assert passes[0]["pixel_values"].shape == (1, 3, 480, 720)
    assert stock.pixel_mask.all()
    torch.testing.assert_close(passes[1]["pixel_values"], stock.pixel_values)


@pytest.mark.parametrize("size", [(1, 1), (20, 2000)])
def test_a_dot_or_a_long_strip_has_room_for_the_900_queries(planted, photo_of, size):
    detector, _ = planted((MIDDLE, {"car": 0.5}))
    assert scores(detector.detect(photo_of(size), ["car"])) == [("car", 0.5)]


def test_a_phrase_costs_one_pass_for_each_photo_whichever_thread_asks(planted, photo_of):
    detector, passes = planted((MIDDLE, {"car": 0.5}))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: scores(detector.detect(photo_of(), ["car", "dog"])), range(4)))
    assert results == [[("car", 0.5)]] * 4
    detector.detect(photo_of(), ["dog", "hot dog"])
    detector.detect(photo_of(scale=2), ["dog"])
    assert detector.detect(photo_of(), []) == []
    assert [each["text"][6:-8] for each in passes] == ["car . dog", "hot dog", "dog"]


@pytest.mark.models
def test_real_weights_find_the_motorcycle(fetched, samples):
    photo = load_photo(samples["motorcycle"], trusted=True)
    found = GroundingDino(fetched(GROUNDING_DINO), "auto").detect(photo, ["motorcycle", "giraffe"])
    best = max(found, key=lambda each: each.score)
    assert best.label == "motorcycle"
    assert best.score > 0.35
    assert best.box[0] < photo.width / 2 < best.box[2]
