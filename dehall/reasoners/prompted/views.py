"""What the model said of a question or sentence besides its facts. It is kept in the state's `readings`."""

from pydantic import BaseModel

from dehall.reasoners.protocol import Turn

Region = tuple[float, float, float, float]
"""Left, top, right and bottom, in percent of the photo."""


class View(BaseModel):
    sure: float = 1.0
    revised: str = ""
    english: str = ""
    """The draft in English, if the question is in another language."""
    fix: str | None = None
    """The sentence as the model would mend it."""
    zoom: list[Region] = []

    @classmethod
    def of(cls, turn: Turn, key: str) -> "View":
        return cls.model_validate(turn.readings.get(key, {}))

    def keep(self, turn: Turn, key: str) -> None:
        turn.readings[key] = self.model_dump(mode="json", exclude_defaults=True)
