"""Say "I cannot tell" and why, so that the user can take another picture or look elsewhere."""

from dehall.evidence.blank import is_blank
from dehall.images import Photo, flaw
from dehall.reasoners.guided.risks import Risk
from dehall.reasoners.protocol import Answer

_REASONS: dict[Risk, str] = {
    "dose": "no dose could be read in the picture, and a guess is not safe. See the leaflet or a pharmacist",
    "date": "no such date could be read in the picture. If it is printed somewhere, photograph that part",
    "price": "no such price could be read in the picture. If it is printed somewhere, photograph that part",
    "allergen": "the look of a food does not show what is in it. Check its list of ingredients",
    "identity": "nothing was found in the picture to say who this is, and faces are not matched to names",
}
_ADVICE = {"too dark": "with more light", "too blurred": "from further back, with the camera held still"}


def cannot_tell(reason: str) -> Answer:
    return Answer(f"I cannot tell: {reason}.")


def refusal(kind: Risk) -> Answer:
    return cannot_tell(_REASONS[kind])


def unfit(photo: Photo) -> Answer | None:
    """The reply for a picture in which nothing can be made out."""
    if fault := flaw(photo):
        return cannot_tell(f"the picture is {fault}. Take another {_ADVICE[fault]}")
    return cannot_tell("the picture is blank or only noise") if is_blank(photo) else None
