"""A checked text, parsed: its blocks, their sentences, and the clauses that assert something."""

from dataclasses import dataclass, field

from dehall.language.markup.blocks import Block, Layout
from dehall.language.meaning.antecedents import antecedents
from dehall.language.meaning.coverage import CODE, FOREIGN, QUOTED, UNPARSED, is_content
from dehall.language.meaning.elements import is_visible_thing
from dehall.language.meaning.english import is_foreign_sentence
from dehall.language.meaning.stance import asserted
from dehall.language.sentences import sentences
from dehall.language.syntax.likes import link_likes
from dehall.language.syntax.parser import parse_sentence
from dehall.language.syntax.phrases import Phrase
from dehall.language.syntax.records import link_cell
from dehall.language.syntax.tree import Clause, Sentence
from dehall.language.words.classes import GROUPS
from dehall.state import Unread

_NOT_READ = {"quotation": QUOTED, "code": CODE}


@dataclass
class Passage:
    """Reading and correcting share it, so that they agree on what the text asserts."""

    blocks: dict[Block, list[Sentence]] = field(default_factory=dict)
    stated: dict[Sentence, list[Clause]] = field(default_factory=dict)
    """Each English sentence, with the clauses that say something of the picture or the world."""
    meant: dict[Phrase, Phrase] = field(default_factory=dict)
    """What each pronoun stands for."""
    unread: list[Unread] = field(default_factory=list)


def parse_passage(plain: str, layout: Layout) -> Passage:
    """`plain` is the text with spaces in place of its markup."""
    passage = Passage()
    for block in layout.blocks:
        if block.kind in _NOT_READ:
            words = plain[slice(*block.span)]
            span = block.span[0] + len(words) - len(words.lstrip()), block.span[0] + len(words.rstrip())
            passage.unread += [Unread(span=span, reason=_NOT_READ[block.kind])] if words.strip() else []
            continue
        offset = block.span[0]
        spans = [(offset + start, offset + end) for start, end in sentences(plain[slice(*block.span)])]
        own = passage.blocks[block] = [each for span in spans if (each := parse_sentence(plain, span))]
        if own and block.about and (first := passage.blocks.get(block.about)):
            link_cell(first[0], own[0], block.counts)
        for sentence in own:
            if is_foreign_sentence(sentence):
                passage.unread.append(Unread(span=sentence.outer, reason=FOREIGN))
            elif block.kind == "text" or (block.in_json and _things(sentence)):
                passage.stated[sentence] = []
            elif not _only_names_a_field(sentence):
                passage.unread.append(Unread(span=sentence.outer, reason=UNPARSED))
    link_likes(list(passage.stated))
    passage.stated = {sentence: asserted(sentence) for sentence in passage.stated}
    passage.meant = antecedents(list(passage.stated))
    return passage


def _things(sentence: Sentence) -> list[str]:
    return [phrase.noun for phrase, _, _ in sentence.phrases() if is_visible_thing(phrase)]


def _only_names_a_field(label: Sentence) -> bool:
    """'Colour' and 'Animal' do. A column of 'Dogs' or 'Raining' says something, but only with its cells."""
    said = list(filter(is_content, label.tokens))
    nominal = all(token.entry.noun and token.tag not in ("NUM", "ING", "PREP") for token in said)
    return nominal and all(noun in GROUPS or noun == "person" for noun in _things(label))
