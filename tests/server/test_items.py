"""Bodies that are under the byte limit, and made of very many small things."""

import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall import limits
from dehall.server.items import ItemCounter
from tests.support.chat import data_uri
from tests.support.web import asking, fake_checker, serving

JSON = {"Content-Type": "application/json"}

texts = st.text('\\",[{a\u2200\0')
values = st.recursive(texts | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(texts, inner))


def items(value):
    if isinstance(value, dict):
        return len(value) + items(list(value.values()))
    if isinstance(value, list):
        return max(len(value), 1) + sum(map(items, value))
    return int(isinstance(value, str))


@given(values, st.integers(1, 9))
def test_the_count_is_the_same_wherever_the_body_is_cut(value, size):
    body, counter = json.dumps(value, ensure_ascii=False).encode(), ItemCounter()
    for start in range(0, len(body), size):
        counter.feed(body[start : start + size])
    assert counter.items == items(value)


@pytest.mark.parametrize(
    ("route", "opening", "item", "encoding"),
    [
        ("/api/ask", '{"history": [', "{},", "utf-8"),
        ("/api/ask", '{"question": "\u2200", "history": [', "0,", "utf-16-le"),
        ("/api/check", "[", "[", "utf-8"),
        ("/v1/chat/completions", '{"messages": [', '{"role": "user"},', "utf-8"),
    ],
)
def test_millions_of_items_are_refused_in_little_memory(client, route, opening, item, encoding):
    chunk = (item * (2**19 // len(item))).encode(encoding)
    body = [opening.encode(encoding), *[chunk] * 40, "0]}".encode(encoding)]
    tracemalloc.start()
    try:
        response = client.post(route, content=iter(body), headers=JSON)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert response.status_code == 413
    assert "JSON items" in response.json()["error"]["message"]
    assert peak < 10 * 2**20


def test_punctuation_in_a_text_or_a_file_is_no_item(client):
    text = '",[{\\' * (limits.TEXT_CHARACTERS // 5)
    assert client.post("/api/check", json={"image": data_uri(), "text": text}).status_code == 200
    refused = client.post("/api/photos", content=b"," * 2 * limits.REQUEST_ITEMS)
    assert refused.status_code == 400


def test_only_the_end_of_a_long_history_is_read():
    history = [{"question": str(number), "answer": "Yes. " * 1_000} for number in range(1_000)]
    checker = fake_checker()
    with serving(checker) as client:
        assert client.post("/api/ask", json=asking(history=history)).status_code == 200
    read = checker.toolkit.reasoner.turns[0].history
    assert [int(each.question) for each in read] == list(range(1_000 - limits.EXCHANGES_REMEMBERED, 1_000))
    assert {len(each.answer) for each in read} == {limits.QUESTION_CHARACTERS}


@pytest.mark.parametrize(
    ("contents", "unit"),
    [
        (["Hello"] * (limits.CHAT_PARTS + 1), "messages and parts"),
        ([[{"type": "text", "text": "Hello"}] * limits.CHAT_PARTS], "messages and parts"),
        (["a" * limits.CHAT_CHARACTERS, [{"type": "text", "text": "a"}]], "characters"),
    ],
)
def test_too_long_a_conversation_is_refused(client, contents, unit):
    messages = [{"role": "user", "content": content} for content in contents]
    response = client.post("/v1/chat/completions", json={"messages": messages})
    assert response.status_code == 413
    assert unit in response.json()["error"]["message"]
