"""Put what is printed in place of wrong writing, or take the wrong writing out."""

import re
from collections.abc import Iterator, Sequence

from dehall.language.lexicon import look_up
from dehall.language.wording import article, capitalised
from dehall.language.writing.mentions import Mention, Part, sentences_with_writing
from dehall.language.writing.pieces import Pieces
from dehall.state import Claim, Element, SceneGraph, Span, Writing
from dehall.writing.matching import fold

Edit = tuple[int, int, str]

_ALONE = re.compile(r"[\s>#*_]*(?:(?:[-+•]|\d{1,3}[.)])[\s*_]+)?")
_DETERMINER = re.compile(r"the|an?|this|that|his|her|its|their|my|our|your|one|\w+['’]s", re.I)
_MAIN_VERB = re.compile(r"(?:is|are|was|were|has|have|does|\w+s)\b")


def mend_writings(
    text: str, scene: SceneGraph, claims: Sequence[Claim] = ()
) -> tuple[str, SceneGraph, list[Claim]]:
    """The text with its contradicted writing mended, and the other elements at their new places."""
    wrong = {each.span: each for each in scene.writings if each.verdict == "contradicted"}
    if not wrong:
        return text, scene, list(claims)
    said = {fold(each.text) for each in scene.writings if each.verdict != "contradicted" and not each.label}
    asked = any(each.role != "stated" for each in wrong.values())
    edits: list[Edit] = []
    for pieces in (Pieces(text), Pieces(text, on_page=True)):
        found = list(sentences_with_writing(pieces, asked=asked))
        mentioned = {(m.writing.span, m.writing.label) for parts in found for p in parts for m in p.mentions}
        if mentioned >= {(each.span, each.label) for each in scene.writings}:
            break
    for parts in found:
        cut = []
        for mention in (each for part in parts for each in part.mentions if each.writing.span in wrong):
            writing = wrong[mention.writing.span]
            new = fold(writing.found or "")
            if new and not writing.negated and (writing.label or new not in said):
                said.add(new)
                edits += _replaced(text, writing)
            else:
                cut.append(mention)
        edits += _cuts(text, parts, cut)
    scene = SceneGraph.of(each for each in scene.model_copy(deep=True).elements if each.kind != "writing")
    claims = [claim.model_copy() for claim in claims]
    placed: list[Element | Claim] = [*scene.elements, *claims]
    reach = len(text)
    for start, end, words in sorted(edits, reverse=True):
        end, reach = max(start, min(end, reach)), start
        text = text[:start] + words + text[end:]
        for each in placed:
            each.span = each.span and _moved(each.span, start, end, len(words))
    for each in placed:
        if each.span is None:
            each.verdict = "unknown"
    return text, scene, claims


def asked_instead(question: str, scene: SceneGraph) -> str | None:
    """'Why does it say "X"?' has nothing left to ask if it does not, and nothing stands in its place."""
    for each in scene.writings:
        if each.role == "presumed" and each.verdict == "contradicted" and each.span and not each.found:
            described = re.search(
                r"\b(?:that|which|with|saying|reading|marked|labell?ed|a|the)\b(?: \w+){0,2}? \W?$",
                question[: each.span[0]],
            )
            if not described or re.search(
                r"\b(?:does|do|is)\b.* (?:say|read) \W?$", question[: each.span[0]]
            ):
                return "What is written in the picture?"
    return None


def _replaced(text: str, writing: Writing) -> Iterator[Edit]:
    (start, end), found = writing.span or (0, 0), " ".join((writing.found or "").split())
    if (sign := re.match(r"[$€£¥₹]", writing.text)) and found[:1].isdecimal():
        found = sign[0] + found
    # What a picture says stays text: it closes no quotation or cell, and opens no link or tag.
    yield start, end, " ".join(re.sub(r'[\\`*\[\]<>|"“”]', " ", found).split())
    yield from _agreeing(text, start, found)


def _cuts(text: str, parts: list[Part], cut: list[Mention]) -> Iterator[Edit]:
    gone = [part for part in parts if part.mentions and _goes(text, part, cut)]
    kept = [part for part in parts if part not in gone]
    if gone and all(part.whole and not part.mentions for part in kept):
        yield _sentence(text, parts[0].span[0], parts[-1].span[1])
        return
    for at, part in enumerate(parts):
        if part not in gone:
            for mention in (each for each in part.mentions if each in cut):
                yield from _words(text, mention, part)
        elif kept[0].span < part.span:
            closing = text[part.span[0] - 1 : part.span[0]] + text[part.span[1] :][:1] == "()"
            yield parts[at - 1].span[1], part.span[1] + closing, ""
        elif not at and parts[1].mentions and parts[1].mentions[0].span[0] == parts[1].span[0]:
            # 'The sign says "A" and "B"' keeps its opening for "B".
            yield part.mentions[0].span[0], parts[1].span[0], ""
        else:
            following = parts[at + 1]
            opens = following is kept[0] and text[parts[0].span[0]].isupper()
            start = len(text[: part.span[0]].rstrip("*_"))
            yield start, following.span[0] + opens, capitalised(text[following.span[0]]) * opens


def _goes(text: str, part: Part, cut: list[Mention]) -> bool:
    """Whether nothing is left of it, or only a subject: 'The top of the box (reads "X")'."""
    if not all(mention in cut for mention in part.mentions):
        return False
    start, end = part.mentions[0].words
    named = re.match(r"(?i:the|its|this|that)\b", text[slice(*part.span)])
    return part.whole or bool(named and end == part.span[1] and _MAIN_VERB.match(text, start))


def _words(text: str, mention: Mention, part: Part) -> Iterator[Edit]:
    start, end = mention.span if part.whole and not mention.writing.label else mention.words
    if text[part.span[0]] == "|":
        yield *mention.span, "?"
        return
    if re.match(r"(?i:number)\b", text[start:end]) and (bare := _undetermined(text, part.span[0], start)):
        # Its number stood for an article: 'wears bib number 7' leaves 'wears a bib'.
        at = bare[0]
        opens = at == part.span[0] and text[at].isupper()
        word = article(text[at:end].split()[0].lower())
        yield at, at + opens, f"{capitalised(word)} {text[at].lower()}" if opens else f"{word} "
        start += len("number ") * (at == start)
    if (gap := len(text[end:]) - len(text[end:].lstrip(" "))) and end < part.span[1]:
        opens = text[start].isupper() and start == part.span[0]
        yield start, end + gap + opens, capitalised(text[end + gap]) * opens
        yield from _agreeing(text, start, text[end + gap :])
    else:
        stop = re.search(r"[.!?](?=\W$)", text[start:end])
        yield len(text[:start].rstrip(" ")), end, stop[0] if stop else ""


def _undetermined(text: str, start: int, end: int) -> Span | None:
    """The nouns and adjectives that end here, which may be none. None if they have a determiner."""
    at = end
    for word in reversed(list(re.finditer(r"[\w'’-]+", text[start:end]))):
        entry = look_up(word[0].lower())
        if _DETERMINER.fullmatch(word[0]):
            return None
        if not entry.usual.startswith(("NN", "JJ")) or entry.plural or word[0].endswith("ing"):
            break
        at = start + word.start()
    return at, end


def _sentence(text: str, start: int, end: int) -> Edit:
    """Cut a sentence with its stop and the space after it, or its whole line if it has one to itself."""
    line = text.rfind("\n", 0, start) + 1
    end = len(text) - len(text[end:].lstrip(".!?*_ "))
    if text[end : end + 1] not in ("\n", ""):
        return len(text[:start].rstrip("*_")), end, ""
    if _ALONE.fullmatch(text, line, start):
        return line, end + 1, ""
    return len(text[:start].rstrip(" *_")), end, ""


def _agreeing(text: str, start: int, following: str) -> Iterator[Edit]:
    if (found := re.search(r"\b([Aa])n?(?= \W?$)", text[:start])) and (word := re.search(r"\w+", following)):
        yield *found.span(), found[1] + article(word[0].lower())[1:]


def _moved(span: Span, start: int, end: int, length: int) -> Span | None:
    """A span after an edit. None if the edit took all of it."""
    if start <= span[0] and span[1] <= end and end - start > 1:
        return None
    first, last = (min(at, start) if at < end else at + length - (end - start) for at in span)
    return first, last
