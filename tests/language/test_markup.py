import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dehall.language import read_text
from tests.support.language import corrected, summary

TABLE = "| Thing | Number | Colour |\n|---|---|---|\n"


@pytest.mark.parametrize(
    ("text", "elements"),
    [
        (TABLE + "| bus | 7 | red |\n| **cup** | 0 | |", "bus; no cup; red bus; 7 × bus"),
        ("- **Dog**: brown\n- Cat\n  - black", "dog; cat; brown dog; black cat"),
        ("A [dog](http://example.com/cat_(1)) and a ~~cow~~ <b>bird</b>.", "dog; bird"),
        ("\ufeff# A dog\r\n\r\n1. a cat\r\n2. a bird", "dog; cat; bird"),
        ("Sure! Here's a description:\n\n## Key elements\n**Background:** a fence", "fence"),
        ('{"objects": ["motorcycle", "dog"]}', "motorcycle; dog"),
        ('{"people": 3, "cat": "no", "dogs": []}', "person; no cat; no dog; 3 × person"),
        ('```json\n[{"name": "dog", "count": 2, "color": "brown"}]\n```', "dog; brown dog; 2 × dog"),
    ],
)
def test_reads(text, elements):
    reading = read_text(text)
    assert (summary(reading), reading.unread) == (elements, [])


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("| Thing | Weight |\n|---|---|\n| dog | 7 |", "7"),
        ("| Animal | Raining |\n|---|---|\n| dog | yes |", "Raining"),
        ("| Thing |\n|---|\n| dog | cat |", "cat"),
        ("A cat.\n\n> A dog barks.", "A dog barks."),
        ("A cat.\n```python\ndog = 1\n```", "dog = 1"),
        ('{"raining": false}', 'raining": false'),
    ],
)
def test_what_is_unread(text, unread):
    assert [text[slice(*each.span)] for each in read_text(text).unread] == [unread]


@pytest.mark.parametrize(
    ("text", "findings", "expected"),
    [
        (f"A horse.\n\n{TABLE}| bus | 7 | red |", "horse, 7=1", f"{TABLE}| bus | 1 | red |"),
        (f"{TABLE}| horse | 2 | brown |\n| bus | 7 | red |", "horse, 7, red", f"{TABLE}| bus |  |  |"),
        ("3) A couch.\n4) A horse.\n5) A cat.\n", "couch", "3) A horse.\n4) A cat.\n"),
        ("1. A couch.\n1. A horse.\n1. A cat.", "horse", "1. A couch.\n1. A cat."),
        ("- **Animals:** A horse.\n- **People:** A man.", "horse", "- **People:** A man."),
        ("- Horse\n  - brown\n- Man", "horse", "- Man"),
        ("A man.\r\n\r\nA dog.\r\n\r\nA cat.\r\n", "dog", "A man.\r\n\r\nA cat.\r\n"),
        ("**A dog sits.** A cat sleeps.", "dog", "A cat sleeps."),
        ("**A cat sleeps. A dog sits.** A man waves.", "dog", "**A cat sleeps.** A man waves."),
        ("A man with a **brown dog** walks.", "brown", "A man with a **dog** walks."),
        (
            "An **orange** cat and a [dog](http://x.com) sleep.",
            "orange=black, dog",
            "A **black** cat sleeps.",
        ),
        ('{"objects": ["dog", "car", "cat"]}', "dog, car=bus, cat", '{"objects": ["bus"]}'),
        ('{"people": 3, "cups": 5, "cats": 1}', "3=2, 5, cats", '{"people": 2, "cups": null}'),
        ('["A sign says STOP.", "A dog."]', "stop", '["A dog."]'),
        ('["A sign says STOP."]', "stop=NO_GO", '["A sign says NO_GO."]'),
        ('[{"name": "dog", "count": 2}, {"name": "cup"}]', "dog", '[{"name": "cup"}]'),
        ('{"shop": "ACME", "total": 12.5}', "acme=Zed, 12.5=RM 9", '{"shop": "Zed"}'),
    ],
)
def test_corrects(text, findings, expected):
    assert corrected(text, findings) == expected


labels = st.lists(st.sampled_from(["dog", "cat", "cup", "bus", "kite"]), min_size=2, unique=True)


@given(labels, st.data(), st.sampled_from([None, 2]))
def test_json_loses_only_its_false_items(things, data, indent):
    false = data.draw(st.lists(st.sampled_from(things), min_size=1, unique=True))

    def written(names):
        return {
            "objects": names,
            "found": [{"name": each} for each in names],
            "seen": dict.fromkeys(names, 1),
        }

    result = corrected(json.dumps(written(things), indent=indent), ", ".join(false))
    assert json.loads(result) == written([each for each in things if each not in false])


@given(
    labels, st.data(), st.sampled_from(["{n}. A **{thing}**.\n", "- {thing}\n", "| {thing} | 1 | red |\n"])
)
def test_a_list_or_table_is_as_if_written_without_its_false_items(things, data, line):
    false = data.draw(st.lists(st.sampled_from(things), min_size=1, max_size=len(things) - 1, unique=True))

    def written(names):
        lines = (line.format(n=n, thing=each) for n, each in enumerate(names, 1))
        return TABLE * line.startswith("|") + "".join(lines)

    render = MarkdownIt().enable("table").render
    kept = [each for each in things if each not in false]
    assert render(corrected(written(things), ", ".join(false))) == render(written(kept))
