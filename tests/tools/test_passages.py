import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.errors import SetupError
from dehall.settings import Settings
from dehall.state import Source
from dehall.tools.search import PassageSearch, create_search, index
from dehall.tools.search.text import PASSAGE_CHARACTERS, split_passages

OWL = {"title": "Owl", "text": "They hunt mice at night.", "url": "https://example.org/owl"}
CAFE = {"title": "Café", "text": "Coffee is served hot."}
pytestmark = pytest.mark.usefixtures("indexes")


def write(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def facts(tmp_path):
    return write(tmp_path / "my facts é.jsonl", OWL, CAFE)


@pytest.fixture
def reads(monkeypatch):
    files, read = [], index.read_passages
    monkeypatch.setattr(index, "read_passages", lambda file: files.append(file) or read(file))
    return files


def test_titles_and_stems_match_and_unrelated_passages_do_not(facts):
    search = PassageSearch(facts)
    assert search.search("OWLS are hunting") == [Source(**OWL)]
    assert search.search("a cafe serves coffee at night") == [Source(**CAFE), Source(**OWL)]
    assert search.search("zebras") == search.search("the of") == search.search("") == []


@pytest.mark.parametrize("query", ["-owl", "NOT owl", 'text:"owl', "owl AND zebra", "owl^[{~*", "+zebra owl"])
def test_operators_are_text(facts, query):
    assert PassageSearch(facts).search(query) == [Source(**OWL)]


def test_it_is_indexed_at_the_first_search_and_only_once(facts, indexes, reads):
    search = create_search(Settings(search=str(facts)))
    assert (indexes(), reads) == ([], [])
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda each: each.search("owl"), [search, search, PassageSearch(facts)]))
    assert PassageSearch(facts).search("owl")
    assert len(indexes()) == len(reads) == 1


def test_an_edit_replaces_the_index_under_a_running_reader(facts, indexes):
    running = PassageSearch(facts)
    running.search("owl")
    before = facts.stat()
    facts.write_text(facts.read_text().replace("mice", "rats"))
    os.utime(facts, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "rats" in PassageSearch(facts).search("owl")[0].text
    assert running.search("coffee") == [Source(**CAFE)]
    assert len(indexes()) == 1


def test_only_the_indexes_of_deleted_files_are_removed(tmp_path, indexes, reads):
    kept, gone, new = (write(tmp_path / f"{name}.jsonl", OWL) for name in ("kept", "gone", "new"))
    for path in (kept, gone):
        PassageSearch(path).search("owl")
    gone.unlink()
    for path in (new, kept):
        PassageSearch(path).search("owl")
    assert (len(indexes()), reads) == (2, [kept, gone, new])


@pytest.mark.parametrize("lost", ["origin", "meta.json"])
def test_an_unfinished_or_damaged_index_is_rebuilt(facts, indexes, reads, lost):
    PassageSearch(facts).search("owl")
    (indexes()[0] / lost).unlink()
    assert PassageSearch(facts).search("owl") == [Source(**OWL)]
    assert len(reads) == 2


def test_several_processes_share_one_index(tmp_path, indexes):
    path = write(tmp_path / "many.jsonl", *({"text": f"Fact number {number}."} for number in range(5000)))
    code = (
        "import sys; from dehall.tools.search import PassageSearch; print(flush=True); input();"
        "print(PassageSearch(sys.argv[1]).search('4321')[0].text)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    workers = [subprocess.Popen([sys.executable, "-c", code, path], **pipes) for _ in range(3)]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        print(file=worker.stdin, flush=True)
    assert [worker.communicate()[0].strip() for worker in workers] == ["Fact number 4321."] * 3
    assert len(indexes()) == 1


def test_a_byte_order_mark_crlf_blank_lines_and_other_fields_are_fine(tmp_path):
    path = tmp_path / "saved.jsonl"
    path.write_bytes('\ufeff{"id": 1, "title": 1984, "text": "A novel."}\r\n\r\n{"text": "Naïve."}'.encode())
    assert PassageSearch(path).search("1984 naive") == [
        Source(title="1984", text="A novel."),
        Source(text="Naïve."),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"title": "Cut', "expected one JSON object"),
        (b'["a list"]', "expected one JSON object"),
        (b'{"text": "caf\xe9"}', "expected one JSON object in UTF-8"),
        (b'{"title": "No text"}', "'text' is missing"),
        (b'{"text": ["a"]}', "'text' must be text"),
    ],
)
def test_a_bad_line_is_named_and_leaves_no_index_in_use(facts, line, cause):
    facts.write_bytes(facts.read_bytes() + line)
    search = PassageSearch(facts)
    for _ in range(2):
        with pytest.raises(SetupError, match=f"é.jsonl, line 3: {cause}"):
            search.search("owl")
    write(facts, OWL)
    assert search.search("owl") == [Source(**OWL)]


def test_a_folder_is_split_into_passages(tmp_path):
    folder = tmp_path / ".notes"
    (folder / "birds").mkdir(parents=True)
    (folder / ".git").mkdir()
    (folder / "birds/Barn_owl.MD").write_text(
        "It is pale. " * 200 + "\n\nIt eats\nvoles.\n\n" + "It flies. " * 99
    )
    (folder / ".git/voles.txt").write_text("Hidden voles.")
    (folder / "voles.png").write_bytes(b"\x89voles")
    assert PassageSearch(folder).search("voles") == [Source(title="Barn owl", text="It eats voles.")]
    write(folder / "more.jsonl", CAFE)
    assert PassageSearch(folder).search("coffee") == [Source(**CAFE)]


def test_unusable_folders_say_why(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    with pytest.raises(SetupError, match="holds no passages"):
        PassageSearch(folder).search("owl")
    (folder / "prices.csv").write_text("item,price\nowl,3\n")
    with pytest.raises(SetupError, match=r"prices\.csv, line 1: .* a column named 'text'"):
        PassageSearch(folder).search("owl")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Title;Text;URL\r\nCafé;Coffee is served hot.;\r\n".encode("cp1252")),
        ("a.tsv", "title\ttext\nCafé\tCoffee is served hot.".encode()),
        ("a.json", json.dumps([OWL, CAFE]).encode()),
        ("a.json", json.dumps(CAFE, indent=2).encode()),
        ("Café.markdown", b"Coffee is served hot."),
        ("a.html", "<title>Café</title><script>coffee()</script><p>Coffee is<br><b>serv</b>ed hot.".encode()),
    ],
)
def test_a_folder_is_searched_in_every_usual_format_and_names_what_is_not(tmp_path, caplog, name, content):
    (folder := tmp_path / "notes").mkdir()
    (folder / name).write_bytes(content)
    (folder / "menu.pdf").write_bytes(b"%PDF coffee")
    assert PassageSearch(folder).search("coffee") == [Source(**CAFE)]
    assert "not searched: '.pdf'" in caplog.text


def test_a_cache_that_cannot_be_written_is_named(facts, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    with pytest.raises(SetupError, match=r"Cannot index .* into .*cache"):
        PassageSearch(facts).search("owl")


@given(
    st.lists(st.sampled_from(["word ", "End. ", "\n", "\n\n", "x" * 700, "long clause, " * 20]), max_size=60)
)
def test_splitting_loses_nothing_and_keeps_passages_short(parts):
    passages = split_passages(text := "".join(parts))
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert all(0 < len(passage) <= PASSAGE_CHARACTERS for passage in passages)


def test_a_passage_on_what_the_query_names_is_kept_behind_better_matches(tmp_path):
    rows = [{"title": f"Lion Film {n}", "text": "A long lion film."} for n in range(30)]
    rows.append({"title": "Lion", "text": "Gestation takes about 110 days."})
    (path := tmp_path / "passages.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [each.title for each in PassageSearch(path).search("long lion pregnancy")][10:] == ["Lion"]
