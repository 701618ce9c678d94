"""Text for searching: its words, its passages, and a query with no operators in it."""

import re
import textwrap

from langchain_text_splitters import RecursiveCharacterTextSplitter
from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

PASSAGE_CHARACTERS = 600
QUERY_CHARACTERS = 300

# Quotes, field: prefixes, !bangs, wildcards, grouping, -exclusion and 1..5 ranges, over all three services.
_OPERATOR_SIGNS = re.compile(r"""["“”„‟«»＂:!?*~|&()\[\]{}<>^\\/@#$+=\x00-\x1f\x7f]|(?<!\w)['-]+|\.{2,}""")
_OPERATOR_WORDS = re.compile(r"\b(AND|OR|NOT|AROUND)\b")

_SPLITTER = RecursiveCharacterTextSplitter(
    separators=[r"\n\s*\n", r"(?<=[.!?])\s+", r"\n", r"\s", ""],
    is_separator_regex=True,
    chunk_size=PASSAGE_CHARACTERS,
    chunk_overlap=0,
)


def analyzer() -> TextAnalyzer:
    """Cuts text into English stems, without case, accents or stop words."""
    builder = TextAnalyzerBuilder(Tokenizer.simple())
    for step in (
        Filter.lowercase(),
        Filter.ascii_fold(),
        Filter.stopword("english"),
        Filter.stemmer("english"),
    ):
        builder = builder.filter(step)
    return builder.build()


def stems(text: str) -> set[str]:
    """The words of a text as the index knows them."""
    return set(analyzer().analyze(text))


def split_passages(text: str) -> list[str]:
    """Cut a text between paragraphs or sentences into pieces short enough to judge."""
    pieces = _SPLITTER.split_text(text) if len(text) > PASSAGE_CHARACTERS else [text]
    return [passage for piece in pieces if (passage := " ".join(piece.split()))]


def best_passage(text: str, query: str) -> str:
    """The first of a text's passages that has the most of the query's words."""
    wanted = stems(query)
    return max(split_passages(text), key=lambda passage: len(wanted & stems(passage)), default="")


def plain_query(text: str) -> str:
    """A claim's words with nothing that a search service would obey, within the length that all accept."""
    words = _OPERATOR_WORDS.sub(lambda word: word[0].lower(), _OPERATOR_SIGNS.sub(" ", text))
    return next(iter(textwrap.wrap(" ".join(words.split()), QUERY_CHARACTERS, break_on_hyphens=False)), "")
