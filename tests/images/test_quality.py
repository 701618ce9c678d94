"""What a picture is fit to show."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from dehall.evidence.blank import is_blank
from dehall.images import flaw, has_colour, load_photo, plain_colour


@pytest.fixture(scope="module")
def photo(samples):
    with Image.open(samples["motorcycle"]) as image:
        return image.convert("RGB")


def as_jpeg(image):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=70)
    return load_photo(file.getvalue())


def grains(across, size, mode=Image.Resampling.BICUBIC):
    levels = np.random.default_rng(0).integers(0, 2, (across, across), dtype=np.uint8) * 255
    return Image.fromarray(levels).resize((size, size), mode)


@pytest.mark.parametrize(
    "tones", [("black", "white"), ("#2b1a08", "#fff2d8", "#a07850"), ("black", "#80ff80"), ("navy", "white")]
)
def test_a_grey_or_tinted_print_has_no_colour(photo, tones):
    assert not has_colour(as_jpeg(ImageOps.colorize(photo.convert("L"), *tones)))


def test_a_little_colour_is_enough(photo):
    grey = photo.convert("L").convert("RGB")
    ImageDraw.Draw(grey).ellipse((300, 200, 350, 250), "red")
    drawing = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(drawing).ellipse((100, 100, 200, 200), "lightblue")
    faded = Image.blend(photo, photo.convert("L").convert("RGB"), 0.8)
    assert all(has_colour(as_jpeg(each)) for each in (photo, grey, drawing, faded))


def test_a_dark_or_blurred_picture_says_which(photo):
    dark = as_jpeg(photo.point(lambda level: level // 10))
    assert (flaw(dark), has_colour(dark)) == ("too dark", False)
    assert flaw(as_jpeg(photo.filter(ImageFilter.GaussianBlur(12)))) == "too blurred"
    assert flaw(as_jpeg(photo.filter(ImageFilter.BoxBlur((40, 0))))) == "too blurred"


def test_a_dim_picture_or_a_soft_background_is_no_flaw(photo):
    portrait = photo.filter(ImageFilter.GaussianBlur(12))
    portrait.paste(photo.crop((300, 150, 450, 300)), (300, 150))
    fine = (photo, portrait, photo.point(lambda level: level // 3), photo.resize((90, 60)))
    assert [flaw(as_jpeg(each)) for each in fine] == [None] * 4


def test_textures_codes_swatches_and_faint_marks_are_not_blank():
    page = Image.new("RGB", (1400, 1000), "white")
    ImageDraw.Draw(page).text((600, 500), "page 2", "silver")
    swatch = Image.new("RGB", (200, 200), "teal")
    shown = (grains(150, 600), grains(400, 1200), grains(77, 308, Image.Resampling.NEAREST), page, swatch)
    assert [is_blank(load_photo(each)) for each in shown] == [False] * 5
    assert plain_colour(load_photo(swatch)) == (0, 128, 128)


@pytest.mark.parametrize("size", [64, 600, 2000])
def test_noise_is_blank_at_any_size(size):
    assert is_blank(as_jpeg(grains(size, size)))
