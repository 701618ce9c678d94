"""Open questions: the model writes the answer, and each word is checked or else listed as unchecked."""

import re

from dehall import language
from dehall.images import has_colour
from dehall.language import Reading
from dehall.language.sentences import sentences, splice
from dehall.language.words.grammar import PREDICATES
from dehall.models.vlm import Vlm
from dehall.reasoners.guided.asking import on_its_word, say, view_of
from dehall.reasoners.guided.colours import NO_COLOUR
from dehall.reasoners.guided.declining import cannot_tell, refusal
from dehall.reasoners.guided.risks import guessed
from dehall.reasoners.protocol import Answer, Turn
from dehall.state import SceneGraph, SceneObject, Unread

# The answer to such a question names things that need not be in the picture.
_SUPPOSING = re.compile(
    r"\b(would|could|might|should|will|if|why|missing|lack\w*|need\w*|next(?! to)|not|for\W*$)\b", re.I
)
_AT_LENGTH = re.compile(r"\b(detail\w*|thorough\w*|everything|length|paragraph)\b", re.I)
_ASKING_FOR = re.compile(r"^(?:what|which)(?: (?:kind|type|sort) of)? \w+(?= (?:is|are)\b)", re.I)
_CAPTION = "Provide a one-sentence caption for the provided image."
_ITS_WORD = "only the model's word backs it"


def description(vlm: Vlm, turn: Turn, thing: SceneObject | None) -> Answer:
    """The picture, or one thing in it. Every sentence is probed whole, as in `check`."""
    if turn.rejected and turn.rejected.said:
        text = language.correct_text(turn.rejected.text, turn.rejected.said, [])
    elif _AT_LENGTH.search(turn.text):
        text = say(vlm, turn, turn.text, sentences=4)
    elif thing:
        view = view_of(turn, thing, several=language.as_said(thing, turn.text) != thing.label)
        text = say(vlm, turn, f"Describe the {language.as_said(thing, turn.text)} in one sentence.", box=view)
    else:
        # Left to run on, a small model soon invents names and numbers.
        text = say(vlm, turn, _CAPTION)
    text = _in_its_tones(turn, text)
    text = splice(text, [(span, "") for span in sentences(text) if guessed(text[slice(*span)])])
    read = language.read_text(text)
    if not read.scene.elements and not read.unread:
        return on_its_word(turn, text, "Nothing in this description could be checked.")
    return Answer(text, 1.0, said=read.scene, quick=True, unread=_unread(read, []))


def open_answer(vlm: Vlm, turn: Turn, reading: Reading) -> Answer:
    """The model's reply. That it agrees with a sentence of its own is no check, so only the parts count."""
    if turn.rejected and turn.rejected.said:
        if guess := _invented(turn.rejected.said, reading):
            return cannot_tell(f"the model guessed {guess}, but the checks found none")
        text = language.correct_text(turn.rejected.text, turn.rejected.said, [])
    else:
        text = say(vlm, turn, reading.stem)
    if kind := guessed(text):
        return (
            cannot_tell(f"no source gave the {kind}, and it is not guessed") if turn.claims else refusal(kind)
        )
    if reading.needs_knowledge:
        return on_its_word(turn, text, "This rests on the model's own knowledge.")
    if (
        language.hues(text := _in_its_tones(turn, text))
        and not has_colour(turn.photo)
        and len(text.split()) < 4
    ):
        return cannot_tell(NO_COLOUR)
    if not text or _SUPPOSING.search(reading.stem):
        return on_its_word(turn, text, "This is the model's reasoning, which the picture cannot confirm.")

    text, read = _as_statement(reading.stem, text)
    said = SceneGraph.of(each for each in read.scene.elements if each.kind != "clause")
    loose = [words for clause in read.scene.clauses for words in clause.rest]
    asked = {lemma for lemma, _ in language.content_words(reading.stem)}
    news = [each for each in loose if not {lemma for lemma, _ in language.content_words(each)} <= asked]
    if unread := _unread(read, [span for words in news or loose if (span := _span(text, words))]):
        return Answer(text, said=said, quick=True, unread=unread)
    if loose or not _adds_to(said, reading):
        return on_its_word(turn, text, f"This answer is unchecked, because {_ITS_WORD}.")
    given = {lemma for lemma, _ in language.content_words(text)}
    wanted = language.content_words(_ASKING_FOR.sub("What", reading.stem))
    if passed := [word for lemma, word in wanted if lemma not in given]:
        fragment = passed[0] == "than" or passed[-1] in PREDICATES  # Such as “side on”.
        fits = "answers" if fragment else f"fits “{' '.join(passed)}” in"
        turn.unchecked.append(f"It was not checked that this {fits} the question.")
    return Answer(text, None if passed else 1.0, said=said, quick=True)


def _as_statement(question: str, reply: str) -> tuple[str, Reading]:
    """'A sofa.' as 'The cat is on a sofa.', if the grammar reads all of that, so that it is checked."""
    stated = language.statement_of(question, reply)
    article, _, rest = stated.partition(" ")
    if stated != reply and article in ("A", "An") and f"the {rest.partition(' ')[0]}" in question.lower():
        stated = f"The {rest}"
    whole = language.read_text(stated)
    understood = whole.scene.relations or whole.scene.attributes
    if stated == reply or (understood and not whole.unread and not any(c.rest for c in whole.scene.clauses)):
        return stated, whole
    return reply, language.read_text(reply)


def _unread(read: Reading, loose: list[tuple[int, int]]) -> list[Unread]:
    general = [Unread(span=each.span, reason="it is outside knowledge") for each in read.claims if each.span]
    return [*read.unread, *general, *(Unread(span=span, reason=_ITS_WORD) for span in loose)]


def _span(text: str, words: str) -> tuple[int, int] | None:
    found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text)
    return found.span() if found else None


def _adds_to(said: SceneGraph, reading: Reading) -> bool:
    return any(each.role == "seen" for each in reading.scene.with_seen(said).elements)


def _invented(said: SceneGraph, reading: Reading) -> str | None:
    """What the reply named, if nothing that it brought in is there."""
    named = [each for each in reading.scene.with_seen(said).objects if each.role == "seen"]
    absent = bool(named) and all(each.verdict == "contradicted" and not each.found for each in named)
    return language.with_article(language.spelled(named[0].label)) if absent else None


def _in_its_tones(turn: Turn, text: str) -> str:
    """The text without the hues that it gives to things, if the picture has none."""
    if not language.hues(text) or has_colour(turn.photo):
        return text
    scene = language.read_text(text).scene
    for each in scene.attributes:
        if language.hues(each.value):
            each.verdict = "contradicted"
    return language.correct_text(text, scene, []) or text
