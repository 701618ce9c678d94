"""Values and words are compared as a person would, and a doubtful reading settles nothing."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dehall.language.lexicon import is_word
from dehall.state import Writing
from dehall.tools import Line
from dehall.writing import Page
from dehall.writing.examining import examine
from dehall.writing.values import as_value
from tests.support.pages import MENU, RECEIPT, lines_of

quick = settings(max_examples=60, derandomize=True, deadline=None)
BOX = (100, 100, 300, 140)


def outcome(text, first, closer=None, **fields):
    def read(box):
        return first if box is None or closer is None else closer

    return examine(Writing(id="w", text=text, **fields), read, (640, 480), is_word)


def line(text, doubt=None, score=0.99, box=BOX):
    return Line(text, score, box, scores=tuple(0.5 if at == doubt else score for at in range(len(text))))


@pytest.mark.parametrize(
    ("said", "printed", "same"),
    [
        ("$7.95", "7.95", True),
        ("7.9", "7,90", True),
        ("1200", "1,200.00", True),
        ("1,200.50", "1.200,50 €", True),
        ("$7.95", "7.96", False),
        ("150mg", "150 MG", True),
        ("0.5 g", "500 mg", True),
        ("150 mg", "150 mcg", False),
        ("1.5 mg", "15 mg", False),
        ("5°C", "-5°C", False),
        ("March 5, 2024", "05/03/24", True),
        ("30/09/2017", "09/30/2017", True),
        ("03/04/2018", "04/03/2018", False),
        ("September 2026", "30 SEP 2026", True),
        ("30 September 2026", "09/2026", False),
        ("5:42 pm", "17:42:10", True),
        ("5:42 am", "17:42", False),
    ],
)
def test_spelling_does_not_matter_and_a_digit_does(said, printed, same):
    assert as_value(said).is_shown_by(as_value(printed)) is same


@quick
@given(
    st.dates(date(2000, 1, 1), date(2060, 1, 1)),
    st.dates(date(2000, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["%d %B %Y", "%B %d, %Y", "%Y-%m-%d", "%d-%b-%y"]),
    st.sampled_from(["%d %b %Y", "%Y/%m/%d", "%d%b%y"]),
)
def test_dates_agree_in_any_spelling_only_if_they_are_the_same(one, other, spoken, printed):
    said = as_value(one.strftime(spoken))
    assert said.is_shown_by(as_value(one.strftime(printed).upper()))
    assert said.is_shown_by(as_value(other.strftime(printed))) == (one == other)


@quick
@given(st.integers(1, 99_999))
def test_no_figure_but_the_total_passes_for_it(cents):
    said = str(Decimal(cents).scaleb(-2))
    assert outcome(said, lines_of(RECEIPT), label="total").outcome == ("read" if cents == 795 else "other")


@quick
@given(st.permutations(lines_of(MENU)), st.sampled_from([1, 1j, -1, -1j, 0.8 + 0.6j]))
def test_reading_order_is_the_same_however_the_page_is_turned(lines, turn):
    def turned(each):
        points = [complex(*point) * turn for point in each.outline]
        return Line(each.text, each.score, each.box, tuple((z.real, z.imag) for z in points))

    rows = Page(map(turned, lines)).text.splitlines()
    assert rows[:2] + rows[-2:] == ["BURGERS", "Salmon Burger $14", "Iced Tea $3", "Coffee $2.50"]


@pytest.mark.parametrize(
    ("said", "printed", "expected"),
    [
        ("café olé", "CAFE OLE", "read"),
        ("Box", "TOASTBOX", "read"),
        ("Toast Box", "TOASTBOX", "read"),
        ("fish and chips", "Fish & Chips", "read"),
        ("park", "PARKING", "absent"),
        ("safe", "UNSAFE", "other"),
        ("Route 6", "Route 66", "other"),
        ("STOP", "SHOP", "other"),
        ("KEEP OUT OF REACH OF CHILDREN", "KEEP OUT OF REACH OF CHILOREN", "nearly"),
        ("Coolmint", "OLMINT", "unclear"),
        ("СТОП", "EPPING", "unclear"),
    ],
)
def test_words(said, printed, expected):
    assert outcome(said, [line(printed)]).outcome == expected


def test_a_near_miss_is_read_again_before_it_is_disputed():
    assert outcome("YAMAHA", [line("YAMAMA", score=0.83)], [line("YAMAHA")]).outcome == "read"
    assert outcome("YAMAHA", [line("YAMAMA", score=0.83)]).outcome == "unclear"


def test_two_sure_looks_that_disagree_settle_nothing():
    seen = outcome("7.95", [line("Total 7.96")], [line("Total 7.95")], label="total")
    assert seen.outcome == "unclear"


def test_a_doubtful_digit_is_not_put_down_to_the_reader():
    assert outcome("Platform 13", [line("Platform 18", doubt=10)]).outcome == "unclear"


def test_what_may_be_among_blurred_writing_is_not_absent():
    blurred = [line("xqzv", score=0.4, box=(0, y, 60, y + 9)) for y in (200, 300)]
    assert outcome("Pharmacy", [line("SALE")]).outcome == "absent"
    assert outcome("Pharmacy", [line("SALE"), *blurred]).outcome == "unclear"
    assert outcome("Pharmacy", [line("SALE", box=(0, 0, 30, 9))]).outcome == "unclear"
    assert outcome("Pharmacy", []).outcome == "unclear"


def test_a_name_that_need_not_be_printed_yields_only_to_another_maker():
    def of(brand, printed, width=100):
        return outcome(brand, [line(printed, box=(0, 0, width, 30))], literal=False).outcome

    assert [of("Nike", "HARVARD"), of("Nike", "adidas"), of("Nike", "DELL")] == [
        "unclear",
        "other",
        "unclear",
    ]
    assert [of("Nike", "DELL", 400), of("Ford", "FedEx", 400)] == ["other", "unclear"]


def stacked(*texts):
    return [line(text, box=(100, 100 + 44 * at, 300, 140 + 44 * at)) for at, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("said", "lines", "expected"),
    [
        ("Love You", [line("you", score=0.82)], "unclear"),
        ("Love You", [line("you")], "unclear"),
        ("Happy Birthday Anna", [line("Birthdoy", score=0.85)], "unclear"),
        ("Fresh Vegetables", [line("Vegetables")], "unclear"),
        ("Love You", [line("EXIT")], "absent"),
        ("Love You", stacked("THANK", "YOU"), "absent"),
    ],
)
def test_a_reading_of_part_of_the_words_does_not_deny_the_rest(said, lines, expected):
    assert outcome(said, lines).outcome == expected


@pytest.mark.parametrize(
    ("said", "printed", "expected"),
    [
        ("PARKING", ["NO PARKING"], "unclear"),
        ("PARKING", ["NOPARKING"], "unclear"),
        ("PARKING", ["NO", "OVERNIGHT", "PARKING"], "unclear"),
        ("Enter", ["DO NOT", "ENTER"], "unclear"),
        ("walk", ["DON'T WALK"], "unclear"),
        ("Smoking", ["SMOKING IS", "PROHIBITED"], "unclear"),
        ("NO PARKING", ["NO STOPPING", "NO PARKING"], "read"),
        ("PARKING", ["VISITOR PARKING"], "read"),
        ("PARKING", ["NO PARKING HERE.", "PARKING AT REAR"], "read"),
        ("Mill Lane", ["No 12 Mill Lane"], "read"),
    ],
)
def test_words_are_not_vouched_for_without_their_denial(said, printed, expected):
    assert outcome(said, stacked(*printed)).outcome == expected


def test_of_two_looks_that_agree_the_surer_counts():
    seen = outcome("$12", [line("Soup $10", score=0.78)], [line("Soup $10")], label="soup")
    assert (seen.outcome, seen.found, round(seen.sureness, 2)) == ("other", "$10", 0.99)
