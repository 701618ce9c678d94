"""A model writes each fact as a short line, such as 'seen attribute|cup|red|.9'. This spells the lines out.

A model writes slowly, and a JSON object with every field would be several times as long.
"""

import math
import re
from collections import defaultdict
from typing import Any

_PARTS = {"object": 1, "attribute": 2, "relation": 3, "count": 2, "writing": 2, "other": 1}
_REMARKS = ("revised", "english", "question", "fix")
_HEAD = re.compile(rf"(?:(presumed|asked|seen|stated) )?(not )?({'|'.join(_PARTS)})")
_NUMBER = re.compile(r"(at least|at most|about)? ?(\d+)")
_SECOND = re.compile(r" [2-9]$")
_ROUGHLY = 1.25
_PLAINLY_THERE = 0.95


def spelled_out(lines: list[str]) -> dict[str, Any]:
    """The fields of a reply that these lines stand for. Raises `ValueError` for a line that is none."""
    fields = _Fields()
    for line in lines:
        head, _, rest = (part.strip() for part in line.partition("|"))
        head = " ".join(head.lower().split())
        if head in _REMARKS:
            fields.remarks[head] = rest
        elif head == "aside":
            fields.remarks["aside"] = True
        elif head == "claim":
            fields.lists["claims"].append(rest)
        elif head == "zoom":
            fields.lists["zoom"].append(re.findall(r"\d*\.?\d+", rest))
        else:
            try:
                fields.add(head, [part.strip() for part in rest.split("|")])
            except ValueError:
                raise ValueError(f"the line {line[:80]!r} has none of the forms that were shown") from None
    return fields.lists | {"objects": list(fields.things.values())} | fields.remarks


class _Fields:
    def __init__(self) -> None:
        self.things: dict[str, dict[str, Any]] = {}
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.remarks: dict[str, Any] = {}

    def add(self, head: str, parts: list[str]) -> None:
        if not (found := _HEAD.fullmatch(head)) or len(parts) <= _PARTS[found[3]]:
            raise ValueError
        role, negated, kind = None if found[1] == "stated" else found[1], bool(found[2]), found[3]
        said, (chance, *instead) = parts[: _PARTS[kind]], parts[_PARTS[kind] :]
        belief = round(1 - float(chance), 4) if negated else float(chance)
        fact = {"role": role, "negated": negated, "belief": belief, "instead": "".join(instead[:1])}
        fact["id"] = f"{kind}{len(self.lists[f'{kind}s'])}"
        if kind == "object":
            self.things[self._thing(said[0], role)] |= fact | {"id": said[0].lower()}
        elif kind == "attribute":
            self.lists["attributes"].append(
                fact | {"object_id": self._thing(said[0], role), "value": said[1]}
            )
        elif kind == "relation":
            ends = {"subject_id": self._thing(said[0], role), "object_id": self._thing(said[2], role)}
            self.lists["relations"].append(fact | ends | {"predicate": said[1]})
        elif kind == "count":
            self._count(fact, *said)
        elif kind == "writing":
            self.lists["writings"].append(fact | {"label": said[0].strip("-"), "text": said[1]})
        else:
            self.lists["others"].append(fact | {"text": said[0]})

    def _thing(self, name: str, role: str | None) -> str:
        """Its id. One that has no line of its own is taken for granted."""
        name, label = name.lower(), _SECOND.sub("", name.lower())
        others = [key for key, each in self.things.items() if each["label"] == label]
        role = "presumed" if role == "asked" else role
        implied = {"id": name, "label": label, "role": role, "belief": _PLAINLY_THERE, "other_than": others}
        self.things.setdefault(name, implied)
        return name

    def _count(self, fact: dict[str, Any], name: str, words: str) -> None:
        if not (found := _NUMBER.fullmatch(words.lower().removeprefix("exactly "))):
            raise ValueError
        bound, number, known = found[1], int(found[2]), name.lower() in self.things
        owner = self._thing(name, fact["role"])
        details = [*self.lists["attributes"], *self.lists["relations"]]
        among = [each["id"] for each in details if each.get("subject_id", each["object_id"]) == owner]
        if (number, bound, among) == (0, None, []):
            if not known:  # None of them is no count but a denial.
                self.things[owner] |= {"negated": not fact["negated"], "belief": round(1 - fact["belief"], 4)}
            return
        bounds = {(bound or "exactly").replace(" ", "_"): number}
        if bound == "about":
            bounds = {"at_least": math.floor(number / _ROUGHLY), "at_most": math.ceil(number * _ROUGHLY)}
        counted = fact | {"object_id": owner, "among": among}
        self.lists["counts"] += [counted | {"bound": key, "value": value} for key, value in bounds.items()]
