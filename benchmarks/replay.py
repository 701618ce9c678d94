"""Run a `dehall` command with the local models' outputs kept on disk, so that a rerun takes seconds.

    python benchmarks/replay.py FOLDER batch rows.jsonl --out results.jsonl

What FOLDER lacks is computed by the real models and added. Its keys name no model, so keep one folder
for each set of models. It holds pickles: open only a folder that you made. A replay says nothing of speed.
"""

import hashlib
import pickle
import sqlite3
import sys
import threading
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from dehall.cache import Cache
from dehall.models.views import Views
from dehall.models.vlm import Vlm
from dehall.tools.detr import Detr
from dehall.tools.owl import OwlVit
from dehall.tools.rapidocr import RapidOcr

RECORDED: dict[type, tuple[str, ...]] = {
    Detr: ("_outputs",),
    OwlVit: ("_photos", "_words"),
    RapidOcr: ("_readings",),
    Views: ("_prefixes",),
    Vlm: ("_scores", "_written"),
}
"""The caches that stand between each model and its callers."""


class Recording(Cache[Any]):
    """A cache with an SQLite file behind it, which several processes may share."""

    def __init__(self, path: Path) -> None:
        super().__init__(16)
        self._lock = threading.Lock()
        self._file = sqlite3.connect(path, timeout=120, isolation_level=None, check_same_thread=False)
        self._file.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
            "CREATE TABLE IF NOT EXISTS outputs (key BLOB PRIMARY KEY, value BLOB)"
        )

    def get(self, key: Hashable) -> Any:
        if (value := super().get(key)) is None:
            with self._lock:
                row = self._file.execute("SELECT value FROM outputs WHERE key = ?", [_digest(key)]).fetchone()
            if row:
                super().put(key, value := pickle.loads(row[0]))
        return value

    def put(self, key: Hashable, value: Any) -> None:
        super().put(key, value)
        with self._lock:
            self._file.execute(
                "INSERT OR IGNORE INTO outputs VALUES (?, ?)", [_digest(key), pickle.dumps(value)]
            )

    def fetch(self, key: Hashable, compute: Any) -> Any:
        value = self.get(key)
        return super().fetch(key, compute) if value is None else value


def _digest(key: Hashable) -> bytes:
    return hashlib.sha256(repr(key).encode()).digest()


def record_in(folder: Path) -> None:
    """Give every model that is made from now on its recordings."""
    folder.mkdir(parents=True, exist_ok=True)
    for kind, names in RECORDED.items():

        def start(
            self: Any, *given: Any, kind: type = kind, names: Any = names, plain: Any = kind.__init__
        ) -> None:
            plain(self, *given)
            for name in names:
                setattr(self, name, Recording(folder / f"{kind.__name__}{name}.sqlite"))

        kind.__init__ = start


if __name__ == "__main__":
    from dehall.__main__ import run

    record_in(Path(sys.argv.pop(1)))
    run()
