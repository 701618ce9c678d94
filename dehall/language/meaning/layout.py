"""Set a question's listed options and its instructions on how to reply apart from the question proper."""

import re

from dehall.language.words.grammar import COMMANDS
from dehall.state import Span

_MARKER = re.compile(
    r"""(?:(?<=[\s?:,;])|^) (?:[-*•]\ )? \*{0,2} [(\[]? ([A-Ha-h])
        (?: [)\]] | [.:](?=[\s*]|\w\w) | \ -(?=\ ) | (?<=\n[A-H])(?=\ ) ) [.:]? \*{0,2}""",
    re.X,
)
_NUMERAL = re.compile(r"(?<=[\s?:,;])\*{0,2}[(\[]?([1-9])(?:[)\]]|\.(?!\d))\.?\*{0,2}")
_REQUEST = re.compile(
    rf"(?:wh(?:at|ich|o|ere|y)|how|is|are|do|does|can you|{'|'.join(sorted(COMMANDS))})\b.* \w", re.I
)
_AGREEMENT = (
    r"(?:is (?:that|this|the (?:following|above))(?: statement| claim)?|am i) (?:true|correct|right|accurate)"
)
_VERDICT = re.compile(rf"\b(?:true or false|yes or no|{_AGREEMENT})\b", re.I)
_TO_AGREE = re.compile(rf"\b{_AGREEMENT}(?: or (?:false|not))? ?(?:[?:]|$)", re.I)
_BEFORE_SIDES = re.compile(r"\?(?= (?:left or right|above or below)\?)", re.I)
_HEADING = re.compile(r"\b(?:the )?(?:options|choices|answers|candidates)(?: are)?\s{0,9}:?\s{0,9}$", re.I)
_INSTRUCTION = re.compile(
    r"""(?:(?<=[.?!\n(,:;])|^|\ and(?=\ (?:give|answer|reply)))[ (]{0,9}(?:please,?\ )?(?:just\ |only\ )?(?:
        (?:answer|reply|respond|output|say)\b(?!\ (?:what|where|how|who|why|which|if|whether|me)\b)
          (?![^.?!\n]{0,200}:\s{0,9}\w)
      | (?:give|provide|use|keep|choose|select|pick|return|write|be|in)\b(?=[^.?!\n]{0,60}
          \b(?:answer|letter|option|word|phrase|sentence|brief|short|concise|number(?!\ of)|digit|integer)s?\b
          [^?\n]{0,60}(?:[.!\n]|$))
      | (?:(?:take|have)\ a\ (?:\w{1,9}\ )?)?(?:look|examine|study|consider)
          (?=[\w ]{0,30}\ (?:image|photo|picture)(?:\ \w{1,9}ly)?[.!\n])
      | (?=(?:yes\ ?(?:or|/)\ ?no|true\ or\ false|one\ word|short\ answer|thanks|thank\ you)
          \b[^:\n]{0,12}(?:\n|$))
    )[^.?!\n]{0,200}[.?!]?""",
    re.I | re.X,
)
_LABEL = re.compile(
    r"^\s{0,9}(?:hey,? )?(?:(?:quick |one more |next )?question|quick one|q"
    r"|yes or no|true or false|in (?:one|a) word"
    r"|(?:please )?answer[^:.?\n]{0,60})"
    r"(?:\s?[:,]| [-–—])",
    re.I,
)


def split_layout(text: str) -> tuple[str, dict[str, str]]:
    """The text with all but the question blanked out, so that spans still hold, and the options by key."""
    text = _BEFORE_SIDES.sub(",", text)
    for pattern in (_TO_AGREE, _INSTRUCTION, _LABEL):
        bare = pattern.sub(lambda match: " " * len(match[0]), text)
        text = bare if bare.strip() else text
    markers = _markers(text, _MARKER) or _markers(text, _NUMERAL)
    if not markers:
        return text, {}
    line_end = text.find("\n", markers[-1].end() + 1)
    end = len(text) if line_end < 0 else line_end
    ends = [marker.start() for marker in markers[1:]] + [end]
    options = {m[1].upper(): _trimmed(text[m.end() : stop]) for m, stop in zip(markers, ends, strict=True)}
    start = markers[0].start()
    if "1" in options and (not text[:start].strip() or any(map(_REQUEST.match, options.values()))):
        return text, {}  # A numbered list of questions.
    heading = _HEADING.search(text, max(start - 40, 0), start)
    return _blanked(text, (heading.start() if heading else start, end)), options


def is_put_to_test(text: str) -> bool:
    """Whether a statement comes with a 'true or false' or an 'is that right?'."""
    return bool(_VERDICT.search(text))


def _markers(text: str, marker: re.Pattern[str]) -> list[re.Match[str]]:
    """The longest run of markers that goes A, B, C in one case, or 1, 2, 3."""
    best: list[re.Match[str]] = []
    run: list[re.Match[str]] = []
    for match in marker.finditer(text):
        if run and ord(match[1]) == ord(run[-1][1]) + 1:
            run.append(match)
        elif match[1] in "Aa1":
            run = [match]
        best = run if len(run) >= max(len(best), 2) else best
    return best


def _trimmed(option: str) -> str:
    return " ".join(option.split()).rstrip(",;.? ").removesuffix(" or").rstrip(",")


def _blanked(text: str, span: Span) -> str:
    return text[: span[0]] + " " * (span[1] - span[0]) + text[span[1] :]
