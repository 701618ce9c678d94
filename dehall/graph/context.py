"""What one run may choose: a preset that the operator defined, never a model, key or address of its own."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, Literal, TypeVar

from pydantic import Field, InstanceOf, create_model, model_validator

from dehall.errors import InputError
from dehall.images import Photo
from dehall.settings import Settings
from dehall.state.graph_state import Context
from dehall.toolkit import Toolkit

C = TypeVar("C", bound=Context)

_A_KEY = re.compile(r"(^|_)api_?key$", re.IGNORECASE)


class RunContext(Context):
    """A context as the nodes read it. A subgraph gets its parent's, which may be anything."""

    preset: Any = None

    @classmethod
    def of(cls, given: object) -> "RunContext":
        return cls.model_validate(given or {}, from_attributes=True)

    def toolkit(self, kit: Toolkit) -> Toolkit:
        if not kit.presets or not self.preset:
            return kit
        check_choices({"preset": self.preset}, kit.presets)
        return kit.presets[self.preset]


class Loan(RunContext):
    """What only a caller in this process can give a run. No checkpoint stores it."""

    photo: InstanceOf[Photo] | None = None
    """It stands in for `image`."""
    closer: bool = False

    def toolkit(self, kit: Toolkit) -> Toolkit:
        return replace(super().toolkit(kit), thorough=self.closer)


def context_schema(kit: Toolkit, base: type[C]) -> type[C]:
    """`base`, with the toolkit's presets to choose from if it has any."""

    def checked(given: Any) -> Any:
        if isinstance(given, dict):
            check_choices(given, kit.presets)
        return given

    names: Any = Literal[tuple(kit.presets)] if kit.presets else None
    described = Field(None, description="One of the operator's named sets of settings.")
    fields: dict[str, Any] = {"preset": (names | None, described)} if names else {}
    validators: dict[str, Any] = {"checked": model_validator(mode="before")(checked)}
    return create_model(
        base.__name__, __base__=base, __doc__=base.__doc__, __validators__=validators, **fields
    )


def check_choices(context: Mapping[str, Any], presets: Collection[str]) -> None:
    """Refuse what a caller might take to have chosen the models, and a preset that does not exist."""
    offer = f"The presets are {', '.join(presets)}." if presets else "No presets are defined."
    for name in context:
        if name in Settings.model_fields or _A_KEY.search(name):
            raise InputError(f"A run cannot set '{name[:60]}', only choose a 'preset'. {offer}")
    if (chosen := context.get("preset")) and chosen not in list(presets):
        raise InputError(f"There is no such preset. {offer}")
