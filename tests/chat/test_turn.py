import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage

from dehall import Checker, limits
from dehall.chat import respond
from dehall.state import Exchange
from tests.support.chat import data_uri, encoded, fake_toolkit, picture, png, user

DATA, URI = encoded(png("green")), data_uri("green")
SHAPES = {
    "standard": {"type": "image", "base64": DATA, "mime_type": "image/png"},
    "standard url": {"type": "image", "url": URI},
    "standard file": {"type": "file", "base64": DATA, "mime_type": "image/png"},
    "older": {"type": "image", "source_type": "base64", "data": DATA, "mime_type": "image/png"},
    "older url": {"type": "image", "source_type": "url", "url": URI},
    "openai": {"type": "image_url", "image_url": {"url": URI, "detail": "low"}},
    "openai bare": {"type": "image_url", "image_url": URI},
    "openai responses": {"type": "input_image", "image_url": URI},
    "openai file": {"type": "file", "file": {"file_data": URI, "filename": "a.png"}},
    "anthropic": {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": DATA}},
    "bedrock": {"image": {"format": "png", "source": {"bytes": png("green")}}},
    "gemini": {"type": "media", "mime_type": "image/png", "data": png("green")},
    "gemini inline": {"inline_data": {"mime_type": "image/png", "data": DATA}},
    "agent-chat-ui": picture("green"),
    "agent-chat-ui file": {"type": "file", "mimeType": "image/png", "data": DATA},
}


class Chat:
    def __init__(self):
        self.checker, self.messages = Checker(fake_toolkit()), []

    def say(self, *parts):
        self.messages.append(user(*parts))
        self.reply = respond(self.checker, self.messages)
        self.messages.append(AIMessage(self.reply.markdown))
        return self.reply.text

    @property
    def turn(self):
        return self.checker.toolkit.reasoner.turns[-1]


@pytest.fixture
def chat():
    return Chat()


@pytest.mark.parametrize("shape", SHAPES)
def test_every_block_shape_brings_its_pixels(chat, shape):
    assert chat.say("What colour?", SHAPES[shape]) == "It is green."


def test_openai_dicts_and_a_system_prompt(chat):
    messages = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "input_text", "text": "What colour?"}, SHAPES["openai"]]},
    ]
    assert respond(chat.checker, messages).reports[0].question == "What colour?"


def test_a_follow_up_reuses_the_latest_photo_with_its_own_history(chat):
    chat.say("What colour?", picture("red"))
    chat.say("Any *cat*?", picture("blue"))
    assert chat.turn.history == []
    assert chat.say("Is it dark?") == "It is blue."
    assert chat.turn.history == [Exchange(question="Any *cat*?", answer="It is blue.")]


def test_no_verdict_or_claim_outlives_its_turn(chat):
    chat.say("Why is the bicycle painted?", picture())
    assert chat.reply.reports[0].claims and chat.reply.reports[0].conflicts
    assert chat.say("What colour?") == "It is red."
    report = chat.reply.reports[0]
    assert (report.claims, report.conflicts, report.scene_graph.elements) == ([], [], [])


def test_a_question_waits_for_its_photo(chat):
    assert "Attach one" in chat.say("What colour?")
    assert chat.say(picture()) == "It is red."
    assert chat.turn.question == "What colour?"


def test_a_photo_without_words_is_described(chat):
    chat.say("What colour?", picture())
    chat.say(picture("blue"))
    assert chat.turn.question == "Describe the picture."
    assert chat.say("  ") == "What would you like to know about the photo?"


@pytest.mark.parametrize("messages", [[], [SystemMessage("Hello")], [HumanMessage("")]])
def test_nothing_at_all(chat, messages):
    assert "Attach one" in respond(chat.checker, messages).text


def test_several_photos_are_each_answered_and_keep_their_own_history(chat):
    reply = chat.say("What colour?", picture("red"), picture("blue"))
    assert reply == "Photo 1 of 2: It is red.\n\nPhoto 2 of 2: It is blue."
    assert len(chat.reply.reports) == 2
    assert chat.say("Is the first photo dark?") == "Photo 1 of 2: It is red."
    assert chat.turn.question == "Is the photo dark?"
    assert chat.turn.history == [Exchange(question="What colour?", answer="It is red.")]
    assert chat.say("Is it new?") == "Photo 1 of 2: It is red."
    assert chat.say("And the other picture?") == "Photo 2 of 2: It is blue."


@pytest.mark.parametrize(
    ("words", "colours"),
    [
        ("the second image", ["green"]),
        ("Photo 3", ["blue"]),
        ("picture #1", ["red"]),
        ("the 2nd pic", ["green"]),
        ("the last photo", ["blue"]),
        ("GREEN.png", ["green"]),
        ("the first and third photos", ["red", "blue"]),
        ("images 2 and 3", ["green", "blue"]),
        ("all the pictures", ["red", "green", "blue"]),
        ("the second one", ["green"]),
        ("the second dog", ["red", "green", "blue"]),
    ],
)
def test_naming_photos(chat, words, colours):
    reply = chat.say(f"What colour is {words}?", *map(picture, ("red", "green", "blue")))
    assert [paragraph.split()[-1].rstrip(".") for paragraph in reply.split("\n\n")] == colours


def test_going_back_to_an_earlier_photo(chat):
    chat.say("What colour?", picture("red"))
    chat.say("What colour?", picture("blue"))
    assert chat.say("And the previous photo?") == "Photo 1 of 2: It is red."
    assert chat.say("And photo 5?") == "There is no photo 5; I have 2."
    assert chat.say("And now?") == "Photo 1 of 2: It is red."


@pytest.mark.parametrize("words", ["And this one?", "what about here", "OK, now this picture", "This?"])
def test_the_same_question_about_another_photo(chat, words):
    chat.say("Is it dark?", picture("red"))
    assert chat.say(words, picture("blue")) == "It is blue."
    assert chat.turn.question == "Is it dark?"
    assert chat.say("How about the first image?") == "Photo 1 of 2: It is red."
    assert chat.turn.question == "Is it dark?"
    chat.say("What about that one?")
    assert chat.turn.question == "What about that one?"


def test_a_new_photo_is_answered_even_if_only_an_old_one_is_named(chat):
    chat.say("What colour?", picture("red"))
    reply = chat.say("Is the first photo dark?", picture("blue"))
    assert reply == "Photo 1 of 2: It is red.\n\nPhoto 2 of 2: It is blue."


def test_a_photo_keeps_its_number_through_later_batches_and_when_sent_again(chat):
    chat.say("What colour?", picture("red"))
    assert chat.say("What colour is the second image?", picture("green"), picture("blue")) == (
        "Photo 3 of 3: It is blue."
    )
    assert chat.say("And photo 1?") == chat.say("And the first photo?") == "Photo 1 of 3: It is red."
    chat.say("What colour?", picture("green"))
    assert chat.say("What about photo 4?") == "There is no photo 4; I have 3."


@pytest.mark.parametrize(
    "parts",
    [
        ["Image 1:", "red", "Image 2:", "blue", "What colour is Image 2?"],
        ["What colour is image B?\nImage A:", "red", "**Image B:**", "blue"],
        ["What colour is the after photo? Before:", "red", "After:", "blue"],
        ["red", "Figure 1", "blue", "Figure 2\nWhat colour is figure 2?"],
        ["Picture 1: my hall", "red", "Picture 2: my bath", "blue", "What colour is the second one?"],
    ],
)
def test_captions_name_their_photos_and_are_no_part_of_the_question(chat, parts):
    reply = chat.say(*[picture(part) if part in ("red", "blue") else part for part in parts])
    assert reply.startswith("Photo 2 of 2") and reply.endswith("It is blue.")
    assert chat.turn.question == "What colour is the photo?"


def test_words_that_only_lead_up_to_a_photo_are_the_question(chat):
    chat.say("Count the dogs:", picture())
    assert chat.turn.question == "Count the dogs:"


@pytest.mark.parametrize("question", ["Are there any pictures on the wall?", "Is this picture 100% real?"])
def test_among_several_photos_a_question_is_still_asked_as_typed(chat, question):
    chat.say("What colour?", picture("red"))
    assert (chat.say(question, picture("blue")), chat.turn.question) == ("It is blue.", question)


def test_another_agent_may_speak_first(chat):
    messages = [user("What colour?", picture()), AIMessage("Let me look.")]
    assert respond(chat.checker, messages).reports[0].question == "What colour?"


def test_with_one_photo_a_picture_on_the_wall_is_just_that(chat):
    chat.say("What is in the second picture on the wall?", picture())
    assert chat.turn.question == "What is in the second picture on the wall?"


def test_photos_in_separate_messages_or_from_a_tool_all_count(chat):
    call = AIMessage("", tool_calls=[{"name": "camera", "args": {}, "id": "1"}])
    shot = ToolMessage([picture("blue")], tool_call_id="1")
    reply = respond(chat.checker, [user(picture("red")), user("What colour?"), call, shot])
    assert reply.text == "Photo 1 of 2: It is red.\n\nPhoto 2 of 2: It is blue."


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        (picture(data=b"<html>"), "image"),
        ({"type": "image", "base64": "!not base64", "mime_type": "image/png"}, "image"),
        ({"type": "image", "file_id": "file-1"}, "file id"),
        ({"type": "image_url", "image_url": 5}, "neither data nor a URL"),
        ({"type": "file", "mimeType": "application/pdf", "data": DATA}, "not an image"),
    ],
)
def test_a_bad_attachment_is_named_and_the_chat_goes_on(chat, block, cause):
    chat.say("What colour?", picture("red"))
    opening, _, why = chat.say("Is it dark?", block).partition(". ")
    assert opening == "I cannot use that attachment" and cause in why
    assert chat.say(picture("blue")) == "It is blue."
    assert chat.turn.question == "Is it dark?"
    chat.say("And this?", block)
    assert chat.say("What colour, then?") == "It is blue."


def test_a_bad_photo_costs_only_its_own_answer(chat):
    first, second = chat.say("What colour?", picture(data=b""), picture("blue")).split("\n\n")
    assert first.startswith("Photo 1 of 2: I cannot use") and second == "Photo 2 of 2: It is blue."


@pytest.mark.parametrize("prefix", ["", "file://"])
def test_a_local_path_is_not_opened(chat, tmp_path, prefix):
    (tmp_path / "private.png").write_bytes(png())
    reply = chat.say("What colour?", {"type": "image_url", "image_url": f"{prefix}{tmp_path}/private.png"})
    assert reply.startswith("I cannot use") and not chat.checker.toolkit.reasoner.turns


def test_limits_are_named_and_the_chat_goes_on(chat):
    assert "the limit" in chat.say("What colour?", *[picture()] * (limits.PHOTOS_PER_QUESTION + 1))
    assert "the limit is 4,000" in chat.say("a" * 4001, picture("blue"))
    assert chat.say("What colour?") == "It is blue."


KEYS = st.sampled_from(["type", "text", "data", "base64", "source", "image", "image_url", "metadata", "file"])
VALUES = st.recursive(
    st.sampled_from(["image", "image_url", "text", "file", "base64", "non_standard", "", 3, None]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(st.dictionaries(KEYS, VALUES, max_size=4), max_size=3))
def test_no_malformed_block_spoils_the_next_turn(blocks):
    chat = Chat()
    assert chat.say(*blocks)
    assert chat.say("What colour?", picture("blue")) == "It is blue."
