"""From a question and an album to the pictures that it is about, and what to ask of each."""

import re
from dataclasses import dataclass

from dehall import limits
from dehall.album.comparisons import NAMED, Comparison, compared, compares, is_which_photo
from dehall.album.naming import Album, Reference, about_one
from dehall.errors import LimitError
from dehall.language import join_words, read_question
from dehall.language.sentences import splice

_OF_TWO = re.compile(r"(?i)\b(?:more|fewer|less|\w{3,}er)\b")


@dataclass(frozen=True)
class Enquiry:
    pictures: tuple[int, ...]
    """Their places in the album. In a comparison, the one that is compared comes first."""
    each: str
    """What to ask of each. Empty if no answer about each could settle the question."""
    comparison: Comparison | None = None
    numbered: str = ""
    """The question with each picture called by its number, for a model that sees them together."""

    @property
    def needed(self) -> tuple[int, ...]:
        """The pictures to look at. Raises `LimitError` if they are too many."""
        if (size := len(self.pictures)) > (limit := limits.PHOTOS_PER_QUESTION):
            raise LimitError(f"That is {size} photos; the limit for one question is {limit}.")
        return self.pictures if self.each else ()


def enquire(question: str, album: Album, *, together: bool = False) -> Enquiry:
    """`together` says that the model can see pictures together, and so take what is not understood here."""
    references = album.references(question)
    named = tuple(dict.fromkeys(picture for reference in references for picture in reference.pictures))
    masked = splice(question, [(reference.span, NAMED) for reference in references])
    group = " ".join(question[slice(*each.span)] for each in references if len(each.pictures) > 1)
    several = len(named or album.current) > 1
    comparison = None
    if len(album.names) > 1 and compares(masked, group, several=several, new=bool(album.sent)):
        comparison = compared(masked, group, about_one(question, references))
    elif several and together and not read_question(question).analysed:
        comparison = Comparison("other", question)
    if comparison is None:
        # A picture that was just sent is not passed over because the words name another.
        pictures = sorted({*named, *album.sent} if named and len(album.sent) == 1 else named or album.current)
        return Enquiry(tuple(pictures), about_one(question, references))
    numbered = splice(question, [(each.span, _numbers(each)) for each in references])
    each = comparison.each if together or comparison.kind != "other" else ""
    return Enquiry(_rivals(masked, named, album), each, comparison, numbered)


def _rivals(masked: str, named: tuple[int, ...], album: Album) -> tuple[int, ...]:
    if len(named) > 1:
        return named
    here, everything = album.current[-1], range(len(album.names))
    if named:
        others = [each for each in album.current if each != named[0]] or [here - 1 if here else 1]
        # 'Than the last photo' cannot mean the one that came with the words.
        if named[0] == here and re.search(
            rf"(?i)\b(?:than|as|like|to|from|with)\b[^{NAMED}]*{NAMED}", masked
        ):
            return (here, *others)
        return (*others, named[0]) if re.search(rf"(?i)\bthan\b.*{NAMED}", masked) else (named[0], *others)
    if len(album.sent) > 1:
        return tuple(album.sent)
    if is_which_photo(masked) and not (len(album.current) == 2 and _OF_TWO.search(masked)):
        return tuple(everything)
    return tuple(album.current) if len(album.current) > 1 else (here, here - 1 if here else 1)


def _numbers(reference: Reference) -> str:
    return join_words([f"photo {picture + 1}" for picture in reference.pictures])
