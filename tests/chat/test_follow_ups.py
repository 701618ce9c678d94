"""After an answer: the guided reasoner, with tools that see what each test plants."""

import json

import pytest
from langchain_core.messages import AIMessage, SystemMessage

from dehall import Checker
from dehall.chat import respond
from dehall.chat.disputes import on_statement
from dehall.chat.grounds import grounds
from dehall.state import CheckReport, Evidence, SceneGraph, SceneObject
from dehall.testing import FakeDetector
from tests.support.chat import user
from tests.support.chat_server import ChatServer
from tests.support.scenes import LEFT, MIDDLE, PHOTO, RIGHT, guided

IMAGE = {"type": "image_url", "image_url": PHOTO.data_uri}
DOGS = {"dog": [LEFT, RIGHT]}


class Chat:
    def __init__(self, checker):
        self.checker, self.messages = checker, []

    def say(self, *parts):
        self.messages.append(user(*parts))
        self.stages = []
        self.reply = respond(self.checker, self.messages, on_stage=self.stages.append)
        self.messages.append(AIMessage(self.reply.markdown))
        return self.reply.text


def after(question, boxes=DOGS, **options):
    chat = Chat(guided(boxes, **options))
    chat.first = chat.say(question, IMAGE)
    return chat


def test_a_doubted_denial_gets_a_closer_look_and_is_held_with_its_evidence():
    chat = after("Is there a bicycle?")
    verdict, evidence = chat.say("Are you sure? I can see a bicycle.").split("\n\n", 1)
    assert verdict.startswith("I looked again") and "There is no bicycle" in verdict
    assert (
        evidence.startswith("I looked for a bicycle and found none")
        and "detector saw no sign of it" in evidence
    )
    assert "There is no bicycle" in chat.say("Really?")


def test_a_users_word_is_not_denied_when_one_look_saw_the_thing():
    looks = [Evidence(tool="detector", score=0.01), Evidence(tool="detector", score=0.8, boxes=[LEFT])]
    thing = SceneObject(id="o", label="bicycle", verdict="contradicted", evidence=looks)
    report = CheckReport(
        verdict="contradicted", image_size=(600, 400), scene_graph=SceneGraph(objects=[thing])
    )
    assert "you may be right" in on_statement(report)
    assert grounds(report).endswith("One did show what may be a bicycle on the left.")


def test_a_user_who_is_right_is_told_so():
    chat = after("Is there a bicycle?", scores={"a dog": 0.99})
    assert "you are right. There is a dog." in chat.say("But there is a dog")
    chat.say("Where is it?")
    assert chat.reply.reports[0].revised_question == "Where is the dog?"


@pytest.mark.parametrize(
    "said", ["No, there are three.", "Wrong, I count 3 dogs", "Nope, three", "Count again"]
)
def test_a_disputed_count_is_checked_and_held(said):
    chat = after("How many dogs are there?")
    assert chat.say(said).startswith(f"I looked again, more closely, and my answer stands. {chat.first}")
    assert chat.first.startswith("Two") and "the object detector boxed two" in chat.reply.text


def test_a_doubt_takes_looks_that_the_first_answer_did_not():
    chat = after("Is there a dog?", scores={"a dog": 0.99})
    first = chat.reply.reports[0].scene_graph.objects[0].evidence
    assert "my answer stands. Yes" in chat.say("Are you sure?")
    assert len(chat.reply.reports[0].scene_graph.objects[0].evidence) > len(first)


@pytest.mark.parametrize(
    ("said", "told"), [("No, three.", "you are right"), ("No.", "that changes my answer")]
)
def test_an_answer_that_changes_says_so(said, told):
    chat = after("How many dogs are there?")
    chat.checker = guided({"dog": [LEFT, MIDDLE, RIGHT]})
    assert chat.say(said).startswith(f"I looked again, more closely, and {told}. Three")
    assert "my answer stands. Three" in chat.say("Are you sure?")


def test_the_evidence_for_what_was_found_instead_is_not_told_as_the_absent_things():
    chat = after("Where is the cat?", scores={"a dog": 0.99})
    denial, instead, _ = chat.say("Why?").partition(" What I did find is a dog.")
    assert denial.startswith("I looked for a cat and found none") and "gave it 99%" not in denial
    assert instead


def test_the_evidence_is_told_even_after_thanks():
    chat = after("Is there a dog?")
    chat.say("Thanks!")
    told = chat.say("How do you know?")
    assert told.startswith("I found a dog") and "the object detector gave it 99%" in told


@pytest.mark.parametrize(("said", "reply"), [("Thanks!", "You're welcome."), ("Bye", "Goodbye.")])
def test_a_courtesy_runs_no_vision_and_is_not_remembered(said, reply):
    chat = after("Is there a dog?")
    assert (chat.say(said), chat.stages, chat.reply.reports) == (reply, [], ())
    chat.say("Where is it?")
    assert chat.reply.reports[0].revised_question == "Where is the dog?"


def test_a_title_comes_from_the_first_question_with_no_vision():
    chat = after("How many dogs are there?")
    assert (chat.say("Give this conversation a short title."), chat.stages) == ("How many dogs are there", [])


TRANSCRIPT = (
    "\n### Chat History:\n<chat_history>\nUSER: is there a dog?\nASSISTANT: Yes." + " And so on." * 500
)


@pytest.mark.parametrize(
    ("task", "wanted"),
    [
        (
            'Generate a 3-5 word title for the chat. JSON format: { "title": "here" }',
            {"title": "Is there a dog"},
        ),
        (
            'Generate 1-3 broad tags for the chat history. Output: { "tags": ["a", "b"] }',
            {"tags": ["Photos"]},
        ),
    ],
)
def test_a_frontends_own_request_gets_the_shape_that_it_shows(task, wanted):
    assert json.loads(respond(guided(), [user(task + TRANSCRIPT)]).markdown) == wanted


def test_a_title_may_be_asked_for_in_the_system_message_alone():
    asking = SystemMessage('Write a concise title for this conversation.\n||>User:\n"Count the cups"')
    assert respond(guided(), [asking]).text == "Count the cups"


def test_a_standing_system_prompt_or_a_screenshot_is_no_request_for_a_title():
    chat = Chat(guided(DOGS))
    chat.messages.append(SystemMessage("If asked, suggest a title for the conversation."))
    chat.say("Summarise this chat", IMAGE)
    assert chat.reply.reports and chat.say("How many dogs are there?").startswith("Two")


def test_a_style_in_a_second_message_does_not_displace_the_question():
    reply = respond(guided(DOGS), [user("How many dogs are there?", IMAGE), user("Be brief.")])
    assert (reply.text, reply.reports[0].question) == ("Two.", "How many dogs are there?")


def test_a_style_after_an_answer_gives_it_again_and_cuts_no_conflict():
    chat = after("How many dogs are there?")
    assert chat.say("Shorter, please") == "Two." != chat.first
    assert "object detector" in chat.say("More detail")
    assert chat.say("In French") == f"{chat.first} This model answers in English only."
    chat.say("Where is the bicycle?")
    assert "no bicycle" in chat.say("Be brief.")


def test_a_chat_model_is_told_the_style_for_as_long_as_it_holds():
    with ChatServer() as server:
        chat = Chat(Checker(**server.options, detector="off", matcher="off"))
        chat.say("Is it sunny?", IMAGE)
        for said in ("In French", "Is it warm?", "Always be brief", "Is it late?"):
            chat.say(said)
    asked = [each.data["question"] for each in server.requests if each.stage == "perceive"]
    brief = "\nAlways be brief"
    assert asked[1:] == [
        "Is it sunny?\nIn French",
        "Is it warm?",
        f"Is it warm?{brief}",
        f"Is it late?{brief}",
    ]


def test_a_doubted_chat_model_gets_a_second_look_even_where_the_tools_agree_with_it():
    dog = {"id": "o1", "label": "dog", "role": "asked", "belief": 0.98, "quote": "dog"}
    with ChatServer() as server:
        server.script("perceive", *[{"objects": [dog], "draft": "Yes."}] * 2)
        chat = Chat(Checker(**server.options, detector=FakeDetector(DOGS), matcher="off"))
        chat.say("Is there a dog?", IMAGE)
        assert server.stages == ["perceive"]
        assert chat.say("Are you sure?").startswith("I looked again")
    assert server.stages[1:3] == ["perceive", "second_look"] and len(server.requests[2].images) > 1
