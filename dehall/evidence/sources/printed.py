"""A printed word is not an object. That a menu shows no burger does not make "it lists a burger" false."""

from dehall.evidence.case import Case, Observation, Source
from dehall.images.printed import is_mostly_print
from dehall.language import plural
from dehall.language.lexicon import is_word
from dehall.state import Evidence, SceneObject
from dehall.writing import Page
from dehall.writing.matching import best_match

_LISTS = ("menu", "receipt", "label", "list", "invoice", "screenshot")


class Named(Source[SceneObject]):
    """Withholds the verdict on a thing that was not seen, if its name is printed."""

    kind, name, tool, cost, final = "object", "named", "reader", 9.0, True

    def applies(self, case: Case[SceneObject]) -> bool:
        if not case.said or (case.odds or 0) >= 0 or case.look.reader is None:
            return False
        listed = bool(case.scene.writings) or any(each.label in _LISTS for each in case.scene.objects)
        return listed or is_mostly_print(case.look.photo)

    def observe(self, case: Case[SceneObject]) -> Observation | None:
        page, label = Page(case.look.read()), case.element.label
        for name in (label, plural(label)):
            if (match := best_match(name, page, is_word)) and match.likeness == 1:
                boxes = [cell.line.box for cell in match.cells]
                return Observation({}, [Evidence(tool="reader", boxes=boxes, note="its name is printed")])
        return None
