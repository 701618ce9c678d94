"""The evidence weights: one logistic model for each kind of element, and the file that holds them."""

from importlib import resources
from typing import Any, Literal

from pydantic import BaseModel, Field, FiniteFloat, ValidationError, model_validator

from dehall.errors import SetupError
from dehall.evidence.migration import from_version_1
from dehall.settings import Settings


class Calibration(BaseModel):
    """What `dehall calibrate` writes."""

    format_version: Literal[2] = 2
    fitted_for: dict[str, str] = Field({}, description="The model, detector, finder and matcher.")
    weights: dict[str, dict[str, FiniteFloat]] = Field(
        description="By kind of element, the weight of each 'family.source.feature'."
    )

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, given: Any) -> Any:
        stored_earlier = isinstance(given, dict) and given.get("format_version", 1) == 1 and "rules" in given
        return from_version_1(given) if stored_earlier else given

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
        return own.over(shipped)

    def over(self, other: "Calibration") -> "Calibration":
        """These weights, with the other's for each source that they lack."""
        merged = {model: dict(weights) for model, weights in self.weights.items()}
        for model, weights in other.weights.items():
            own = {name.rpartition(".")[0] for name in merged.get(model, ())}
            kept = {name: weight for name, weight in weights.items() if name.rpartition(".")[0] not in own}
            merged[model] = kept | merged.get(model, {})
        return self.model_copy(update={"weights": merged})


def tools_of(settings: Settings) -> dict[str, str]:
    return settings.model_dump(include={"model", "detector", "finder", "matcher"})
