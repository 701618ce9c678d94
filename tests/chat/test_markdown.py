from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dehall.chat.markdown import escape, unescape

PIECES = [*"\\`*_[]()<>!#+-=|~$&:. \n", "a", "é", "12", "&amp;", "```", "    ", "http://example.org"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
@example("![x](http://example.org/x.png) <img src=x> **bold** _it_ `code`")
@example("2. There are two.\n- a\n# b\n> c\nd\n===\n\n[x]: http://example.org\n\na | b\n:-- | --")
def test_escaped_text_renders_as_itself(text):
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(escape(text))
    assert {block.type for block in blocks} <= {"paragraph_open", "inline", "paragraph_close"}
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} <= {"text", "softbreak"}
    assert " ".join(token.content for token in inline).split() == text.split()
    assert unescape(escape(text)).split() == text.split()


def test_ordinary_prose_is_left_alone():
    prose = "B. Yes, it's a well-kept car (red & white), 2.5 m long: see IMG_1.jpg!"
    assert escape(prose) == prose


def test_prices_do_not_become_mathematics():
    assert escape("$5 or $6") == r"\$5 or \$6"
