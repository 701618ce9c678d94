import pytest
from deepagents import create_deep_agent
from deepagents.backends import StateBackend
from deepagents.middleware.summarization import SummarizationMiddleware as DeepSummaries
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver

from dehall import CheckReport
from dehall.integrations import CheckReplies, SharePhotos, photo_tool
from dehall.testing import FakeChatModel, FakeDetector
from tests.support.chat import fake_toolkit, invoke, picture, stages, stream, streamed_text, user

DRAFT = "I see a motorcycle. I see a bicycle."


def assistant(draft=DRAFT, when=None, **parts):
    middleware = CheckReplies(fake_toolkit(**parts), when=when)
    return create_agent(FakeChatModel(replies=[draft]), middleware=[middleware])


def reply(agent, *parts, mode="sync"):
    return invoke(agent, mode, {"messages": [user(*parts)]})["messages"][-1]


@pytest.mark.parametrize("subgraphs", [False, True])
def test_only_the_corrected_reply_streams(mode, subgraphs):
    given, modes = {"messages": [user("Look", picture())]}, ["custom", "messages", "values"]
    parts = stream(assistant(), mode, given, stream_mode=modes, subgraphs=subgraphs)
    final = parts[-1]["data"]["messages"][-1]
    assert streamed_text(parts) == final.text
    assert final.text.startswith("I see a motorcycle.") and "bicycle" not in final.text
    assert stages(parts) == ["intake", "perceive", "verify_scene", "correct", "verify_draft"]
    report = CheckReport.model_validate(final.response_metadata["dehall"][0])
    assert (report.text, report.verdict) == (DRAFT, "contradicted")


def test_a_true_reply_stays_word_for_word(mode):
    assert reply(assistant("A **motorcycle**.\n"), "Look", picture(), mode=mode).text == "A **motorcycle**.\n"


@pytest.mark.parametrize(("parts", "when"), [(["Hello"], None), (["Hello", picture()], lambda _: False)])
def test_other_replies_stream_token_by_token(mode, parts, when):
    streamed = stream(assistant(when=when), mode, {"messages": [user(*parts)]}, stream_mode="messages")
    assert len(streamed) > 3 and streamed_text(streamed) == DRAFT


def test_among_several_photos_only_what_all_contradict_goes():
    agent = assistant("One has a motorcycle. One has a bicycle. One has a dog.")
    assert reply(agent, "Compare", picture(), picture("blue")).text == "One has a motorcycle. One has a dog."
    assert "withheld" in reply(assistant("A bicycle."), "Compare", picture(), picture("blue")).text


def test_what_could_not_be_checked_is_said():
    class Broken(FakeDetector):
        def detect(self, photo, labels, *, closer=False):
            raise OSError("out of memory")

    assert "not checked" in reply(assistant(), "Look", picture(data=b"junk")).text.removeprefix(DRAFT)
    assert "detector" in reply(assistant(detector=Broken()), "Look", picture()).text.removeprefix(DRAFT)


def test_words_beside_a_tool_call_are_checked_and_the_other_blocks_stay():
    def note(text: str) -> str:
        """Keep a note."""
        return "kept"

    class Scripted(FakeMessagesListChatModel):
        def bind_tools(self, *args, **kwargs):
            return self

    thought = {"type": "thinking", "thinking": "Hm.", "signature": "abc"}
    call = {"name": "note", "args": {"text": "x"}, "id": "1"}
    first = AIMessage([thought, {"type": "text", "text": "A bicycle"}, ", I think."], tool_calls=[call])
    model = Scripted(responses=[first, AIMessage("Done.")])
    agent = create_agent(model, [note], middleware=[CheckReplies(fake_toolkit())])
    _, checked, kept, _ = agent.invoke({"messages": [user("Look", picture())]})["messages"]
    assert checked.content[0] == thought and len(checked.content) == 2
    assert "bicycle" not in checked.text and kept.text == "kept"


TWO = "Describe them.", picture(), picture("blue")
"""The first holds a motorcycle, and the second a dog. The fake writes 'object' for what is not there."""


@pytest.mark.parametrize(
    ("draft", "checked"),
    [
        ("There is a motorcycle in the first photo.", None),
        ("The first photo shows a motorcycle, while the second shows a dog.", None),
        ("**Photo 1:**\n\nA motorcycle.\n\n**Photo 2:**\n\n- A dog.\n\nBoth photos are nice.", None),
        (
            "The first photo shows a dog. Image 2 shows a dog.",
            "The first photo shows a object. Image 2 shows a dog.",
        ),
        ("Photo 1: A motorcycle.\nPhoto 2: A motorcycle.", "Photo 1: A motorcycle.\nPhoto 2: A object."),
        ("Photo 2 is blue. It has a motorcycle.", "Photo 2 is blue. It has a object."),
        (
            "There is a dog in the first picture and a dog in the second.",
            "There is a object in the first picture. A dog in the second.",
        ),
        ("Both photos show a dog. Look again.", "Look again."),
    ],
)
def test_each_sentence_is_checked_against_its_own_photo(draft, checked):
    assert reply(assistant(draft), *TWO).text == (checked or draft)


def test_an_earlier_photo_is_the_one_checked_when_it_is_named():
    messages = [user("Look", picture()), AIMessage("Nice."), user("And this?", picture("blue"))]
    draft = "There is a motorcycle in the first photo. This one has a dog."
    assert assistant(draft).invoke({"messages": messages})["messages"][-1].text == draft


@pytest.mark.parametrize("draft", ["Photo 1 has a bigger dog than photo 2.", "Photo 7 has a bicycle."])
def test_what_fits_no_one_photo_is_kept_and_marked(draft):
    assert reply(assistant(draft), *TWO).text == f"{draft}\n\nWhat this says across photos was not checked."


@pytest.mark.parametrize(
    ("question", "draft", "checked"),
    [
        ("What is in it?", "A motorcycle. The bicycle stops outside your hotel.", None),
        ("What is in it?", "A motorcycle. A bicycle is for hire every day.", None),
        ("What is in it?", "A motorcycle. A van stops outside your hotel. It carries a bicycle.", None),
        ("What colour is my dog?", "Your dog is red.", "Your object is red."),
        ("How do I get to town?", "There is a bicycle at the station.", None),
        ("Tell me about Delft", "The bicycle is everywhere. A dog is rare.", None),
        ("How do I get to town?", "In the photo there is a dog.", "In the photo there is a object."),
        (
            "Write an advert",
            "A motorcycle with a dog. A bicycle is extra.",
            "A motorcycle with a object. A bicycle is extra.",
        ),
        ("What colour is the dog?", "The dog is red.", "The object is red."),
    ],
)
def test_what_is_about_something_else_is_left_alone(question, draft, checked):
    messages = [user("Look", picture()), AIMessage("Nice."), user(question)]
    assert assistant(draft).invoke({"messages": messages})["messages"][-1].text == (checked or draft)


def summarised(agent, mode):
    thread = {"configurable": {"thread_id": "1"}}
    for parts in [("Look", picture()), ("And this", picture("blue")), ("Go on",), ("What is in them?",)]:
        result = invoke(agent, mode, {"messages": [user(*parts)]}, thread)
    return result


@pytest.mark.parametrize("deep", [False, True])
def test_a_summary_loses_no_photo_and_no_number(mode, deep):
    seen = []

    class Watched(FakeChatModel):
        def _reply(self, messages):
            seen.append(repr(messages))
            return super()._reply(messages)

    model, writer = (
        Watched(replies=["Photo 1 shows a dog. Photo 2 shows a dog."]),
        FakeChatModel(replies=["So far."]),
    )
    often = {"trigger": ("messages", 3), "keep": ("messages", 1)}
    summaries = (
        DeepSummaries(writer, backend=StateBackend(), **often)
        if deep
        else SummarizationMiddleware(writer, **often)
    )
    create = create_deep_agent if deep else create_agent
    agent = create(model, middleware=[summaries, CheckReplies(fake_toolkit())], checkpointer=InMemorySaver())
    result = summarised(agent, mode)
    assert picture()["data"] not in seen[-1] and "dehall_photos" not in result
    assert result["messages"][-1].text == "Photo 1 shows a object. Photo 2 shows a dog."


def test_the_tool_finds_the_photos_that_were_kept():
    model = FakeChatModel(replies=[("ask_photo", {"question": "Colour?", "picture": 1})])
    summaries = SummarizationMiddleware(
        FakeChatModel(replies=["So far."]), trigger=("messages", 5), keep=("messages", 1)
    )
    middleware = [summaries, SharePhotos(), CheckReplies(fake_toolkit(), when=lambda _: False)]
    agent = create_agent(
        model, [photo_tool(fake_toolkit())], middleware=middleware, checkpointer=InMemorySaver()
    )
    assert summarised(agent, "sync")["messages"][-1].text == "Photo 1 of 2: It is red."
