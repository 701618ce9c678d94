"""Make the word lists in dehall/language/words/wordnet from WordNet 3.0's database files.

python scripts/wordnet.py /usr/share/wordnet      # Debian's and Ubuntu's package is wordnet-base
"""

import gzip
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

OUT = Path(__file__).parents[1] / "dehall" / "language" / "words" / "wordnet"
VISIBLE_FILES = {5: "animal", 6: "artifact", 13: "food", 20: "plant"}
"""The lexicographer files whose nouns name things, by number."""
UNSEEN = """
    area facility way surface representation art creation system drug medicine room opening layer sheet
    microorganism establishment place_of_business workplace housing building_complex
    meal course nutrient foodstuff ingredient strip part fabric plant_part structural_member excavation
    boundary attire infrastructure merchandise weaponry material
""".split()
"""Kinds whose members are places, materials, pictures or pieces, and so are judged with their clause."""
BROADEST = 60
"""A noun with more kinds than this, such as 'device', is too vague to dispute."""


@dataclass
class Synset:
    file: int
    words: list[str]
    above: list[str]
    below: list[str]
    instance: bool


def rows(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text("latin-1").splitlines() if not line.startswith(" ")]


def synsets(folder: Path) -> dict[str, Synset]:
    found = {}
    for offset, file, _, size, *rest in rows(folder / "data.noun"):
        words, (count, *rest) = rest[: 2 * int(size, 16) : 2], rest[2 * int(size, 16) :]
        links = list(zip(rest[: 4 * int(count) : 4], rest[1 : 4 * int(count) : 4], strict=True))
        above, below, of = ([to for sign, to in links if sign == kind] for kind in ("@", "~", "@i"))
        found[offset] = Synset(int(file), words, above, below, bool(of))
    return found


def things(folder: Path) -> set[str]:
    """The common nouns whose first sense is a thing, and that mostly mean something to see."""
    nouns = synsets(folder)
    senses = {row[0]: row[-int(row[2]) :] for row in rows(folder / "index.noun")}
    uses: Counter[tuple[str, bool]] = Counter()
    for key, _, count in rows(folder / "cntlist.rev"):
        lemma, _, kind = key.partition("%")
        uses[lemma, kind[0] == "1" and int(kind[2:4]) in VISIBLE_FILES] += int(count)

    @cache
    def kinds(offset: str) -> int:
        return sum(1 + kinds(each) for each in nouns[offset].below)

    @cache
    def lineage(offset: str) -> frozenset[str]:
        return frozenset(nouns[offset].words[:1]).union(*map(lineage, nouns[offset].above))

    def is_thing(lemma: str, offsets: list[str]) -> bool:
        first = nouns[offsets[0]]
        if lemma not in first.words or first.instance:
            return False
        if "plane_figure" in lineage(offsets[0]):
            return True
        seen, unseen = uses[lemma, True], uses[lemma, False]
        if not seen + unseen:  # With no counts from WordNet's corpus, each sense has one vote.
            seen = sum(nouns[each].file in VISIBLE_FILES for each in offsets)
            unseen = len(offsets) - seen
        living = VISIBLE_FILES.get(first.file) in ("animal", "plant")
        plain = lineage(offsets[0]).isdisjoint(UNSEEN) and kinds(offsets[0]) <= BROADEST * (
            5 if living else 1
        )
        return first.file in VISIBLE_FILES and plain and seen > unseen

    return {each for each in senses if each.isalpha() and len(each) > 2 and is_thing(each, senses[each])}


def words(folder: Path) -> set[str]:
    """Every single word, with the irregular forms."""
    names = [f"index.{kind}" for kind in ("noun", "verb", "adj", "adv")] + ["noun.exc", "verb.exc", "adj.exc"]
    return {row[0] for name in names for row in rows(folder / name) if row[0].isalpha() and len(row[0]) > 2}


def main(folder: Path) -> None:
    for name, found in (("things", things(folder)), ("words", words(folder))):
        (OUT / f"{name}.txt.gz").write_bytes(gzip.compress("\n".join(sorted(found)).encode(), mtime=0))
        print(f"{name}: {len(found):,}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
