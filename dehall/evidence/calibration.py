"""Evidence weights."""

from pathlib import Path

from pydantic import BaseModel


class Calibration(BaseModel):
    @classmethod
    def load(cls, path: Path | None) -> "Calibration":
        return cls()
