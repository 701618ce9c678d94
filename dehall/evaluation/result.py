"""What an evaluation returns, and writes as JSON."""

from typing import Literal

from pydantic import BaseModel, Field

from dehall.batch import Summary
from dehall.evaluation.scores import Metric, Reliability


class Evaluation(BaseModel):
    """The unchecked model beside the checked one, on one benchmark."""

    format_version: Literal[1] = 1
    benchmark: str
    file: str
    photos: int
    summary: Summary = Field(description="How the rows went. A failed row is wrong for both models.")
    metrics: dict[str, Metric]
    fixed: list[str | int | float] = Field(description="The ids of rows that checking made right.")
    broken: list[str | int | float] = Field(description="The ids of rows that checking made wrong.")
    calibration: Reliability | None
    notes: list[str] = Field(description="What a reader must know of these metrics.")

    @property
    def title(self) -> str:
        sizes = {"row": self.summary.rows, "photo": self.photos}
        counts = ", ".join(f"{count} {name}{'s' * (count != 1)}" for name, count in sizes.items())
        return f"{self.benchmark}, {self.file}: {counts}"
