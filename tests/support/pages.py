"""Pages of writing laid out as text. Two spaces part the lines that a reader would find apart."""

import re

from PIL import Image, ImageDraw, ImageFont

from dehall.images import load_photo
from dehall.testing import FakeReader
from dehall.tools import Line
from tests.support.scenes import guided

RECEIPT = """
        CORNER GROCER LTD
     12 Mill Lane, Leeds
     Tel: 0113 496 0123
Date: 14/03/2024  Time: 17:42
Invoice No: INV-0042
Cashier: Maria
Item            Qty    Price    Amount
Oat milk        2      1.80     3.60
Bread           1      2.10     2.10
Apples          3      0.60     1.80
Sub Total                       7.50
VAT                             0.45
TOTAL                           7.95
Cash                           10.00
Change                          2.05
"""
MENU = """
BURGERS                  DRINKS
Salmon Burger    $14     Lemonade    $4
Turkey Burger    $11     Iced Tea    $3
Veggie Burger    $9.50   Coffee      $2.50
"""
LABEL = """
Nutrition Facts
Calories                   110
Total Fat 1.5g             2%
Saturated Fat 0g           0%
Sodium 160mg               7%
Protein 2g
Contains wheat and hazelnuts.
Net Wt 340 g
Packed 02 Jan 2026
Best before 30 Sep 2026
"""
MEDICINE = """
NORVEXIL
50 mg
28 Tablets
Take one tablet daily with food.
KEEP OUT OF REACH OF CHILDREN
"""
SCREEN = """
Settings
Wi-Fi             On
Bluetooth         Off
Battery           45%
Storage used      12.4 GB
Version           17.2.1
Password          kx93Tq
"""
TABLE = """
Region     2022     2023
North      120      150
South      95       80
West       210      260
"""
DASHBOARD = """
Revenue        Orders       Refunds
$48,200        1,310        27
"""
DOOR = """
OPENING HOURS
Mon-Fri      9am - 6pm
Saturday     10am - 4pm
Sunday       Closed
"""


def lines_of(page, score=0.999):
    return [
        Line(found[0], score, (12 * found.start(), 30 * row, 12 * found.end(), 30 * row + 26))
        for row, text in enumerate(page.strip("\n").splitlines())
        for found in re.finditer(r"\S+(?: \S+)*", text)
    ]


def drawn(page, size=(640, 480)):
    picture = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(picture)
    for line in lines_of(page):
        pen.text((line.box[0] + 20, line.box[1] + 15), line.text, "black", ImageFont.load_default(19))
    return picture


def checker_of(page, **options):
    return guided(reader=FakeReader(lines_of(page)), **options)


def check(page, text):
    return checker_of(page).check(load_photo(drawn(page), trusted=True), text)


def ask(page, question, **options):
    return checker_of(page, **options).ask(load_photo(drawn(page), trusted=True), question)
