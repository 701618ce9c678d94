"""Which of a file's columns hold the id, the image and the words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from dehall.errors import InputError
from dehall.files import Record
from dehall.files.tables import tidy

USUAL = {
    "id": ["id", "question_id"],
    "image": (
        "image image_path file_name image_file image_name filename file_path img file path picture photo "
        "image_url src url"
    ).split(),
    "question": ["question", "prompt"],
    "text": ["text", "caption", "alt", "alt_text", "description"],
}
"""The names that each part of a row goes by, in order of preference."""


@dataclass(frozen=True)
class Columns:
    """The tidy names of the columns that each part may come from."""

    id: str | None
    image: list[str]
    words: list[dict[str, str]]
    """Each name with its part, in ranks. A row's words come from the first rank in which it has any."""

    @classmethod
    def of(cls, records: Sequence[Record], named: Mapping[str, str], *, has_question: bool) -> Self:
        """Choose the columns: those that the user `named` by part, or else those of a usual name."""
        present = {name: None for record in records for name in record.fields}
        chosen = {part: tidy(name) for part, name in named.items()}

        def refusal(problem: str) -> InputError:
            return InputError(f"{records[0].place}: {problem} The columns are {', '.join(present)}.")

        for part, name in chosen.items():
            if part not in USUAL:
                raise InputError(f"A row has no part '{part}'. Choose from {', '.join(USUAL)}.")
            if name not in present:
                raise refusal(f"there is no column '{named[part]}'.")
        found = {part: [name for name in names if name in present] for part, names in USUAL.items()}
        found |= {part: [name] for part, name in chosen.items()}
        if not found["image"]:
            raise refusal("no column names the image. Choose one with --image-column.")
        words = {name: part for part, name in chosen.items() if part in ("question", "text")}
        if words and has_question:
            raise InputError("--question is asked of every image, so no column of words can be named too.")
        ranks = [words] if words or has_question else _usual_words(records, found)
        if not has_question and not any(ranks):
            raise refusal("a row needs words. Give --text-column, --question-column or --question.")
        return cls(chosen.get("id") or _id_column(records), found["image"], ranks)

    def image_of(self, record: Record) -> str | None:
        return next((name for name in self.image if _has_words(record, name)), None)

    def words_of(self, record: Record) -> dict[str, str]:
        """The columns that hold this row's words, each with its part."""
        filled = ({name: rank[name] for name in rank if _has_words(record, name)} for rank in self.words)
        words = next(filter(None, filled), {})
        if len(words) > 1 and not words.keys() <= {"question", "text"}:
            raise InputError(
                f"{record.place}: there are words in {' and in '.join(map(repr, words))}. "
                "Choose with --text-column or --question-column."
            )
        return words


def _id_column(records: Sequence[Record]) -> str | None:
    if any(record.fields.get("id") not in (None, "") for record in records):
        return "id"
    ids = [record.fields.get("question_id") for record in records]
    usable = {each for each in ids if type(each) in (str, int) and each != ""}
    return "question_id" if len(usable) == len(ids) else None


def _usual_words(records: Sequence[Record], found: dict[str, list[str]]) -> list[dict[str, str]]:
    parts = {name: part for part in ("question", "text") for name in found[part]}
    if "text" in parts and not found["question"] and _text_asks(records):
        parts["text"] = "question"
    own = {name: part for name, part in parts.items() if name in USUAL}
    return [own, {name: part for name, part in parts.items() if name not in own}]


def _text_asks(records: Sequence[Record]) -> bool:
    """Whether `text` holds questions, as it does beside `question_id` in POPE's and LLaVA's files."""
    texts = [record for record in records if _has_words(record, "text")]
    if "question_id" in records[0].fields:
        return 2 * sum("?" in record["text"] for record in texts) > len(texts)
    asking = [record for record in texts if record["text"].rstrip().endswith("?")]
    if 2 * len(asking) > len(texts):
        raise InputError(
            f"{asking[0].place}: this text is a question, as most are. To ask them, give "
            "--question-column text. To check them as statements, give --text-column text."
        )
    return False


def _has_words(record: Record, name: str) -> bool:
    return isinstance(value := record.fields.get(name), str) and bool(value.strip())
