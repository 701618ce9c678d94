"""`check` on pages whose reading is planted."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dehall.language import read_text
from dehall.language.writing.mending import mend_writings
from dehall.testing import FakeReader
from dehall.tools import Line
from tests.support.pages import DASHBOARD, LABEL, MEDICINE, MENU, RECEIPT, SCREEN, TABLE, check
from tests.support.scenes import LEFT, PHOTO, guided

PAGES = {"receipt": RECEIPT, "menu": MENU, "label": LABEL, "box": MEDICINE, "screen": SCREEN}
PAGES |= {"table": TABLE, "sums": DASHBOARD}


def rows(text):
    return [[each.strip() for each in row.split(" :: ")] for row in text.strip().splitlines()]


TRUE = """
receipt :: The subtotal is £7.50 and the tax is £0.45.
receipt :: The purchase was made on 14 March 2024.
receipt :: It was issued at 5:42 pm.
receipt :: The customer paid $10.00 in cash.
receipt :: Oat milk costs $1.80.
receipt :: This is a receipt from Corner Grocer.
receipt :: The receipt shows a total of $7.95, including $0.45 in VAT.
receipt :: {"store": "Corner Grocer", "total": 7.95, "date": "2024-03-14"}
menu :: The menu offers iced tea for $3.
label :: It has 160 mg of sodium.
label :: It expires in September 2026.
box :: The label reads "keep out of reach of children".
box :: The label does not say "STOP".
screen :: The screenshot shows that Wi-Fi is on and the version is 17.2.1.
table :: In the table, the value for North in 2023 is 150.
sums :: The dashboard shows 1,310 orders.
"""
FALSE = """
receipt :: The total is 10.00. :: The total is 7.95.
receipt :: The receipt is dated March 15, 2024. :: The receipt is dated 14/03/2024.
receipt :: The invoice number is INV-0043. :: The invoice number is INV-0042.
receipt :: The cashier is John. :: The cashier is Maria.
receipt :: The bread costs $3.60. :: The bread costs $2.10.
receipt :: The phone number is 0113 496 0128. :: The phone number is 0113 496 0123.
receipt :: The total is $7.95 and the receipt shows a tip of $1.11. :: The total is $7.95.
menu :: Lemonade is $14. :: Lemonade is $4.
label :: - **Saturated fat:** 1.5 g :: - **Saturated fat:** 0g
label :: It expires on 2 January 2026. :: It expires on 30 Sep 2026.
label :: The label lists 160 g of sodium. :: The label lists 160mg of sodium.
box :: The label reads "150 mg". :: The label reads "50 mg".
box :: It has 28 tablets of Norvexil 250 mg. :: It has 28 tablets of Norvexil 50 mg.
box :: The label says "Norvexal". :: The label says "NORVEXIL".
box :: The label says "POISON" and "28 Tablets". :: The label says "28 Tablets".
box :: The strength is 50 mg. The expiry date is printed as 03/2027. :: The strength is 50 mg.
screen :: The screen shows the battery at 54%. :: The screen shows the battery at 45%.
screen :: Bluetooth is on. :: Bluetooth is Off.
table :: The value for North in 2023 is 120. :: The value for North in 2023 is 150.
sums :: Revenue is $48,900. :: Revenue is $48,200.
"""
UNSETTLED = """
receipt :: The receipt is from "Oat milk".
menu :: The chicken burger costs $11.
menu :: The turkey burrito is $11.
box :: The label says "REACH NORVEXIL".
"""


@pytest.mark.parametrize(("page", "text"), rows(TRUE))
def test_true(page, text):
    report = check(PAGES[page], text)
    assert (report.verdict, report.unchecked) == ("supported", [])


@pytest.mark.parametrize(("page", "text", "corrected"), rows(FALSE))
def test_false(page, text, corrected):
    report = check(PAGES[page], text)
    assert (report.verdict, report.corrected_text) == ("contradicted", corrected)


@pytest.mark.parametrize(("page", "text"), rows(UNSETTLED))
def test_written_but_not_as_said_is_unknown(page, text):
    report = check(PAGES[page], text)
    assert report.verdict == "unknown"
    assert report.unchecked


def test_json_stays_json():
    report = check(RECEIPT, '{"store": "Tesco", "total": 9.95, "expiry_date": "2031-01-01"}')
    assert json.loads(report.corrected_text) == {
        "store": "CORNER GROCER LTD",
        "total": 7.95,
        "expiry_date": "",
    }


def test_a_printed_word_is_not_denied_as_an_object():
    printed, unprinted = (
        check(MENU, f"There is a {name}.").scene_graph.objects[0] for name in ("burger", "dog")
    )
    assert (printed.verdict, unprinted.verdict) == ("unknown", "contradicted")


def test_writing_must_be_on_the_thing_that_is_said_to_bear_it():
    def verdict(box):
        checker = guided({"car": [LEFT]}, reader=FakeReader([Line("TAXI", 0.99, box)]))
        return checker.check(PHOTO, 'A car with the word "TAXI" on it.').scene_graph.writings[0].verdict

    assert [verdict((30, 150, 120, 180)), verdict((400, 20, 500, 50))] == ["supported", "unknown"]


def test_a_doubtful_reading_is_never_put_in():
    report = guided(reader=FakeReader([Line("EPPING", 0.85, LEFT)])).check(PHOTO, 'The sign says "STOP".')
    assert report.verdict == "contradicted"
    assert "EPPING" not in report.corrected_text


def test_what_a_picture_says_brings_no_markup_into_a_correction():
    reader = FakeReader(['Cashier: <b>"Ann"</b> [here](evil)'])
    corrected = guided(reader=reader).check(PHOTO, "The cashier on the receipt is John.").corrected_text
    assert "John" not in corrected
    assert not set(corrected) & set('<>[]"')


def test_without_a_reader_or_after_its_failure_writing_is_unchecked():
    class Broken:
        def read(self, photo, box=None):
            raise RuntimeError

    for reader in ("off", Broken()):
        report = guided(reader=reader).check(PHOTO, 'The sign says "STOP".')
        assert (report.verdict, len(report.unchecked)) == ("unknown", 1)
    assert report.usage.tool_failures == 1


@pytest.mark.parametrize(
    "text",
    [
        'The man says "hello" to a friend.',
        "An apple has about 95 calories.",
        "There are 3 tablets on the table.",
        "If it hurts, take 50 mg.",
        "Motorcycles: 7",
        '{"caption": "A dog on a couch."}',
    ],
)
def test_speech_advice_and_counts_are_not_writing(text):
    assert read_text(text).scene.writings == []


PIECES = """The sign says|"STOP"|'No. 5'|and|,|the total is|$7.95|12 May 2024|**Strength:**|50 mg
|.|\n- |\n| a | 2 |
|a Nike|dog|(|)|that reads|not|{"total":|}|"|costs|is on""".split("|")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=10).map(" ".join), st.booleans(), st.sampled_from([None, "9"])
)
def test_any_text_gives_spans_that_hold_its_writing_and_can_be_mended(text, on_page, found):
    scene = read_text(text, on_page=on_page).scene
    for each in scene.writings:
        assert each.text.split()[:1] == text[slice(*each.span)].replace("*", " ").split()[:1]
        each.verdict, each.found = "contradicted", found
    mended, rest, _ = mend_writings(text, scene)
    assert (mended != text) == bool(scene.writings)
    assert all(each.span is None or each.span[1] <= len(mended) for each in rest.elements)


@pytest.mark.parametrize(
    "text",
    [
        "The menu has six pizzas.",
        "The menu lists seven burgers and six pizzas.",
        "There are six pizzas on the menu.",
        "Six pizzas are listed.",
        "The sign does not mention pizzas.",
        "This is a menu. It has six pizzas.",
        "A lunch menu with six pizzas.",
    ],
)
def test_what_is_said_to_be_listed_is_left_unchecked(text):
    report = guided({"pizza": [LEFT]}, reader=FakeReader(["Pizza"])).check(PHOTO, text)
    assert "pizza" not in [each.label for each in report.scene_graph.objects]
    assert report.verdict != "supported"
    assert any("about what is listed" in each for each in report.unchecked)


@pytest.mark.parametrize(
    "text",
    [
        "The menu has six pizzas and a dog is on the floor.",
        "A dog sits by a sign that lists six pizzas.",
        "The menu lists pizzas, but there is a dog.",
        "A man holding a sign has a dog.",
        "A dog sits on the menu.",
        "The lunch menu on the wall has six pizzas. There is a dog.",
    ],
)
def test_what_is_said_besides_a_listing_is_still_read(text):
    labels = {each.label for each in read_text(text).scene.objects}
    assert labels & {"dog", "pizza"} == {"dog"}


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("The lead skier wears bib number 77.", "The lead skier wears a bib."),
        ("A man in orange shirt number 9 runs.", "A man in an orange shirt runs."),
        ("The skier wears number 77.", "The skier wears a number."),
        ("Bus number 12 is red.", "A bus is red."),
        ("The red bus number 12 is parked.", "The red bus is parked."),
    ],
)
def test_a_noun_that_loses_its_number_gets_an_article(text, left):
    scene = read_text(text).scene
    scene.writings[0].verdict = "contradicted"
    assert mend_writings(text, scene)[0] == left


@pytest.mark.parametrize("things", ["all the burgers", "both burgers", "every burger"])
def test_one_price_does_not_vouch_for_all(things):
    report = check(MENU, f"{things.capitalize()} cost $11.")
    assert (report.verdict, report.scene_graph.writings[0].label) == ("unknown", f"price of {things}")


def test_a_word_of_a_denial_is_on_the_sign_but_is_not_what_it_says():
    texts = ('The sign says "PARKING".', 'The sign has the word "PARKING" on it.')
    assert [check("NO PARKING", text).verdict for text in texts] == ["unknown", "supported"]
