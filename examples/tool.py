"""An agent that asks DeHall about the photo in its conversation.

Usage: python examples/tool.py PHOTO [PROVIDER:MODEL]
With no model named, a script plays the assistant's own model, so no key is needed.
"""

import asyncio
import sys

from langchain.agents import create_agent

from dehall.images import load_photo
from dehall.integrations import photo_tool
from dehall.testing import FakeChatModel

question = "What colour is the dog?"
model = sys.argv[2] if len(sys.argv) > 2 else FakeChatModel(replies=[("ask_photo", {"question": question})])

assistant = create_agent(model, tools=[photo_tool()])

image = {"type": "image_url", "image_url": {"url": load_photo(sys.argv[1], trusted=True).data_uri}}
chat = {"messages": [{"role": "user", "content": [{"type": "text", "text": question}, image]}]}
print(assistant.invoke(chat)["messages"][-1].text)
print(asyncio.run(assistant.ainvoke(chat))["messages"][-1].text)
