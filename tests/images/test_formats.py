"""Every way of saving a photo gives the pixels of the clean one."""

import base64
import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageDraw, JpegImagePlugin

from dehall.images import Photo, load_photo
from dehall.images.photo import HOSTED_PIXELS, WORKING_PIXELS, fitted

ORIENTATION = ExifTags.Base.Orientation
# How a camera stores an upright picture under each tag, from the EXIF standard's rows and columns.
STORED = {
    1: lambda a: a,
    2: lambda a: a[:, ::-1],
    3: lambda a: a[::-1, ::-1],
    4: lambda a: a[::-1],
    5: lambda a: a.swapaxes(0, 1),
    6: lambda a: a[:, ::-1].swapaxes(0, 1),
    7: lambda a: a[::-1, ::-1].swapaxes(0, 1),
    8: lambda a: a[::-1].swapaxes(0, 1),
}


@pytest.fixture(scope="module")
def clean(samples):
    pillow_heif.register_heif_opener()
    with Image.open(samples["motorcycle"]) as image:
        return image.resize((186, 124))


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def tagged(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    return exif.tobytes()


def distance(photo, expected):
    assert (photo.pixels.mode, photo.pixels.size) == ("RGB", expected.size)
    return np.abs(np.asarray(photo.pixels, float) - np.asarray(expected.convert("RGB"))).mean()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize("orientation", STORED)
def test_every_orientation_comes_upright(clean, kind, orientation):
    stored = Image.fromarray(STORED[orientation](np.asarray(clean)))
    options = {"TIFF": {}, "HEIF": {"quality": 70, "enc_params": {"preset": "ultrafast"}}}
    data = saved(stored, kind, exif=tagged(orientation), **options.get(kind, {"quality": 95, "speed": 10}))
    photo = load_photo(data)
    assert (photo.width, photo.height) == clean.size
    assert distance(photo, clean) < 6


@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0", tagged(0), tagged(99)])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_broken_metadata_is_ignored(clean, kind, exif):
    assert distance(load_photo(saved(clean, kind, exif=exif, icc_profile=b"junk", quality=95)), clean) < 6


@pytest.mark.parametrize("kind", ["HEIF", "AVIF", "WEBP", "PNG", "BMP", "TIFF", "GIF"])
def test_the_extension_does_not_matter(clean, kind, tmp_path):
    path = tmp_path / "été à la plage 写真.jpg"
    path.write_bytes(saved(clean, kind))
    assert distance(load_photo(path), clean) < 9


def test_a_phones_multi_picture_jpeg_gives_its_main_picture(clean):
    data = saved(clean, "MPO", save_all=True, append_images=[Image.new("RGB", (40, 30))], quality=95)
    assert distance(load_photo(data), clean) < 6


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG"), ("L", "JPEG"), ("1", "PNG"), ("YCbCr", "JPEG")],
)
def test_colour_modes(clean, mode, kind):
    image = clean.convert(mode)
    assert distance(load_photo(saved(image, kind, **({"quality": 95} if kind == "JPEG" else {}))), image) < 6


@pytest.mark.parametrize(
    ("dtype", "white", "kind"),
    [
        ("<u2", 65535, "PNG"),
        (">u2", 65535, "TIFF"),
        ("<u2", 1023, "PNG"),
        ("<u2", 4095, "TIFF"),
        ("i4", 65535, "TIFF"),
        ("i4", 255, "TIFF"),
        ("f4", 1, "TIFF"),
    ],
)
def test_deep_grey_is_scaled_and_not_clipped(clean, dtype, white, kind):
    grey = clean.convert("L")
    deep = Image.fromarray((np.asarray(grey, float) * (white / 255)).astype(dtype))
    assert distance(load_photo(saved(deep, kind)), grey) < 0.1


@pytest.mark.parametrize("white", [255, 1023, 4095, 65535])
def test_deep_colour_is_scaled_to_the_bits_that_it_uses(clean, white):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = (np.asarray(clean, float) * (white / 255)).round().astype(">u2")
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *clean.size, 16, 2, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)))
    assert distance(load_photo(b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b"")), clean) < 0.1


def test_a_ten_bit_heic(clean):
    deep = (np.asarray(clean).astype("<u2") * 257).tobytes()
    buffer = io.BytesIO()
    pillow_heif.from_bytes("RGB;16", clean.size, deep).save(buffer, quality=80)
    assert distance(load_photo(buffer.getvalue()), clean) < 6


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "seen"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", {}, (255, 255, 255)),
        ("RGBA", (255, 0, 0, 128), "PNG", {}, (255, 127, 127)),
        ("RGBA", (0, 0, 0, 0), "WEBP", {}, (255, 255, 255)),
        ("RGBA", (0, 0, 0, 0), "HEIF", {}, (255, 255, 255)),
        ("LA", (0, 128), "PNG", {}, (127, 127, 127)),
        ("P", 0, "GIF", {"transparency": 0}, (255, 255, 255)),
        ("P", 0, "PNG", {"transparency": b"\x80"}, (127, 127, 127)),
        ("RGB", (9, 9, 9), "PNG", {"transparency": (9, 9, 9)}, (255, 255, 255)),
        ("I;16", 0, "PNG", {"transparency": 0}, (255, 255, 255)),
    ],
)
def test_transparency_is_blended_on_white(mode, colour, kind, options, seen):
    photo = load_photo(saved(Image.new(mode, (64, 64), colour), kind, **options))
    assert photo.pixels.getpixel((9, 9)) == seen


@pytest.mark.parametrize(
    ("inks", "ground"),
    [(["white"], 0), (["black"], 255), (["yellow"], 255), (["white", "red"], 0), (["white", "black"], 128)],
)
def test_a_logo_is_put_on_a_ground_that_shows_all_of_it(inks, ground):
    logo = Image.new("RGBA", (300, 100))
    for place, ink in enumerate(inks):
        ImageDraw.Draw(logo).text((20 + 140 * place, 20), "OPEN", ink, font_size=40)
    assert load_photo(saved(logo, "PNG")).pixels.getpixel((0, 0)) == (ground,) * 3


@pytest.mark.parametrize(("kind", "pages"), [("TIFF", 3), ("GIF", 3), ("WEBP", 3), ("PNG", 3), ("MPO", 1)])
def test_pages_are_counted(kind, pages):
    first, *rest = (Image.new("RGB", (16, 16), colour) for colour in ("red", "blue", "green"))
    assert load_photo(saved(first, kind, save_all=True, append_images=rest)).pages == pages
    assert load_photo(saved(first, kind)).unseen == []


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "BMP", None])
def test_the_original_keeps_detail_that_the_working_copy_lost(kind):
    stripes = np.zeros((2400, 1600, 3), np.uint8)
    stripes[:100, :100:2] = 255
    stored, expected = Image.fromarray(stripes), Image.fromarray(stripes[:100, :100])
    if kind == "JPEG":
        photo = load_photo(saved(Image.fromarray(STORED[6](stripes)), kind, exif=tagged(6), quality=95))
    else:
        photo = load_photo(saved(stored, kind) if kind else stored)
    stored.paste("red", (0, 0, 100, 100))
    assert photo.original().size == (1600, 2400)
    assert np.abs(np.asarray(photo.original((0, 0, 100, 100)), float) - np.asarray(expected)).mean() < 4
    assert np.asarray(photo.crop((0, 0, 100, 100))).std() < 60


def test_a_colour_profile_is_applied():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"xXYZ").replace(b"bXYZ", b"rXYZ").replace(b"xXYZ", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    image = Image.new("RGBA", (8, 8), (255, 0, 0, 255))
    image.putpixel((0, 0), (0, 0, 0, 0))
    pixels = load_photo(saved(image, "PNG", icc_profile=swapped)).pixels
    assert pixels.getpixel((4, 4)) == pytest.approx((0, 0, 255), abs=2)
    assert pixels.getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG"])
def test_an_animation_gives_its_first_frame(kind):
    first, second = Image.new("RGB", (16, 16), "red"), Image.new("RGB", (16, 16), "blue")
    assert distance(load_photo(saved(first, kind, save_all=True, append_images=[second])), first) < 2


def test_a_50_megapixel_photo_is_drafted_and_keeps_its_coordinates(monkeypatch):
    stored = Image.new("L", (8163, 6121))
    ImageDraw.Draw(stored).rectangle((7000, 5000, 7999, 5999), 255)
    data, decoded, load = saved(stored, "JPEG", exif=tagged(6)), [], JpegImagePlugin.JpegImageFile.load
    monkeypatch.setattr(JpegImagePlugin.JpegImageFile, "load", lambda s: decoded.append(s.size) or load(s))
    photo = load_photo(data)
    assert set(decoded) == {(2041, 1531)}
    assert (photo.width, photo.height) == (6121, 8163)
    assert photo.pixels.width * photo.pixels.height == pytest.approx(WORKING_PIXELS, rel=0.01)
    assert np.asarray(photo.crop((135, 7014, 1107, 7986))).min() > 240
    assert np.asarray(photo.crop((1135, 7000, 2000, 8000))).max() < 15


def test_a_200_megapixel_photo_opens_and_pillows_own_limit_stays():
    data, limit = bytearray(saved(Image.new("L", (16, 16), 128), "JPEG")), Image.MAX_IMAGE_PIXELS
    struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, 12240, 16320)
    assert load_photo(bytes(data)).width == 16320
    assert limit == Image.MAX_IMAGE_PIXELS
    with pytest.raises(Image.DecompressionBombError):
        Image.open(io.BytesIO(data))


def test_a_long_screenshot_stays_wide_enough_to_read():
    photo = load_photo(Image.new("RGB", (1080, 12000), "white"))
    assert photo.pixels.width > 360
    sent = load_photo(photo.data_uri)
    assert sent.width >= 300
    assert sent.width * sent.height == pytest.approx(HOSTED_PIXELS, rel=0.01)


def test_what_a_hosted_model_gets_has_no_metadata(clean):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"secret"
    data = saved(clean, "JPEG", exif=exif, comment="secret", xmp=b"<x>secret</x>", icc_profile=b"secret")
    assert data.count(b"secret") == 4
    header, _, payload = load_photo(data).data_uri.partition(",")
    assert header == "data:image/jpeg;base64"
    sent = Image.open(io.BytesIO(base64.b64decode(payload)))
    assert [marker for marker, _ in sent.applist] == ["APP0"]


@given(st.integers(1, 500_000), st.integers(1, 500_000))
def test_a_fitted_size_never_grows_and_keeps_its_shape(width, height):
    across, down = fitted((width, height), WORKING_PIXELS)
    assert 1 <= across <= min(width, 8000) and 1 <= down <= min(height, 8000)
    assert across * down <= WORKING_PIXELS * 1.01
    assert abs(across * height - down * width) <= width + height


@given(st.tuples(*[st.integers(-500, 1500)] * 4))
def test_any_box_crops_real_pixels(box):
    crop = Photo("", Image.new("RGB", (100, 50), "white"), 1000, 500).crop(box)
    assert crop.getextrema() == ((255, 255),) * 3
