import csv
import io
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from dehall.batch import read_rows
from dehall.errors import InputError

CLEAN = 'id,image,question\na,photos/café 1.jpg,"Red, or blue?"\nb,2.jpg,Why; how?\n'
LINES = (
    '{"id": "a", "image": "photos/café 1.jpg", "question": "Red, or blue?"}\n'
    '{"id": "b", "image": "2.jpg", "question": "Why; how?"}\n'
)
TABS = "id\timage\tquestion\na\tphotos/café 1.jpg\tRed, or blue?\nb\t2.jpg\tWhy; how?\n"
SEMICOLONS = 'id;image;question\na;photos/café 1.jpg;Red, or blue?\nb;2.jpg;"Why; how?"\n'
SAVED = {
    "clean.csv": CLEAN,
    "mark.csv": CLEAN.encode("utf-8-sig"),
    "excel.csv": CLEAN.encode("cp1252"),
    "pandas.csv": "," + CLEAN.replace("\na,", "\n0,a,").replace("\nb,", "\n1,b,"),
    "spaced.csv": CLEAN.replace(",", ", ").replace(",  ", ", "),
    "usual.csv": CLEAN.replace("id,image,question", "Question ID,File Name,prompt"),
    "pope.jsonl": LINES.replace('"question"', '"text"').replace('"id"', '"question_id"'),
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": SEMICOLONS,
    "sep.csv": "sep=;\n" + SEMICOLONS,
    "title.csv": "My questions,,\n\n" + CLEAN,
    "blank.csv": CLEAN.replace("\n", "\n,,\n\n"),
    "case.csv": CLEAN.replace("id,image,question", " ID, Image ,QUESTION"),
    "padded.csv": CLEAN.replace("\n", ",,\n"),
    "joined.csv": CLEAN.replace("\nb,", "\nid,image,question\nb,"),
    "windows.csv": CLEAN.replace("photos/", ".\\photos\\"),
    "tabs.tsv": TABS,
    "unicode.txt": TABS.encode("utf-16"),
    "clean.jsonl": LINES,
    "mark.jsonl": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "powershell.jsonl": LINES.encode("utf-16"),
    "case.jsonl": LINES.replace('"image"', '"Image"').rstrip(),
    "array.json": json.dumps([json.loads(line) for line in LINES.splitlines()], indent=1),
}
REFUSED = {
    'line 3: duplicate id "a", first used in rows, line 2': CLEAN.replace("\nb,", "\na,"),
    "line 3: 'id' is missing": CLEAN.replace("\nb,", "\n,"),
    "line 2: there are more cells than columns": CLEAN.replace('"', ""),
    "line 2: a quoted cell is not closed": CLEAN.replace('blue?"', "blue?"),
    "line 2: there are more cells than columns with a name": "id,image,text,\n1,a.png,A dog, a cat.",
    "line 2: the ',' after 'A dog' seems to cut": "id,image,text,notes\n1,a.png,A dog, a cat and a horse.",
    "line 2: the ',' after 'Dogs' seems to cut": "image,text,notes\na.png,Dogs, cats and horses.",
    "line 2: .* runs on over the rows up to line 3": 'image,text\na.png,"Big\nb.png,A screen of 12"\n',
    "two 'question' columns": CLEAN.replace("id,", "question,"),
    "a header with a column named 'image'": CLEAN.replace("image", "what"),
    "a row needs words. .* The columns are id, image, why": CLEAN.replace("question", "why"),
    "line 2: there are words in 'caption' and in 'alt'": "image,caption,alt\na.png,A dog.,A cat.",
    "line 2: this text is a question": "image,text\na.png,Is there a dog?",
    "line 2: bad JSON at column": LINES[:-5],
    "line 3: a row must be a JSON object": LINES + "[1]\n",
    "line 2: the id must be a string or a number": LINES.replace('"b"', "NaN"),
    "too deep": "[" * 100_000,
    "has no rows": "\n",
}


def save(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(tmp_path, name):
    assert [(row.id, row.image, row.question) for row in read_rows(save(tmp_path / name, SAVED[name]))] == [
        ("a", tmp_path / "photos" / "café 1.jpg", "Red, or blue?"),
        ("b", tmp_path / "2.jpg", "Why; how?"),
    ]


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_names_the_line_and_the_cause(tmp_path, message):
    with pytest.raises(InputError, match=message):
        read_rows(save(tmp_path / "rows", REFUSED[message]))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*nothing\.csv"):
        read_rows(tmp_path / "nothing.csv")


def test_rows_without_ids_are_numbered(tmp_path):
    rows = read_rows(save(tmp_path / "r.csv", "image,text\na.jpg,A cat.\n\nb.jpg,A dog.\n"))
    assert [(row.id, row.text, row.place) for row in rows] == [
        (1, "A cat.", "r.csv, line 2"),
        (2, "A dog.", "r.csv, line 4"),
    ]


def test_ids_keep_their_type_and_other_fields_are_kept(tmp_path):
    items = [{"id": name, "image": "a.jpg", "text": "A cat.", "false": True} for name in (0, "0", 1.5)]
    rows = read_rows(save(tmp_path / "r.jsonl", "\n".join(map(json.dumps, items))))
    assert [row.key for row in rows] == ["0", '"0"', "1.5"]
    assert rows[0].fields == {"false": True}


def test_addresses_are_not_paths(tmp_path):
    rows = read_rows(save(tmp_path / "r.tsv", "image\ttext\nhttp://localhost/a.jpg\tA\ndata:image/png;x\tB"))
    assert [row.image for row in rows] == ["http://localhost/a.jpg", "data:image/png;x"]


def test_an_unusable_row_carries_its_problem(tmp_path):
    rows = read_rows(save(tmp_path / "r.csv", "image,question,text\n,Why?,\na,,\na,Why?,A cat.\na,Why?"))
    assert [row.problem and row.problem[:13] for row in rows] == [*(f"r.csv, line {n}" for n in "234"), None]


def test_a_long_text_fits_in_a_cell(tmp_path):
    [row] = read_rows(save(tmp_path / "r.csv", "image,text\na.jpg," + "x" * 190_000))
    assert len(row.text) == 190_000


def test_quotes_in_a_plain_tsv_are_text(tmp_path):
    texts = ['"Open, it says.', "A dog.", 'A screen of 12"', '"Stop" is on the sign.', '"Never closed']
    rows = read_rows(save(tmp_path / "r.tsv", "image\ttext\n" + "".join(f"a.png\t{t}\n" for t in texts)))
    assert [row.text for row in rows] == texts


words = st.text(st.sampled_from('ab é,;|\t"\n{}\u2028=\\')).map(str.strip).filter(bool)


@given(st.lists(words, min_size=1, max_size=5), st.sampled_from(",;\t"), st.booleans())
def test_whatever_a_spreadsheet_writes_is_read_back(tmp_path_factory, questions, delimiter, quote_all):
    # A tab on a quoted cell's later line is how a row that a stray quote swallowed is known.
    assume(delimiter != "\t" or not any("\t" in each.partition("\n")[2] for each in questions))
    table = io.StringIO()
    writer = csv.writer(table, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([("question", "image"), *((question, "a.jpg") for question in questions)])
    rows = read_rows(save(tmp_path_factory.mktemp("rows") / "r.csv", table.getvalue()))
    assert [row.question for row in rows] == questions
