"""Every setting, once. Arguments win over `DEHALL_*` variables, which win over the profile's defaults."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from dehall.errors import SetupError

Policy = Literal["weigh", "veto", "detector"]
Ablation = Literal[
    "perception", "scene_verification", "question_validation", "claim_verification", "commonsense"
]

LOCAL_MODEL = "hf:HuggingFaceTB/SmolVLM-500M-Instruct"
DETR = "facebook/detr-resnet-50"
OWL_VIT = "google/owlvit-base-patch32"
GROUNDING_DINO = "IDEA-Research/grounding-dino-tiny"
BLIP = "Salesforce/blip-itm-base-coco"
NLI = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


class Settings(BaseSettings):
    """What to run. A part left empty is filled in from the profile."""

    model_config = SettingsConfigDict(env_prefix="DEHALL_", env_ignore_empty=True, extra="forbid")

    profile: Literal["local", "paper"] | None = Field(
        None, description="The set of defaults: local, or paper when a hosted model is named."
    )
    model: str = Field(
        "", description="The vision-language model: hf:REPO_OR_FOLDER, openai:NAME or another PROVIDER:NAME."
    )
    base_url: str = Field("", description="The address of an OpenAI-compatible server, ending in /v1.")
    base_url_key: SecretStr = Field(
        SecretStr(""), description="That server's key, if it wants one. It gets no provider's key."
    )
    detector: str = Field("", description="A DETR, Grounding DINO or OWL-ViT repository or folder, or off.")
    finder: str = Field(
        "",
        description="What boxes words outside the detector's classes: an OWL-ViT or Grounding DINO, or off.",
    )
    matcher: str = Field(
        "", description="A BLIP ITM repository or folder, vlm for the local model's probes, or off."
    )
    reader: str = Field("rapidocr", description="What reads the writing in pictures: rapidocr, or off.")
    search: str = Field(
        "", description="off, serper, searxng, wikipedia, or the path of your passages (JSONL or a folder)."
    )
    searxng_url: str = Field("", description="The address of your SearXNG server.")
    contact: str = Field("", description="Your e-mail or web address, which Wikipedia asks of its clients.")
    judge: str = Field(
        "", description="What judges claims: an NLI repository or folder, or model for the chat model."
    )
    extractor: str = Field(
        "deepset/roberta-base-squad2",
        description="What finds answers in passages: a SQuAD 2.0 repository or folder, or off.",
    )
    ranker: str = Field(
        "cross-encoder/ms-marco-MiniLM-L6-v2",
        description="What ranks passages for the extractor: a cross-encoder's repository or folder.",
    )
    device: str = Field("auto", description="Where local models run: auto, cpu, cuda, cuda:N or mps.")
    calibration: Path | None = Field(None, description="Evidence weights written by dehall calibrate.")
    prompts: Path | None = Field(None, description="A folder of templates that replace those of that name.")
    examples: int = Field(5, ge=0, description="In-context examples in the question validation prompt.")
    timeout: float = Field(60, gt=0, description="Seconds allowed for one hosted model call or search.")
    concurrency: int = Field(16, ge=1, description="Questions in flight at once with a hosted model.")
    policy: Policy = Field(
        "weigh", description="weigh all evidence, veto what the detector misses, or trust the detector alone."
    )
    without: Annotated[tuple[Ablation, ...], NoDecode] = Field(
        (), description="Stages to leave out, separated by commas, for ablations."
    )

    @field_validator("without", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("reader")
    @classmethod
    def _known_reader(cls, value: str) -> str:
        if value not in ("rapidocr", "off") and not value.startswith("object:"):
            raise ValueError("it must be rapidocr or off")
        return value

    @model_validator(mode="after")
    def _fill_from_profile(self) -> Self:
        # A hosted model implies the paper's tools, but only the user can send claims to the web.
        web = self.profile == "paper" and os.environ.get("SERPER_API_KEY")
        self.profile = self.profile or ("paper" if self.hosted else "local")
        paper = self.profile == "paper"
        if paper and not self.model:
            raise ValueError("the paper profile needs a model, such as --model openai:NAME")
        self.model = self.model or LOCAL_MODEL
        if ":" not in self.model:
            raise ValueError(f"model {self.model!r} needs its provider, as in openai:NAME or hf:REPO")
        self.detector = self.detector or (GROUNDING_DINO if paper else DETR)
        self.finder = self.finder or (OWL_VIT if self.detector == DETR else "off")
        self.matcher = self.matcher or (BLIP if paper else "vlm")
        self.search = self.search or ("serper" if web else "off")
        self.judge = self.judge or ("model" if self.hosted else NLI)
        return self

    @property
    def hosted(self) -> bool:
        """Whether the model is a chat model, prompted, rather than a local one, guided."""
        return bool(self.model) and not self.model.startswith("hf:")

    @classmethod
    def load(cls, **values: Any) -> Self:
        """Read the settings, with a one-line error for a wrong one. `None` means not given."""
        try:
            return cls(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            name = f" '{first['loc'][0]}'" if first["loc"] else ""
            raise SetupError(f"Bad setting{name}: {first['msg'].removeprefix('Value error, ')}.") from None
