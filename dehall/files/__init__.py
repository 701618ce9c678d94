"""Users' files: read as people save them, and written whole or not at all."""

from dehall.files.records import Record, parse_json, read_records
from dehall.files.saving import replacing
from dehall.files.text import read_text, visible_files

__all__ = ["Record", "parse_json", "read_records", "read_text", "replacing", "visible_files"]
