"""An OpenAI-compatible chat server on loopback, with scripted replies. It never looks at the photo.

    with ChatServer(latency=0.1) as server:
        server.script("perceive", {"draft": "Yes."}, Fault(429, headers={"Retry-After": "1"}))
        dehall.ask(photo, "Is there a cat?", **server.options, detector=FakeDetector(), matcher="off")
        assert server.stages == ["perceive"]

A reply is a dict (sent as JSON), a str, a `Completion`, a `Fault`, or a function from the `Request` to one of
those. With no script left for a stage it sends a valid default, in which the model believes in each of
`labels` that the words mention and its draft repeats the question, and holds its view at a second look.
"""

import json
import threading
from collections import defaultdict, deque
from contextlib import ExitStack
from dataclasses import dataclass, field

from tests.support.loopback import QuietHandler, listening

PROMPT_TOKENS, COMPLETION_TOKENS = 100, 20


@dataclass
class Completion:
    """A 200 reply."""

    content: str | None
    finish_reason: str = "stop"
    refusal: str | None = None
    delay: float = 0


@dataclass
class Fault:
    """An error reply. With no status, the connection is dropped."""

    status: int | None
    message: str = "Something went wrong."
    code: str | None = None
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    headers: dict
    body: dict

    @property
    def parts(self):
        content = self.body["messages"][-1]["content"]
        return [{"type": "text", "text": content}] if isinstance(content, str) else content

    @property
    def words(self):
        return self.parts[-1]["text"]

    @property
    def names(self):
        """What several pictures were called, in order."""
        return [part["text"].removesuffix(":\n") for part in self.parts[:-1] if part["type"] == "text"]

    @property
    def images(self):
        return [part["image_url"]["url"] for part in self.parts if part["type"] == "image_url"]

    @property
    def system(self):
        return self.body["messages"][0]["content"] if len(self.body["messages"]) > 1 else ""

    @property
    def data(self):
        """The JSON that the stage sent."""
        if not self.system:
            return {"task": "answer_unchecked", "question": self.words}
        return json.JSONDecoder().raw_decode(self.words)[0]

    @property
    def stage(self):
        return self.data["task"]


class ChatServer:
    def __init__(self, latency=0.0, labels=("motorcycle", "bicycle", "cat", "dog", "cup")):
        self.latency, self.labels = latency, labels
        self.requests = []
        self.most_at_once = 0
        self._at_once = 0
        self._first_replies = {}
        self._scripts = defaultdict(deque)
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._running = ExitStack()

    def __enter__(self):
        http = self._running.enter_context(listening(_Handler))
        http.chat = self
        self.url = f"{http.url}/v1"
        self.options = {"model": "openai:scripted", "base_url": self.url}
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._running.close()

    @property
    def stages(self):
        return [request.stage for request in self.requests]

    def script(self, stage, *replies):
        """Queue replies for a stage: perceive, validate_question, induce_claims, verify_claims, answer,
        read, second_look, correct, translate or answer_unchecked."""
        self._scripts[stage].extend(replies)

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            queue = self._scripts[request.stage]
            reply = queue.popleft() if queue else self.default
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, dict) and request.stage == "perceive":
            self._first_replies["?", reply.get("question") or request.data["question"]] = reply
        elif isinstance(reply, dict) and request.stage == "read":
            texts = [each["text"] for each in request.data["sentences"]]
            self._first_replies |= dict(zip(texts, reply.get("sentences", []), strict=False))
        if isinstance(reply, dict | str):
            reply = Completion(reply if isinstance(reply, str) else json.dumps(reply))
        self._closing.wait(self.latency + getattr(reply, "delay", 0))
        with self._lock:
            self._at_once -= 1
        return reply

    def default(self, request):
        data = request.data
        question = data.get("question", "")
        match request.stage:
            case "second_look":
                if "sentences" not in data:
                    return self._first_replies["?", question]
                return {"sentences": [self._first_replies[each["text"]] | each for each in data["sentences"]]}
            case "translate":
                return {"notes": data["notes"]}
            case "perceive":
                role = "asked" if question.lower().startswith(("is there", "are there")) else "presumed"
                return {"objects": self._objects(question, role), "draft": f"Yes. You asked: {question}"}
            case "validate_question":
                return {"revised_question": question}
            case "induce_claims":
                return {"claims": ["Cats are mammals."]}
            case "verify_claims":
                ruling = {"source": 1, "verdict": "supported", "confidence": 0.9}
                return {"verdicts": [{"claim": each["claim"], **ruling} for each in data["claims"]]}
            case "answer":
                denied = {"false", "probably false"} & data.get("facts", {}).keys()
                return {"answer": f"{'No' if denied else 'Yes'}. You asked: {question}"}
            case "read":
                listed = data["sentences"]
                return {"sentences": [{**each, "objects": self._objects(each["text"])} for each in listed]}
            case "correct":
                return {"sentences": [{"number": each["number"], "text": ""} for each in data["sentences"]]}
        return "Yes."

    def _objects(self, words, role=None):
        found = [label for label in self.labels if label in words.lower()]
        return [{"id": each, "label": each, "quote": each, "role": role, "belief": 0.9} for each in found]


class _Handler(QuietHandler):
    def do_POST(self):
        body = json.loads(self.body())
        if self.path != "/v1/chat/completions":
            return self.send(404, {"error": {"message": "Not found."}})
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.chat.reply_to(Request(headers, body))
        if isinstance(reply, Completion):
            message = {"role": "assistant", "content": reply.content, "refusal": reply.refusal}
            choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
            usage = {
                "prompt_tokens": PROMPT_TOKENS,
                "completion_tokens": COMPLETION_TOKENS,
                "total_tokens": PROMPT_TOKENS + COMPLETION_TOKENS,
            }
            about = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": body["model"]}
            self.send(200, {**about, "choices": [choice], "usage": usage})
        elif reply.status:
            self.send(reply.status, {"error": {"message": reply.message, "code": reply.code}}, reply.headers)
        return None
