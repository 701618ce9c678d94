"""Assemble the reasoner and the tools that the settings name. No weights load here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import Any

from dehall.errors import SetupError
from dehall.evidence import Calibration, Look, Scale, Verifier
from dehall.evidence.sources import sources_for
from dehall.images import Photo
from dehall.models.loading import placement
from dehall.presets import Presets, preset_options
from dehall.reasoners import Reasoner
from dehall.settings import Settings
from dehall.state import Usage
from dehall.tools import Detector, Extractor, Judge, Matcher, Reader, Search, named

_PARTS = ("model", "detector", "finder", "matcher", "reader", "search", "judge", "extractor", "reasoner")


@dataclass(frozen=True)
class Toolkit:
    """Everything that the nodes work with."""

    settings: Settings
    reasoner: Reasoner
    detector: Detector | None
    finder: Detector | None
    matcher: Matcher | None
    search: Search | None
    judge: Judge | None
    calibration: Calibration
    reader: Reader | None = None
    extractor: Extractor | None = None
    presets: Mapping[str, "Toolkit"] = field(default_factory=dict)
    """Those that a run's context may name."""
    thorough: bool = False
    """Whether to take every look there is, as when someone doubts an answer."""

    @classmethod
    def create(cls, presets: Presets | None = None, **options: Any) -> "Toolkit":
        """Options are the fields of `Settings`. Any of the parts may be an object instead of a name."""
        others = {name: cls.create(**own) for name, own in preset_options(presets, options).items()}
        if isinstance(options.get("search"), PathLike):
            options["search"] = fspath(options["search"])
        given = {name: options[name] for name in _PARTS if not isinstance(options.get(name), str | None)}
        names = {name: f"object:{type(part).__name__}" for name, part in given.items() if name != "reasoner"}
        options = {name: value for name, value in options.items() if name not in given}
        settings = Settings.load(**options, **names)
        reasoner = given.get("reasoner") or _reasoner(settings, given.get("model"))
        search = named.search(settings, given.get("search"))
        return cls(
            settings,
            reasoner,
            given.get("detector") or named.detector(settings.detector, settings.device),
            given.get("finder") or named.detector(settings.finder, settings.device),
            given.get("matcher") or named.matcher(settings),
            search,
            given.get("judge") or (_judge(settings, reasoner) if search else None),
            Calibration.load(settings),
            given.get("reader") or named.reader(settings),
            given.get("extractor") or (named.extractor(settings) if search else None),
            presets=others,
        )

    def verifier(self, photo: Photo, usage: Usage, unchecked: list[str]) -> Verifier:
        """What checks elements against this photo. It notes calls and faults in the last two arguments."""
        matcher, finder = (None, None) if self.settings.policy == "detector" else (self.matcher, self.finder)
        look = Look(photo, self.detector, matcher, usage, unchecked, finder, self.reader)
        scale = Scale(
            self.calibration, heeds_belief=self.settings.policy != "detector", thorough=self.thorough
        )
        return Verifier(look, scale, sources_for(self.settings.policy))

    def load(self) -> None:
        """Load the vision models now instead of at the first question."""
        for part in (self.reasoner, self.detector, self.finder, self.matcher):
            if load := getattr(part, "load", None):
                load()

    def prepare(self, photos: Sequence[Photo]) -> None:
        """Encode photos together ahead of their questions, where that is quicker: on a GPU."""
        steps = [step for part in (self.detector, self.matcher) if (step := getattr(part, "prepare", None))]
        if steps and placement(self.settings.device)[0].type != "cpu":
            for step in steps:
                step(photos)


def _reasoner(settings: Settings, chat_model: Any) -> Reasoner:
    if settings.hosted:
        from dehall.reasoners.prompted import PromptedReasoner

        return PromptedReasoner.create(settings, chat_model)
    from dehall.models.vlm import shared_vlm
    from dehall.reasoners.guided import GuidedReasoner

    return GuidedReasoner(shared_vlm(settings.model.removeprefix("hf:"), settings.device))


def _judge(settings: Settings, reasoner: Reasoner) -> Judge:
    if settings.judge != "model":
        from dehall.tools.nli import shared_judge

        return shared_judge(settings.judge, settings.device)
    if not isinstance(reasoner, Judge):
        raise SetupError("--judge model needs a chat model; a local model's claims take an NLI judge.")
    return reasoner
