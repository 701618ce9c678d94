import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageColor, ImageDraw

from dehall.errors import InputError
from dehall.images import draw, load_photo
from dehall.images.draw import COLOURS, draw_report
from dehall.state import Report, SceneGraph, SceneObject
from tests.support import reports


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, with how far down."""
    texts, text = [], ImageDraw.ImageDraw.text

    def spy(pen, place, words, *more, **options):
        texts.append((words.strip(), place[1]))
        text(pen, place, words, *more, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", spy)
    return texts


def about(size, *objects):
    return Report(image_size=size, scene_graph=SceneGraph(objects=list(objects)))


def test_boxes_take_their_verdicts_colour_and_the_shared_photo_stays_clean(samples):
    photo = load_photo(samples["motorcycle"])
    before = photo.pixels.tobytes()
    drawing = draw_report(photo, reports.answered())
    assert drawing.getpixel((400, reports.MOTORCYCLE[3])) == ImageColor.getrgb(COLOURS["supported"])
    assert drawing.getpixel((reports.BENCH[0], 250)) == ImageColor.getrgb(COLOURS["unknown"])
    assert drawing.getpixel((400, 300)) == photo.pixels.getpixel((400, 300))
    assert photo.pixels.tobytes() == before


def test_what_was_not_found_is_in_the_legend_alone(samples, written):
    draw_report(samples["motorcycle"], reports.checked())
    tags = {words for words, y in written if y < reports.SIZE[1]}
    legend = {words for words, y in written if y > reports.SIZE[1]}
    assert {"motorcycle", "blue motorcycle", "bench"} <= tags and "bicycle" not in tags
    assert {"bicycle", "contradicted 97%", "not found; instead: motorcycle", "found: red"} <= legend


def test_a_box_on_what_was_found_instead_says_so(samples, written):
    report = reports.answered()
    report.scene_graph.objects[0].boxes = [reports.MOTORCYCLE]
    draw_report(samples["motorcycle"], report)
    assert written[0][0] == "motorcycle, not bicycle"


def test_boxes_follow_a_large_sideways_photo():
    stored = Image.new("RGB", (4000, 3000))
    stored.getexif()[ExifTags.Base.Orientation] = 6
    thing = SceneObject(id="o", label="dog", verdict="contradicted", boxes=[(1500, 2000, 2700, 3600)])
    drawing = draw_report(stored, about((3000, 4000), thing))
    scale = drawing.width / 3000
    assert drawing.getpixel((round(1500 * scale), round(3000 * scale))) == ImageColor.getrgb(
        COLOURS["contradicted"]
    )


def test_a_long_legend_keeps_what_is_contradicted(written):
    things = [SceneObject(id=str(n), label=f"thing {n // 2}", verdict="supported") for n in range(200)]
    things.append(SceneObject(id="last", label="unicorn", verdict="contradicted"))
    draw_report(Image.new("RGB", (64, 64)), about((64, 64), *things))
    assert (written[0][0], written[-1][0]) == ("unicorn", "and 77 more")


def test_with_no_system_font_and_nothing_to_show(monkeypatch, written):
    monkeypatch.setattr(draw, "_FONTS", ("no such font.ttf",))
    draw_report(Image.new("RGB", (1, 1)), about((1, 1)))
    assert written[0][0] == "Nothing in the photo was checked."


def test_another_photos_report_is_refused(samples):
    with pytest.raises(InputError, match="another size"):
        draw_report(samples["cat"], reports.answered())


@given(
    st.tuples(st.integers(1, 900), st.integers(1, 900)),
    st.text(max_size=300),
    st.lists(st.tuples(*[st.integers(-100, 1000)] * 4), max_size=3),
)
def test_any_label_and_box_can_be_drawn(size, label, boxes):
    thing = SceneObject(id="o", label=label, found=label, boxes=boxes)
    drawing = draw_report(Image.new("RGB", size), about(size, thing))
    assert drawing.width >= size[0] and drawing.height > size[1]
