"""What a word can be, from TextBlob's and LemmInflect's dictionaries and from WordNet.

Their data files are read directly, on first use: importing the packages would take a second.
"""

import gzip
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from dehall.language.words import nouns
from dehall.language.words.grammar import SPELLINGS, TAGS
from dehall.language.words.properties import VISIBLE

VerbForm = Literal["base", "s", "ing", "ed"]
SEEABLE = nouns.THINGS | nouns.SCENERY | nouns.SETTINGS | nouns.PARTS
_NOUNS = SEEABLE | nouns.ABSTRACT | nouns.PICTURES | nouns.REGIONS
_PLURALS = {
    "person": "people",
    "mouse": "mice",
    "cactus": "cacti",
    "bus": "buses",
    "scarf": "scarves",
    "ox": "oxen",
    "ottoman": "ottomans",
}
_ENDINGS = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
]
_ACCENT = re.compile("[\u0300-\u036f]")
_SINGULARS = {many: one for one, many in _PLURALS.items()}


@dataclass(frozen=True)
class Entry:
    """A lower-case word, out of context."""

    usual: str
    """Its most frequent Penn Treebank tag."""
    noun: str | None
    """Its singular, if it can be a noun."""
    plural: bool
    verb: str | None
    """Its infinitive, if it can be a verb."""
    form: VerbForm | None
    adjective: bool
    known: bool

    @property
    def seeable(self) -> bool:
        return self.noun in SEEABLE


@lru_cache(maxsize=20_000)
def look_up(word: str) -> Entry:
    """All that is known of a word or compound, with guesses from its ending if it is new."""
    last = word.replace("-", " ").split()[-1] if word.strip("- ") else word
    noun = _singular(word)
    usual = _usual_tags().get(word)
    verbs = _lemmas().get(f"{word},verb", "").split("/")
    past = usual in ("VBD", "VBN") and word != "lay"
    verb = min(verbs, key=lambda lemma: (lemma == word) == past) or None
    adjective = word in VISIBLE or f"{word},adj" in _lemmas() or (usual or "").startswith("JJ")
    known = bool(usual or noun or verb or adjective or word in TAGS)
    if usual is None or usual.startswith("NNP"):
        usual = "NN" if noun else "JJ" if adjective else "VB" if verb else _guess_tag(word, last)
    if noun is None and usual.startswith("NN"):
        noun = word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) else word
    plural = noun is not None and (noun != word or word in nouns.ALWAYS_PLURAL)
    form: VerbForm | None = None
    if verb:
        form = "base" if verb == word else "ing" if word.endswith("ing") else "s" if word[-1] == "s" else "ed"
    return Entry(usual, noun, plural, verb, form, adjective or usual == "JJ", known)


def is_word(word: str) -> bool:
    """Whether a lower-case word is English, in any of its forms."""
    if not word.isascii():  # "Café" is English and "qué" is not.
        bare = _ACCENT.sub("", unicodedata.normalize("NFD", word))
        return len(bare) > 3 and not _wordnet("words").isdisjoint(_stems(bare))
    return look_up(word).known or word in SPELLINGS or not _wordnet("words").isdisjoint(_stems(word))


def is_visible(noun: str) -> bool:
    """Whether a singular noun names a thing that a picture plainly has or lacks."""
    return noun in nouns.THINGS or (noun not in _NOUNS and noun in _wordnet("things"))


def is_name(word: str) -> bool:
    """Whether a capitalised word is a proper name even at the start of a sentence."""
    lower = word.lower()
    common = lower in _usual_tags() and (_usual_tags()[lower] != "NN" or f"{lower},noun" in _lemmas())
    if lower in TAGS or common or look_up(lower).seeable:
        return False
    return _usual_tags().get(word) == "NNP" or not look_up(lower).known


def noun_plural(noun: str) -> str:
    """The plural of one word."""
    if noun in nouns.SAME_IN_PLURAL:
        return noun
    listed = _PLURALS.get(noun) or _inflections().get(f"{noun},noun", "").split("/")[0]
    if listed and listed != noun:
        return listed
    return noun[:-3] + "men" if noun.endswith("man") else _with_s(noun)


def conjugate(verb: str, form: Literal["past", "ing", "s"]) -> str:
    """One form of an infinitive."""
    if (verb, form) == ("have", "s"):
        return "has"
    forms = _inflections().get(f"{verb},verb", "").split(",")
    if len(forms) == 4:
        return forms[{"past": 0, "ing": 2, "s": 3}[form]].split("/")[0] or verb
    return _with_s(verb) if form == "s" else verb.removesuffix("e") + ("ing" if form == "ing" else "ed")


@lru_cache(maxsize=4096)
def respell(word: str) -> str:
    """The thing that an unknown word is one slip away from, or else the word."""
    if not 6 <= len(word) <= 20 or not word.isalpha() or is_word(word):
        return word
    near = [thing for key in _slips(word) for thing in _misspellings().get(key, ()) if thing[0] == word[0]]
    return max(near, key=lambda thing: SequenceMatcher(None, word, thing).ratio(), default=word)


def _singular(word: str) -> str | None:
    if word in nouns.ALWAYS_PLURAL or word in _NOUNS:
        return word
    start, space, last = word.rpartition(" ")
    if space:
        choices = [f"{start} {_singular(last) or last}"]
    else:
        choices = list(filter(None, (_SINGULARS.get(word) or _lemmas().get(f"{word},noun", "")).split("/")))
    choices += [stem for stem in (word[:-1], word[:-3] + "y") if stem in _NOUNS and _with_s(stem) == word]
    return next((choice for choice in choices if choice in _NOUNS), choices[0] if choices else None)


def _stems(word: str) -> list[str]:
    """The word, and whatever it may be a regular form of."""
    return [word, *(word.removesuffix(ending) + end for ending, end in _ENDINGS if word.endswith(ending))]


def _guess_tag(word: str, last: str) -> str:
    if word.endswith("ly"):
        return "RB"
    if last != word and (last.endswith(("ed", "ing")) or look_up(last).adjective):
        return "JJ"
    return "JJ" if word.endswith(("ed", "ish", "ous", "ful", "less", "able", "ive")) else "NN"


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"


def _slips(word: str) -> list[str]:
    """Keys that two spellings share if a letter is added, lost, changed or out of place."""
    return [word, "".join(sorted(word)), *(word[:at] + word[at + 1 :] for at in range(len(word)))]


@cache
def _misspellings() -> dict[str, list[str]]:
    single_words = sorted(thing for thing in nouns.THINGS | nouns.PICTURES if " " not in thing)
    things = defaultdict(list)
    for form in (form for thing in single_words for form in (thing, _with_s(thing))):
        for key in _slips(form):
            things[key].append(form)
    return things


def _data(package: str, path: str) -> bytes:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return (Path(spec.origin).parent / path).read_bytes()


@cache
def _wordnet(name: str) -> frozenset[str]:
    """A list that scripts/wordnet.py made."""
    packed = (Path(__file__).parent / "words" / "wordnet" / f"{name}.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().splitlines())


@cache
def _usual_tags() -> dict[str, str]:
    lines = _data("textblob", "en/en-lexicon.txt").decode().splitlines()
    return {word: tag for word, _, tag in (line.partition(" ") for line in lines)}


@cache
def _lemmas() -> dict[str, str]:
    """By 'word,class'."""
    lines = gzip.decompress(_data("lemminflect", "resources/lemma_lu.csv.gz")).decode().splitlines()
    return {key: lemma for key, _, lemma in (line.rpartition(",") for line in lines)}


@cache
def _inflections() -> dict[str, str]:
    """By 'lemma,class'."""
    lines = gzip.decompress(_data("lemminflect", "resources/infl_lu.csv.gz")).decode().splitlines()
    return {f"{lemma},{kind}": forms for lemma, kind, forms in (line.split(",", 2) for line in lines)}
