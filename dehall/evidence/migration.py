"""Read a calibration of format version 1, which had a rule for each set of evidence."""

from typing import Any

from pydantic import BaseModel, FiniteFloat

_MOVED = [
    # The rule, the feature that marks it, and where its weights went: model, source, and new=old features.
    ("box", "score", "box", "{}.box", "bias, score, rank, size, overlap"),
    ("object", "quick", "object", "{}.quick", "bias, score=quick"),
    ("object", "quick", "object", "{}.zoom", "bias, score=quick, zoom"),
    ("object", "zoom", "object", "{}.zoom", "bias, score=better+worse, zoom"),
    ("object", "better", "object", "{}.closer", "bias, better, worse, zoom"),
    ("object", "whole", "object", "{}.second", "bias, score=whole, lookalike"),
    ("word", "whole", "object", "{}.whole", "bias, score=whole"),
    ("word", "crop", "object", "{}.crop", "bias, score=whole+tiles, crop"),
    ("word", "tiles", "object", "{}.tiles", "bias, score=tiles, crop"),
    ("attribute", "crop", "attribute", "{}.rivals", "other=bias, score=crop, margin=rivals"),
    ("colour", "crop", "attribute", "{}.rivals", "colour=bias, colour score=crop, colour margin=rivals"),
    ("attribute", "phrase", "attribute", "{}.phrase", "score=phrase"),
    ("colour", "phrase", "attribute", "{}.phrase", "score=phrase"),
    ("direction", "geometry", "relation", "direction", "bias, lead=geometry, doubt=sureness"),
    ("relation", "crop", "relation", "{}.triplet", "bias, score=crop, margin=rivals"),
    ("relation", "gap", "relation", "layout", "gap, lower, upturned"),
    ("contact", "on", "relation", "{}.contact", "on, above, named=support"),
    ("count", "boxes", "count", "{detector}.boxes", "boxes, number, single"),
    ("count", "boxes", "count", "{detector}.closer", "boxes, number, single"),
    ("count", "reply", "count", "{}.reply", "alone=reply, beside=reply"),
    ("count", "found", "count", "{}.boxes", "boxes=found"),
    ("stated_count", "count", "number", "said", "bias, boxed=count"),
    ("statement", "weakest", "clause", "parts", "bias, weakest"),
    ("statement", "whole", "clause", "{}.sentence", "score=whole"),
    ("statement", "tiles", "clause", "{}.sentence", "score=tiles"),
    ("belief", "tools", "belief", "tools", "bias, odds=tools"),
    ("belief", "model", "belief", "model", "odds=model"),
]


class _Stored(BaseModel):
    fitted_for: dict[str, str] = {}
    rules: dict[str, dict[str, FiniteFloat]]
    offsets: dict[str, FiniteFloat] = {}


def from_version_1(given: dict[str, Any]) -> dict[str, Any]:
    stored, weights = _Stored.model_validate(given), dict[str, dict[str, float]]()
    rules = [(key.partition(" ")[0], rule) for key, rule in stored.rules.items()]
    detector = next((n.partition(".")[0] for _, rule in rules for n in rule if n.endswith(".quick")), "detr")
    for name, marker, model, source, features in _MOVED:
        marked = [
            (rule, each) for own, rule in rules for each in rule if own == name and _bare(each) == marker
        ]
        # A source's weights are those of the rule with the most looks by its tool and the fewest by others.
        for rule, feature in sorted(marked, key=lambda pair: _closeness(*pair)):
            old = {_bare(each): weight for each, weight in rule.items()}
            if source.endswith("second"):
                old["bias"] = old.get("bias", 0.0) - weights.get(model, {}).get(
                    f"{detector}.closer.bias", 0.0
                )
            prefix = source.format(feature.rpartition(".")[0], detector=detector)
            moved = weights.setdefault(model, {})
            moved.setdefault(f"{prefix}.bias", 0.0)
            for new, _, parts in (each.partition("=") for each in features.split(", ")):
                moved[f"{prefix}.{new}"] = round(
                    sum(old.get(part, 0.0) for part in (parts or new).split("+")), 3
                )
    for key, offset in stored.offsets.items():
        weights.setdefault("object", {})[key.replace(" ", ".offset.", 1)] = offset
    return {"fitted_for": stored.fitted_for, "weights": weights}


def _bare(feature: str) -> str:
    return feature.rpartition(".")[2]


def _closeness(rule: dict[str, float], marker: str) -> tuple[int, int]:
    families = [name.rpartition(".")[0] for name in rule]
    own = marker.rpartition(".")[0]
    return -sum(each not in (own, "") for each in families), families.count(own) * (
        -1 if "whole" in marker else 1
    )
