"""Ten turns about three photos, on the real local models."""

import re

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from dehall.chat import build_agent
from tests.support.chat import encoded, user

TURNS = [
    ("cat", "What colour is the dog?", r"There is no dog in the picture\. The cat is \w+"),
    (None, "Are you sure? I can see a dog.", r"I looked again.* no dog .*What I did find is a cat"),
    ("coffee", "How many cups are there?", r"One\."),
    (None, "No, there are three.", r"I looked again.* my answer stands\. One\..* boxed one"),
    (None, "Is there a spoon next to it?", r"Yes, the spoon is next to the cup"),
    (None, "How do you know?", r"I confirmed that the spoon is next to the cup.* object detector"),
    ("motorcycle", "What colour is the motorcycle?", r"The motorcycle is red"),
    (None, "Which photo has more cups?", r"Photo 2\. I count no cups in photo 1, one cup in photo 2"),
    (None, "Is there a cat in the first picture?", r"Photo 1 of 3: Yes"),
    (None, "Thanks, that was helpful!", r"You're welcome\.$"),
]


@pytest.mark.models
def test_ten_turns_about_three_photos(samples):
    agent, thread = build_agent(checkpointer=InMemorySaver()), {"configurable": {"thread_id": "1"}}
    for photo, said, wanted in TURNS:
        data = [encoded(samples[photo].read_bytes())] if photo else []
        images = [{"type": "image", "base64": each, "mime_type": "image/jpeg"} for each in data]
        reply = agent.invoke({"messages": [user(said, *images)]}, thread)["messages"][-1].text
        print(f"> {said}\n{reply}")
        assert re.match(wanted, reply, re.DOTALL)
