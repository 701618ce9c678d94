"""A deep agent that hands questions about the photo to DeHall. Needs: pip install deepagents

Usage: python examples/subagent.py PHOTO [PROVIDER:MODEL]
With no model named, a script plays the assistant's own model, so no key is needed.
"""

import asyncio
import sys

from deepagents import create_deep_agent

from dehall.images import load_photo
from dehall.integrations import SharePhotos, photo_subagent
from dehall.testing import FakeChatModel

question = "What colour is the dog?"
task = {"subagent_type": "photo-checker", "description": question}
model = sys.argv[2] if len(sys.argv) > 2 else FakeChatModel(replies=[("task", task)])

assistant = create_deep_agent(model, subagents=[photo_subagent()], middleware=[SharePhotos()])

image = {"type": "image_url", "image_url": {"url": load_photo(sys.argv[1], trusted=True).data_uri}}
chat = {"messages": [{"role": "user", "content": [{"type": "text", "text": question}, image]}]}
print(assistant.invoke(chat)["messages"][-1].text)
print(asyncio.run(assistant.ainvoke(chat))["messages"][-1].text)
