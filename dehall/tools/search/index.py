"""BM25 search over the user's own passages, indexed once into the user's cache folder."""

import hashlib
import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path

import tantivy
from filelock import FileLock
from platformdirs import user_cache_path

from dehall.errors import SetupError
from dehall.state import Source
from dehall.tools.search.passages import passage_files, read_passages
from dehall.tools.search.text import analyzer, stems

FORMAT = 1
"""Raise it when passages are split or indexed differently, so that old indexes are rebuilt."""
TITLE_WEIGHT = 0.5
RESULTS = 10
_CONSIDERED = 60

_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("title", tokenizer_name="stems", index_option="freq")
    .add_text_field("words", tokenizer_name="stems", index_option="freq")
    .add_bytes_field("source", stored=True)
    .build()
)
# Names the passages that an index was made from. It is written last, so it also marks the index complete.
_ORIGIN = "origin"


class PassageSearch:
    """Searches a JSON Lines file of `title` and `text`, a text file, or a folder of them."""

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path).expanduser()
        if not self._path.exists():
            raise SetupError(
                f"Cannot search '{path}': there is no such file or folder. "
                "Use off, serper, searxng, wikipedia or the path of your passages."
            )
        self._lock = threading.Lock()
        self._searcher: tantivy.Searcher | None = None

    def search(self, query: str) -> list[Source]:
        with self._lock:
            searcher = self._searcher = self._searcher or _open(self._path.resolve())
        # Built from terms, never parsed, so nothing in a claim is an operator.
        asked = stems(query)
        terms = [
            tantivy.Query.boost_query(tantivy.Query.term_query(_SCHEMA, field, stem, "freq"), weight)
            for stem in sorted(asked)
            for field, weight in (("words", 1.0), ("title", TITLE_WEIGHT))
        ]
        any_term = tantivy.Query.boolean_query([(tantivy.Occur.Should, term) for term in terms])
        hits = searcher.search(any_term, _CONSIDERED, count=False).hits
        found = [Source.model_validate_json(searcher.doc(address)["source"][0]) for _, address in hits]
        # A passage on what the query names may answer it in other words: 'gestation' for 'pregnancy'.
        titles = {title: stems(title) for title in {each.title for each in found[RESULTS:]}}
        named = {title for title, words in titles.items() if words and words <= asked}
        return found[:RESULTS] + [each for each in found[RESULTS:] if each.title in named][:RESULTS]


def _open(path: Path) -> tantivy.Searcher:
    """A searcher holds its files open, so another process may replace the index while this one reads it."""
    cache = user_cache_path("dehall") / "passages"
    try:
        files = passage_files(path)
        folder = cache / _fingerprint(files)
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(cache / "lock"):
            if (folder / _ORIGIN).exists():
                with suppress(ValueError):
                    return _searcher(folder)
            _remove_stale(cache, path)
            _build(folder, path, files)
            return _searcher(folder)
    except (OSError, ValueError) as error:
        raise SetupError(f"Cannot index '{path}' into {cache}: {error}") from error


def _searcher(folder: Path) -> tantivy.Searcher:
    return tantivy.Index.open(str(folder)).searcher()


def _fingerprint(files: list[Path]) -> str:
    states = [(str(file), (now := file.stat()).st_size, now.st_mtime_ns, now.st_ctime_ns) for file in files]
    return hashlib.sha256(ascii((FORMAT, states)).encode()).hexdigest()[:32]


def _remove_stale(cache: Path, path: Path) -> None:
    """Remove unfinished indexes, earlier ones of these passages, and those of passages that are gone."""
    for folder in filter(Path.is_dir, cache.iterdir()):
        with suppress(OSError):
            origin = Path(os.fsdecode((folder / _ORIGIN).read_bytes()))
            if origin != path and origin.exists():
                continue
        shutil.rmtree(folder, ignore_errors=True)


def _build(folder: Path, path: Path, files: list[Path]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    index = tantivy.Index(_SCHEMA, str(folder))
    index.register_tokenizer("stems", analyzer())
    # One thread keeps the passages in order, so ties rank the same in every build.
    with index.writer(num_threads=1) as writer:
        for file in files:
            for passage in read_passages(file):
                document = tantivy.Document()
                document.add_text("title", passage.title or "")
                document.add_text("words", f"{passage.title or ''} {passage.text}")
                document.add_bytes("source", passage.model_dump_json(exclude_none=True).encode())
                writer.add_document(document)
    if not _searcher(folder).num_docs:
        raise SetupError(f"'{path}' holds no passages. Give text, Markdown, HTML, CSV or JSON files.")
    (folder / _ORIGIN).write_bytes(os.fsencode(path))
