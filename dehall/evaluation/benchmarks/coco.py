"""Find COCO's classes in a description. It shares no word list with the analysis that it scores."""

import re

# Orange and mouse are missing because the words have other common meanings.
_ONE_NAME = (
    "apple, backpack, banana, bear, bed, bench, bird, book, bottle, bowl, broccoli, bus, cake, carrot, "
    "chair, clock, cow, elephant, fork, frisbee, giraffe, horse, hot dog, keyboard, kite, laptop, microwave, "
    "parking meter, pizza, potted plant, remote, sandwich, scissors, sheep, sink, skateboard, skis, "
    "snowboard, spoon, stop sign, surfboard, teddy bear, tie, toaster, toilet, toothbrush, traffic light, "
    "truck, umbrella, vase, wine glass, zebra"
)
_OTHER_NAMES = {
    "airplane": "jet, plane",
    "baseball bat": "bat",
    "baseball glove": "mitt",
    "bicycle": "bike",
    "boat": "ship",
    "car": "sedan, taxi",
    "cat": "kitten",
    "cell phone": "cellphone, phone",
    "couch": "sofa",
    "cup": "mug",
    "dining table": "table",
    "dog": "puppy",
    "donut": "doughnut",
    "fire hydrant": "hydrant",
    "hair drier": "hair dryer",
    "handbag": "purse",
    "knife": "knives",
    "motorcycle": "motorbike, scooter",
    "oven": "stove",
    "person": "boy, child, children, girl, kid, man, men, pedestrian, people, player, woman, women",
    "refrigerator": "fridge",
    "sports ball": "ball",
    "suitcase": "luggage",
    "tennis racket": "racket, racquet",
    "train": "locomotive",
    "tv": "television",
}
_CLASS_OF = {name: name for name in (*_ONE_NAME.split(", "), *_OTHER_NAMES)} | {
    other: name for name, others in _OTHER_NAMES.items() for other in others.split(", ")
}
_MENTION = re.compile(
    rf"\b(?P<denial>(?:no|not an?|not any) (?:\w+ )??)?(?P<name>{'|'.join(_CLASS_OF)})(?:e?s)?\b"
)


def classes_named(text: str) -> set[str]:
    """The classes that a text names without denying them."""
    return {_CLASS_OF[found["name"]] for found in _MENTION.finditer(text.lower()) if not found["denial"]}
