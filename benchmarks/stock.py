"""The baselines, on stock transformers. As a script: python benchmarks/stock.py MODEL IMAGE QUESTION"""

import sys

import torch
from PIL import Image
from transformers import AutoModelForImageTextToText, AutoProcessor

PAPER_PROMPTS = (
    "List the objects, attributes and relations needed to answer this, as a JSON scene graph: {}",
    "Does this question conflict with the picture? If so, rewrite it: {}",
    "What commonsense claims are needed to answer this? {}",
    "{}",
)


class Unchecked:
    """One greedy call on one tile, of at most 32 tokens."""

    def __init__(self, name):
        self.processor = AutoProcessor.from_pretrained(name, do_image_splitting=False)
        self.model = AutoModelForImageTextToText.from_pretrained(name)

    def ask(self, path, question):
        turn = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question}]}
        prompt = self.processor.apply_chat_template([turn], add_generation_prompt=True)
        inputs = self.processor(text=prompt, images=[Image.open(path).convert("RGB")], return_tensors="pt")
        tokens = self.model.generate(**inputs.to(self.model.dtype), max_new_tokens=32, do_sample=False)
        return self.processor.decode(tokens[0, inputs.input_ids.shape[1] :], skip_special_tokens=True)


class LiteralPort(Unchecked):
    """What the paper pays for a question with no claims: four such calls, and the detector at 800 pixels."""

    def __init__(self, name):
        from transformers import DetrForObjectDetection

        from dehall.models.loading import model_folder
        from dehall.settings import DETR
        from dehall.tools.detr import without_timm

        super().__init__(name)
        self.detector = DetrForObjectDetection.from_pretrained(DETR, **without_timm(model_folder(DETR)))

    def ask(self, path, question):
        from dehall.tools.detector_io import pixel_batch

        with torch.inference_mode():
            self.detector(pixel_batch([Image.open(path).convert("RGB")], 800).contiguous())
        return [Unchecked.ask(self, path, prompt.format(question)) for prompt in PAPER_PROMPTS][-1]


if __name__ == "__main__":
    print(Unchecked(sys.argv[1]).ask(sys.argv[2], sys.argv[3]))
