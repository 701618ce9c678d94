"""The evidence weights: one small logistic model for each kind of element and set of evidence."""

from collections import Counter
from importlib import resources
from typing import Literal

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from dehall.errors import SetupError
from dehall.settings import Settings

Features = dict[str, float]
"""Evidence by name. A name such as 'detr.quick' starts with the family of the tool whose scale it is on."""

BIAS = "bias"

# For evidence that no weights were fitted for: its weight, and the value at which it says nothing.
# A detector's score is neutral at 0.35, the usual threshold for Grounding DINO.
_PRIORS: dict[str, tuple[float, float]] = {
    "quick": (2.0, -0.6),
    "better": (2.0, -0.6),
    "worse": (2.0, -0.6),
    "zoom": (2.0, -0.6),
    "score": (2.0, -0.6),
    "found": (0.5, 0.0),
    "phrase": (0.3, -0.6),
    "whole": (0.45, 0.0),
    "tiles": (0.45, 0.0),
    "crop": (0.45, 0.0),
    "rivals": (0.6, 0.0),
    "reply": (0.5, 0.0),
    "overlap": (-5.0, 0.0),
    "weakest": (0.6, 0.0),
    "lookalike": (-0.7, 0.0),
    "single": (0.0, 0.0),
    "gap": (-4.0, 0.0),
    "astride": (2.5, 0.95),
    "lower": (2.2, 0.1),
    "upturned": (-3.0, 0.0),
    "resting": (2.0, 0.0),
    "beneath": (-0.5, 3.0),
    "apart": (-2.1, 0.0),
    "on": (0.85, 0.0),
    "above": (-0.7, 0.0),
    "support": (0.0, 0.0),
    "vlm.support": (0.5, -3.5),
    "size": (0.0, 0.0),
    "rank": (0.0, 0.0),
    "number": (0.0, 0.0),
    "sureness": (0.0, 0.0),
}
_SAME_TOOL = {"worse": "better", "zoom": "better", "crop": "whole", "tiles": "whole"}


class Calibration(BaseModel):
    """What `dehall calibrate` writes."""

    format_version: Literal[1] = 1
    fitted_for: dict[str, str] = Field({}, description="The model, detector, finder and matcher.")
    rules: dict[str, dict[str, FiniteFloat]] = Field(description="Weights by rule and feature.")
    offsets: dict[str, FiniteFloat] = Field(
        {},
        description="Log-odds added for a class that the tools over- or underrate.",
    )

    @classmethod
    def load(cls, settings: Settings) -> "Calibration":
        """The shipped weights, under those of the user's own file."""
        shipped = cls.model_validate_json(resources.files(__package__).joinpath("weights.json").read_bytes())
        if (path := settings.calibration) is None:
            return shipped
        try:
            own = cls.model_validate_json(path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise SetupError(f"Cannot read the calibration {path}: {error.strerror}.") from error
        except (ValidationError, UnicodeError) as error:
            raise SetupError(f"{path} is not a calibration that this version of DeHall can read.") from error
        for part, name in own.fitted_for.items():
            if name != tools_of(settings).get(part):
                raise SetupError(f"{path} was fitted for the {part} {name}. Use that, or calibrate again.")
        return own.model_copy(update={"rules": shipped.rules | own.rules})

    def weights(self, rule: str, features: Features) -> dict[str, float]:
        return self.rules.get(rule_key(rule, features)) or prior(features)


def tools_of(settings: Settings) -> dict[str, str]:
    return settings.model_dump(include={"model", "detector", "finder", "matcher"})


def rule_key(rule: str, features: Features) -> str:
    return " ".join([rule, *sorted(features)])


def prior(features: Features) -> dict[str, float]:
    """Cautious weights for any tools. Two looks by one tool share its weight."""
    kinds = {name: name.rpartition(".")[2] for name in features}
    looks = Counter(_SAME_TOOL.get(kind, kind) for kind in kinds.values())
    weights = {BIAS: 0.0}
    for name, kind in kinds.items():
        weight, neutral = _PRIORS.get(name) or _PRIORS.get(kind, (1.0, 0.0))
        weights[name] = weight / looks[_SAME_TOOL.get(kind, kind)]
        weights[BIAS] -= weights[name] * neutral
    return weights
