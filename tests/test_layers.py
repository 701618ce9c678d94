"""Imports run one way, down the table in docs/how-it-works.md."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "dehall"
ABOVE_ALL = ["__init__", "__main__", "testing"]
BELOW_ALL = ["cache", "errors", "files", "limits", "presets", "retry", "settings", "stopping"]


def depths():
    table = (ROOT / "docs/how-it-works.md").read_text(encoding="utf-8").partition("## The code")[2]
    rows = [re.findall(r"`(\w+)", cell) for cell in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)]
    return {name: depth for depth, row in enumerate([ABOVE_ALL, *rows, BELOW_ALL]) for name in row}


def imported(node):
    if isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def uses():
    """For each top-level folder or file, the others that it imports, also inside functions."""
    found = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        names = [name for node in nodes for name in imported(node) if name.startswith("dehall.")]
        found[part] |= {name.split(".")[1] for name in names} - {part}
    return found


def test_imports_run_down_the_table_and_never_in_a_circle():
    depth, used = depths(), uses()
    assert set(TopologicalSorter(used).static_order()) == set(depth)
    assert [(part, other) for part in used for other in used[part] if depth[other] < depth[part]] == []
