"""An agent whose replies about a photo are checked and corrected before anyone sees them.

Usage: python examples/middleware.py PHOTO [PROVIDER:MODEL]
With no model named, a script plays the assistant's own model, so no key is needed.
"""

import asyncio
import sys

from langchain.agents import create_agent

from dehall.images import load_photo
from dehall.integrations import CheckReplies
from dehall.testing import FakeChatModel

question = "What is in the picture?"
draft = "There is a cat. There is a dog."
model = sys.argv[2] if len(sys.argv) > 2 else FakeChatModel(replies=[draft])

assistant = create_agent(model, middleware=[CheckReplies()])

image = {"type": "image_url", "image_url": {"url": load_photo(sys.argv[1], trusted=True).data_uri}}
chat = {"messages": [{"role": "user", "content": [{"type": "text", "text": question}, image]}]}
print(assistant.invoke(chat)["messages"][-1].text)
print(asyncio.run(assistant.ainvoke(chat))["messages"][-1].text)
