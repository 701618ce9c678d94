"""Load a model of the SmolVLM family, and put pictures into the form that it takes."""

from dataclasses import dataclass
from typing import Any

from PIL import Image

from dehall.models.loading import load_weights, loading

_QUESTION = "QUESTION"


@dataclass(frozen=True)
class Loaded:
    model: Any
    processor: Any
    head: str
    """The chat template up to the question, with the picture."""
    tail: list[int]
    """Its tokens from the question to the start of the reply."""
    stops: frozenset[int]


def load_vlm(name: str, device: str) -> Loaded:
    with loading(name) as folder:
        from transformers import AutoModelForImageTextToText, AutoProcessor

        from dehall.models.cpu import speed_up

        processor = AutoProcessor.from_pretrained(folder)
        if not hasattr(getattr(processor, "image_processor", None), "max_image_size"):
            raise ValueError(
                "only the SmolVLM family runs in process; serve this one with an OpenAI-compatible "
                "server and name it with --model openai:NAME --base-url URL"
            )
        model = load_weights(AutoModelForImageTextToText, folder, device)
        speed_up(model, folder, model.dtype)
    turn = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": _QUESTION}]}
    head, tail = processor.apply_chat_template([turn], add_generation_prompt=True).split(_QUESTION)
    ends = model.generation_config.eos_token_id
    stops = {processor.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
    tokens = processor.tokenizer.encode(tail, add_special_tokens=False)
    return Loaded(model, processor, head, tokens, frozenset(stops))


def model_inputs(processor: Any, head: str, pictures: list[Image.Image], tiles: bool) -> Any:
    """Each picture is resized once, to one tile or two across. The default of four across costs 17 tiles."""
    side = processor.image_processor.max_image_size["longest_edge"] * (2 if tiles else 1)
    return processor(
        text=[head] * len(pictures),
        images=[[each] for each in pictures],
        return_tensors="pt",
        do_image_splitting=tiles,
        size={"longest_edge": side},
    )
