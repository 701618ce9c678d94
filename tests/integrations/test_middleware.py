import pytest
from langchain.agents import create_agent
from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage

from dehall import CheckReport
from dehall.integrations import CheckReplies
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
