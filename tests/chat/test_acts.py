"""What a message does. Each kind is tried in many wordings, beside questions that share its words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.chat.acts import act_of
from dehall.chat.disputes import statement
from dehall.state import Exchange

SAID = {
    "thanks": """
        Thanks! | thank you so much | Great, thanks. | Perfect, thank you, that was very helpful!
        | No, thanks | Thanks for your help with the cat photo | Cheers | ¡Muchas gracias!
        | Much appreciated 🙏 | 谢谢 | Thanks, that settles my insurance claim. | ok thx
    """,
    "assent": "OK | I see. | Got it! | That makes sense. | Cool | You're right. | Yes | Nice job | 👍",
    "greeting": "Hello | Hi there! | Good morning | What can you do? | Hey, how are you?",
    "farewell": "Bye | That's all for now. | Never mind",
    "doubt": """
        Are you sure? | Really? | are u sure about that | That's wrong. | I don't think so | No.
        | Look again | Please double-check that. | That doesn't seem right | Can you take a closer look?
        | Is that correct? | Count again, please | I think you're mistaken | Sure?
        | Hmm, I'm not convinced.
    """,
    "evidence": """
        How do you know? | how can you tell | Why? | What makes you say that? | What's your evidence?
        | Why do you think so? | How sure are you? | Prove it. | Explain your reasoning
        | What is that based on? | How did you get that number? | How did you work that out?
        | How confident are you in that answer?
    """,
    "style": """
        Be brief. | Shorter please | Keep it short. | In one word. | Can you be more concise? | tl;dr
        | Answer in French | More detail, please. | Tell me more | Use bullet points
        | From now on, be brief.
    """,
    "statement": """
        Are you sure? I can see a bicycle. | No, there are three. | No, it's blue.
        | Actually the cat is black | I think there is a dog behind it | That's wrong, there are 4 chairs!
        | No, three. | You missed the bench | But I see two cups | Are you sure there is no bicycle?
        | Nope, green | Yes there is. | The sign says STOP.
    """,
    "chore": """
        Generate a concise, 3-5 word title with an emoji summarizing the chat history.
        | Give this chat a title
        | Provide a concise, 5-word-or-less title for the conversation, using title case.
        | Summarise this conversation
        | Suggest 3-5 relevant follow-up questions that the user might ask next in this conversation
    """,
    "question": """
        What is it? | Is it short? | Is it good? | What is on the right? | What do you see?
        | What does it say? | Why is the cat wet? | What is wrong with it?
        | Thanks! What colour is the cat? | Describe it briefly. | Are there any pictures on the wall?
        | Is this picture 100% real? | What is the title of the book? | Suggest a title for this photo
        | What is the name of the chat in the screenshot? | Is the writing in French? | How many?
        | What else? | No, I meant the other dog | Explain the chart | Is it real? | Where is it?
        | Count them | How do you know the man's name? | Is the answer on the board correct?
        | Does the card say thank you? | Summarise the conversation in this screenshot | Is it formal?
        | Thanks. Now the text please | Why is it so?
        | The image is a receipt. Extract the total. | There are how many dogs
    """,
}


@pytest.mark.parametrize("kind", SAID)
def test_what_a_message_does(kind):
    messages = [each.strip() for each in SAID[kind].split("|")]
    assert {each: act_of(each).kind for each in messages} == dict.fromkeys(messages, kind)


def test_a_question_is_kept_as_typed_and_may_come_with_a_doubt():
    act = act_of("Look again. Is there a bicycle?")
    assert (act.kind, act.words, act.doubting) == ("question", "Look again. Is there a bicycle?", True)


@pytest.mark.parametrize(
    ("said", "checked"),
    [
        ("Are you sure? I can see a bicycle.", "There is a bicycle."),
        ("But I clearly see two cups on the table", "There are two cups on the table."),
        ("I don't see any dog", "There is no dog."),
        ("You missed the bench", "There is a bench."),
        ("No, it's blue.", "The car is blue."),
        ("Nope, green", "The car is green."),
        ("No, that's a truck!", "There is a truck."),
    ],
)
def test_a_users_word_is_made_to_stand_alone(said, checked):
    history = [Exchange(question="What colour is the car?", answer="The car is red.")]
    assert statement(act_of(said).words, history) == checked


WORDS = st.sampled_from(
    "no yes , . ? ! but I see you sure are there is it three thanks brief why \n".split(" ")
)


@given(st.lists(WORDS, max_size=8).map(" ".join) | st.text(max_size=40))
def test_any_message_has_an_act(text):
    act = act_of(text)
    assert act.kind != "question" or act.words == text
    assert act.kind != "statement" or statement(act.words, [])
