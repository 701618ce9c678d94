"""Folders, workbooks, and columns of other names."""

import datetime

import openpyxl
import pytest

from dehall.batch import read_rows
from dehall.errors import InputError
from tests.support.batches import write_lines, write_photo


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_folder_of_captions(tmp_path, caplog):
    for name in ("a.png", "deep/b.v2.JPG", "c.png", "d.png", ".hidden/e.png"):
        write_photo(tmp_path / name, 20)
    (tmp_path / "a.txt").write_bytes("A café.\r\nA dog.\r\n".encode("cp1252"))
    (tmp_path / "deep/b.v2.TXT").write_text("A cat.", encoding="utf-16")
    (tmp_path / "c.png.txt").write_text("A cow.")
    (tmp_path / "lost.txt").write_text("A hen.")
    rows = read_rows(tmp_path)
    assert [(row.id, row.text, row.problem) for row in rows] == [
        ("a.png", "A café.\nA dog.", None),
        ("c.png", "A cow.", None),
        ("d.png", None, "d.png: its caption, d.txt, is missing or empty."),
        ("deep/b.v2.JPG", "A cat.", None),
    ]
    assert "lost.txt" in caplog.text
    asked = read_rows(tmp_path, question="Why?")
    assert [(row.question, row.text, row.problem) for row in asked] == [("Why?", None, None)] * 4


def test_linked_folders_are_followed_but_not_in_a_circle(tmp_path):
    write_photo(tmp_path / "store/a.png", 20)
    (folder := tmp_path / "set").mkdir()
    (folder / "train").symlink_to(tmp_path / "store")
    (tmp_path / "store/back").symlink_to(folder)
    assert [row.id for row in read_rows(folder, question="Why?")] == ["train/a.png"]


def test_a_folder_with_nothing_to_do_says_why(tmp_path):
    with pytest.raises(InputError, match="no pictures"):
        read_rows(tmp_path)
    write_photo(tmp_path / "a.png", 20)
    with pytest.raises(InputError, match="give --question"):
        read_rows(tmp_path)


def test_a_workbook_is_read_as_it_shows(tmp_path):
    header = ["ID", "Image Path", "Alt text", "Taken", None]
    rows = [
        ["Photo"],
        [],
        header,
        [7.0, "a.png", "A dog, a cat.", datetime.date(2026, 1, 2), "note"],
        [8, "b.png"],
    ]
    first, second = read_rows(workbook(tmp_path / "r.xlsx", Notes=[["Hello"]], Rows=rows))
    assert (first.id, first.image, first.text) == ("7", tmp_path / "a.png", "A dog, a cat.")
    assert (first.columns["Taken"], first.columns["column 5"]) == ("2026-01-02", "note")
    assert second.problem.startswith("r.xlsx, row 5")


def test_of_several_sheets_one_must_be_named(tmp_path):
    sheets = {name: [["image", "text"], ["a.png", name]] for name in ("May", "June")}
    path = workbook(tmp_path / "r.xlsx", **sheets)
    with pytest.raises(InputError, match="sheets May, June"):
        read_rows(path)
    with pytest.raises(InputError, match="no sheet 'July'"):
        read_rows(path, sheet="July")
    assert read_rows(path, sheet="June")[0].text == "June"
    path.write_text("image,text")
    with pytest.raises(InputError, match="not an Excel workbook"):
        read_rows(path)


def test_named_columns_win(tmp_path):
    (path := tmp_path / "r.csv").write_text("SKU,Main shot,text,Blurb\nx1,a.png,Why?,A dog.\n")
    [row] = read_rows(path, columns={"id": "sku", "image": "Main shot", "text": "Blurb"})
    assert (row.id, row.image_name, row.text) == ("x1", "a.png", "A dog.")
    [row] = read_rows(path, columns={"image": "main_shot", "question": "text"})
    assert (row.id, row.question, row.text) == (1, "Why?", None)
    with pytest.raises(InputError, match="no column 'Blurp'"):
        read_rows(path, columns={"image": "Main shot", "text": "Blurp"})


def test_one_question_for_a_list_of_images(tmp_path):
    (path := tmp_path / "r.csv").write_text("image\na.png\nb.png\n")
    assert [(row.image_name, row.question) for row in read_rows(path, question="Why?")] == [
        ("a.png", "Why?"),
        ("b.png", "Why?"),
    ]


def test_a_models_answers_are_checked_and_not_asked(tmp_path):
    items = [{"question_id": 1, "image": "a.png", "prompt": "What is it?", "text": "A dog."}] * 2
    rows = read_rows(write_lines(tmp_path / "answers.jsonl", items))
    assert [(row.id, row.question, row.text) for row in rows] == [(1, None, "A dog."), (2, None, "A dog.")]


def test_an_accent_is_found_in_either_spelling(tmp_path):
    write_photo(photo := tmp_path / "caf\u00e9.png", 20)
    [row] = read_rows(write_lines(tmp_path / "r.jsonl", [{"image": "cafe\u0301.png", "text": "A cup."}]))
    assert row.image.samefile(photo)
