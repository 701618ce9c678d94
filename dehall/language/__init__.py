"""English for the guided reasoner: read questions and texts, mend them, and put findings into words.

`syntax` parses, `meaning` finds the elements and `editing` rewrites. No model is involved.
"""

from dehall.language.editing.correction import correct_text
from dehall.language.editing.declaratives import statement_of
from dehall.language.editing.references import resolve_references
from dehall.language.editing.revision import revise_question
from dehall.language.editing.subjects import as_common, asked_of, claim_of, in_general, is_labelled
from dehall.language.meaning.content import content_words
from dehall.language.meaning.knowing import odds_of_knowledge
from dehall.language.meaning.pointing import find_pointer
from dehall.language.meaning.questions import read_question
from dehall.language.meaning.texts import read_text
from dehall.language.reading import Form, Reading
from dehall.language.vocabulary import (
    ClassMatch,
    alternatives,
    basic_colour,
    detector_classes,
    family,
    hues,
    is_expanse,
    is_scenery,
    is_support,
    opposite,
    rivals,
)
from dehall.language.wording import (
    as_said,
    be,
    called,
    caption_for,
    counted,
    in_its_words,
    is_plural,
    join_words,
    number_word,
    plural,
    question_for,
    sentence,
    singular,
    spelled,
    turned,
    with_article,
)
from dehall.language.words.properties import COLOURS

__all__ = [
    "COLOURS",
    "ClassMatch",
    "Form",
    "Reading",
    "alternatives",
    "as_common",
    "as_said",
    "asked_of",
    "basic_colour",
    "be",
    "called",
    "caption_for",
    "claim_of",
    "content_words",
    "correct_text",
    "counted",
    "detector_classes",
    "family",
    "find_pointer",
    "hues",
    "in_general",
    "in_its_words",
    "is_expanse",
    "is_labelled",
    "is_plural",
    "is_scenery",
    "is_support",
    "join_words",
    "number_word",
    "odds_of_knowledge",
    "opposite",
    "plural",
    "question_for",
    "read_question",
    "read_text",
    "resolve_references",
    "revise_question",
    "rivals",
    "sentence",
    "singular",
    "spelled",
    "statement_of",
    "turned",
    "with_article",
]
