"""The words of a question or an answer that carry its meaning."""

from dehall.language.meaning.coverage import is_content
from dehall.language.syntax.parser import parse


def content_words(text: str) -> list[tuple[str, str]]:
    """Each as its base form, which 'holds' and 'holding' share, and as it was written."""
    return [
        (token.entry.verb or token.entry.noun or token.word, text[slice(*token.span)])
        for sentence in parse(text)
        for token in sentence.tokens
        if is_content(token)
    ]
