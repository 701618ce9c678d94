"""`ask` on pages whose reading is planted."""

import pytest
from PIL import Image, ImageDraw

from dehall.images import load_photo
from dehall.images.draw import COLOURS, draw_report
from dehall.testing import FakeReader
from dehall.tools import Line
from tests.support.pages import DASHBOARD, DOOR, LABEL, MEDICINE, MENU, RECEIPT, SCREEN, TABLE, ask, lines_of
from tests.support.scenes import LEFT, PHOTO, ScriptedVlm, guided

WHOLE = "It says “NORVEXIL / 50 mg / 28 Tablets / Take one tablet daily with food. / KEEP OUT OF REACH OF"
READ = [
    (MEDICINE, "What does it say?", WHOLE),
    (MEDICINE, "can you read the label for me please", WHOLE),
    (MEDICINE, "Transcribe all the text in the image.", WHOLE),
    (MEDICINE, "How many tablets are in the box?", "28."),
    (MEDICINE, "What strength are these?", "The strength is 50 mg."),
    (MEDICINE, "What medicine is this?", "The name that stands out is “NORVEXIL”."),
    (MEDICINE, 'Does the label say "100 mg"?', "No, it says “50 mg”, not “100 mg”."),
    (RECEIPT, "how much did I pay", "The total is 7.95."),
    (RECEIPT, "How much was the tax?", "The tax is 0.45."),
    (RECEIPT, "When was this receipt issued?", "The date is 14/03/2024."),
    (RECEIPT, "What store is this from?", "The name that stands out is “CORNER GROCER LTD”."),
    (RECEIPT, "Who was the cashier?", "The cashier is Maria."),
    (RECEIPT, "What is the invoice number?", "The invoice number is INV-0042."),
    (RECEIPT, "Is the total 7.95?", "Yes,"),
    (MENU, "What does the lemonade cost?", "The price of the lemonade is $4."),
    (LABEL, "How much sodium is in this?", "The sodium is 160mg."),
    (LABEL, "When does it expire?", "The expiry date is 30 Sep 2026."),
    (SCREEN, "What is the password?", "The password is kx93Tq."),
    (SCREEN, "Is Bluetooth on?", "No,"),
    (TABLE, "What is the value for South in 2023?", "The value for south in 2023 is 80."),
    (DASHBOARD, "How many orders are there?", "1,310."),
    (DOOR, "Are they open on Sunday?", "No, it says “Sunday Closed”."),
    (DOOR, "Is it open on Wednesdays?", "Yes, it says “Mon-Fri 9am - 6pm”."),
]
FLAGGED = [
    (LABEL, "Does it contain nuts?", "It seems to contain nuts: it says “Contains wheat and hazelnuts”."),
    (MEDICINE, "How many should I take a day?", "It says “Take one tablet daily with food”."),
    (MENU, "What is the cheapest item on the menu?", "Coffee, with $2.50."),
    (TABLE, "Which region was highest in 2023?", "West, with 260."),
    (TABLE, "What is the sum of North and West in 2022?", "330."),
    (TABLE, "What is the difference between the highest and lowest value?", "180."),
    (TABLE, "How many values are above 100?", "4."),
    (TABLE, "Is North in 2022 more than South in 2022?", "Yes,"),
]
NOT_SHOWN = [
    (MEDICINE, "what's the expiry date"),
    (RECEIPT, "What is the tip?"),
    (MENU, "How much is a chicken burger?"),
    (MENU, "Are there nuts in this?"),
    (RECEIPT, "How many of these should I take a day?"),
]


@pytest.mark.parametrize(("page", "question", "opening"), READ, ids=[each[1] for each in READ])
def test_answered_from_the_reading_alone(page, question, opening):
    vlm = ScriptedVlm()
    report = ask(page, question, vlm=vlm)
    assert report.answer.startswith(opening)
    assert (report.unchecked, report.conflicts, vlm.questions) == ([], [], [])
    assert report.confidence > 0.9


@pytest.mark.parametrize(("page", "question", "opening"), FLAGGED, ids=[each[1] for each in FLAGGED])
def test_what_takes_judgement_has_a_caveat(page, question, opening):
    report = ask(page, question)
    assert report.answer.startswith(opening)
    assert report.unchecked
    assert report.confidence is None


@pytest.mark.parametrize(("page", "question"), NOT_SHOWN, ids=[each[1] for each in NOT_SHOWN])
def test_what_is_not_printed_is_not_guessed(page, question):
    assert ask(page, question, vlm=ScriptedVlm("$5 on 03/2027.")).answer.startswith("I cannot tell")


def test_the_model_gets_the_reading_and_what_it_adds_is_flagged():
    vlm = ScriptedVlm("Oak Street.")
    report = ask(RECEIPT, "Which street is the grocer on?", vlm=vlm)
    assert "12 Mill Lane" in vlm.questions[0]
    assert "I did not find “Oak Street” in the picture." in report.unchecked
    found = ask(RECEIPT, "Which street is the grocer on?", vlm=ScriptedVlm("Mill Lane."))
    assert not any("did not find" in note for note in found.unchecked)


def test_a_question_can_presume_writing():
    report = guided(reader=FakeReader()).ask(PHOTO, "What does the watermark say?")
    assert "there is no watermark" in report.answer
    assert [conflict.kind for conflict in report.conflicts] == ["writing"]
    report = ask(MEDICINE, 'Why does the label say "100 mg"?')
    assert report.answer.startswith("It says “50 mg”, not “100 mg”.")
    assert report.revised_question == 'Why does the label say "50 mg"?'


def test_only_the_writing_on_the_thing_is_read_out_and_doubts_are_named():
    lines = [Line("TAXI", 0.8, (30, 150, 120, 180)), Line("HOTEL", 0.99, (400, 20, 500, 50))]
    report = guided({"car": [LEFT]}, reader=FakeReader(lines)).ask(PHOTO, "What does the car say?")
    assert report.answer == "It says “TAXI”. I am not sure of “TAXI”, which may be misread."


@pytest.mark.parametrize(
    "question",
    ["Is there a dog?", "What color is the sign?", "How many cups are there?", "What is the dog doing?"],
)
def test_other_questions_do_not_run_the_reader(question):
    class Unused:
        def read(self, photo, box=None):
            raise AssertionError

    assert guided({"dog": [LEFT]}, reader=Unused()).ask(PHOTO, question).usage.tool_failures == 0


def test_columns_and_the_colours_of_their_bars():
    picture, lines = Image.new("RGB", (600, 400), "white"), []
    for x, name, pair in ((100, "Tea", (20, 30)), (300, "Milk", (10, 25))):
        lines.append(Line(name, 0.99, (x + 20, 355, x + 80, 375)))
        for left, value, colour in zip((x, x + 50), pair, ("#2060d0", "#d03020"), strict=True):
            top = 350 - 10 * value
            ImageDraw.Draw(picture).rectangle((left, top, left + 45, 350), colour)
            lines.append(Line(str(value), 0.99, (left + 10, top - 22, left + 35, top - 2)))
    lines += [Line(str(tick), 0.99, (20, 340 - 10 * tick, 45, 360 - 10 * tick)) for tick in (0, 10, 20, 30)]
    checker, photo = guided(reader=FakeReader(lines)), load_photo(picture, trusted=True)
    questions = "What is the average of the red bars in the chart?", "How many bars are there in the chart?"
    assert [checker.ask(photo, each).answer.split()[0] for each in questions] == ["27.5.", "4."]


def test_the_boxes_of_what_was_read_are_drawn():
    picture = Image.new("RGB", (640, 480), "white")
    report = guided(reader=FakeReader([Line("OPEN", 0.99, (200, 200, 400, 260))])).ask(
        picture, "What does it say?"
    )
    assert (
        "#{:02x}{:02x}{:02x}".format(*draw_report(picture, report).getpixel((300, 260)))
        == COLOURS["supported"]
    )


def test_a_name_somewhere_in_a_scene_is_not_vouched_for_as_a_things_brand():
    report = guided({"laptop": [LEFT]}, reader=FakeReader(["EXIT"])).ask(PHOTO, "What brand is the laptop?")
    assert "nothing checked that it is the brand" in report.answer
    assert report.confidence is None


TOWN = "ASHBY\nTwinned with\nPithiviers, France"


@pytest.mark.parametrize("reply", ["35.", "It is 35 mph."])
def test_a_figure_that_is_not_printed_is_no_answer(reply):
    checker = guided(vlm=ScriptedVlm(reply), reader=FakeReader(lines_of(TOWN)))
    answer = checker.ask(PHOTO, "What is the speed limit?").answer
    assert answer.startswith("I cannot tell")
    assert "35" not in answer


@pytest.mark.parametrize(
    ("page", "question", "reply", "opening"),
    [
        (MENU, "Do they have a veggie burger?", "No.", "Yes, it says “Veggie Burger $9.50”."),
        (MENU, "Is there iced tea on the menu?", "No.", "Yes, it says “Iced Tea $3”."),
        (MENU, "Do they have sushi?", "Yes.", "I cannot tell"),
        (MENU, "How many burgers are on the menu?", "5.", "3. It says “Salmon Burger / Turkey"),
        (TOWN, "Which town is Ashby twinned with?", "Pithiviers.", "Pithiviers."),
        (TOWN, "Which town is Ashby twinned with?", "Lyon.", "It says “ASHBY / Twinned with / Pithiviers"),
    ],
)
def test_what_is_posted_comes_before_the_models_memory(page, question, reply, opening):
    answer = guided(vlm=ScriptedVlm(reply), reader=FakeReader(lines_of(page))).ask(PHOTO, question).answer
    assert answer.startswith(opening)
    assert "own knowledge" not in answer


def test_writing_that_only_names_the_subject_leaves_the_question_to_knowledge():
    checker = guided(vlm=ScriptedVlm("A castle."), reader=FakeReader(lines_of(TOWN)))
    assert "own knowledge" in checker.ask(PHOTO, "What is Ashby famous for?").answer
