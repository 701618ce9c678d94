"""What counts as an image, and the one line that each bad one gets."""

import base64
import io
import os
import struct
import zlib

import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageFile

from dehall import limits
from dehall.errors import InputError, LimitError
from dehall.images import load_photo
from dehall.images.decode import FORMATS


def saved(image, kind):
    buffer = io.BytesIO()
    image.save(buffer, kind)
    return buffer.getvalue()


def data_uri(data):
    return "data:image/jpeg;base64," + base64.b64encode(data).decode()


@pytest.fixture(scope="module")
def files(samples):
    pillow_heif.register_heif_opener()
    with Image.open(samples["cat"]) as image:
        return {kind: saved(image.resize((96, 64)), kind) for kind in FORMATS}


def test_every_kind_of_source_gives_the_same_photo(samples, monkeypatch):
    path = samples["cat"]
    data = path.read_bytes()
    monkeypatch.setenv("HOME", str(path.parent))
    untidy = " DATA:image/png;name=a.png;BASE64," + base64.encodebytes(data).decode().rstrip("=\n")
    with Image.open(path) as image:
        sources = [path, str(path), "~/cat.jpg", data, bytearray(data), image, data_uri(data), untidy]
        assert {load_photo(source, trusted=True) for source in sources} == {load_photo(load_photo(path))}


def test_a_pipe_is_read(files):
    reader, writer = os.pipe()
    os.write(writer, files["JPEG"])
    os.close(writer)
    assert load_photo(f"/dev/fd/{reader}", trusted=True).width == 96
    os.close(reader)


def test_a_callers_image_is_neither_changed_nor_shared():
    exif, buffer = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (4000, 3000), "red").save(buffer, "JPEG", exif=exif)
    large, small = Image.open(buffer), Image.new("RGB", (4, 4), "red")
    info = dict(large.info)
    assert load_photo(large).width == 3000
    assert (large.size, large.info, large.getexif()[ExifTags.Base.Orientation]) == ((4000, 3000), info, 6)
    photo = load_photo(small)
    small.paste("blue", (0, 0, 4, 4))
    assert photo.pixels.getpixel((0, 0)) == (255, 0, 0)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "PA", "I", "I;16B", "F", "RGBa", "RGBX", "HSV", "LAB"])
def test_pillows_modes(mode):
    assert load_photo(Image.new(mode, (4, 4))).pixels.mode == "RGB"


def test_the_digest_tells_content_and_original_size_apart():
    sizes = [(2, 8), (8, 2), (2000, 1500), (4000, 3000)]
    images = [Image.new("L", size, shade) for size in sizes for shade in (0, 1)]
    assert len({load_photo(image).digest for image in images}) == len(images)


def test_the_same_bytes_are_decoded_once_and_a_changed_file_again(files, tmp_path):
    path = tmp_path / "a.jpg"
    path.write_bytes(files["JPEG"])
    first = load_photo(path)
    assert load_photo(path) is first and load_photo(data_uri(files["JPEG"])) is first
    path.write_bytes(files["GIF"])
    assert load_photo(path) != first


def test_the_cache_is_bounded(files):
    first = load_photo(files["PNG"])
    for width in range(1, 20):
        load_photo(saved(Image.new("L", (width, 1)), "PNG"))
    assert load_photo(files["PNG"]) is not first


@pytest.mark.parametrize("form", ["{}", "file://{}", " {}", "ftp://{}"])
def test_an_untrusted_string_never_opens_a_path(samples, form):
    with pytest.raises(InputError, match=r"never opens a local path.*pathlib\.Path"):
        load_photo(form.format(samples["cat"]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\n<!DOCTYPE html><html>Sign in</html>", "is a web page"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 8 8\n%%EndComments\n", "is not a JPEG, PNG"),
        (b"%PDF-1.7", "is not a JPEG, PNG"),
        (b"\xff\xd8\xff", "is truncated or damaged"),
        (None, "does not exist"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "my photo.jpg"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"^The image '.*my photo.jpg' {cause}[^\n]*$"):
        load_photo(path)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("share", [0.1, 0.8])
def test_a_truncated_file(files, kind, share):
    with pytest.raises(InputError, match=r"^The image is truncated or damaged: [^\n]+$"):
        load_photo(files[kind][: int(len(files[kind]) * share)])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (".", "is a folder"),
        ("~draft.jpg", "does not exist"),
        (" ", "No image was given"),
        (None, "not NoneType"),
        ("a\0b", "cannot be read"),
        ("a\n\x1b[2J.jpg", r"'a\\n\\x1b\[2J.jpg' does not exist"),
        pytest.param("A" * 100_000, "cannot be read", id="bare base64"),
        ("data:image/svg+xml,<svg/>", "must be in base64"),
        ("data:image/png;base64,", "is empty"),
        ("data:image/png;base64,A", "not valid base64"),
        ("data:image/png;base64,é", "not valid base64"),
        (Image.new("RGB", (0, 5)), "has no pixels"),
    ],
)
def test_a_bad_source(source, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load_photo(source, trusted=True)
    assert str(caught.value).isprintable() and len(str(caught.value)) < 300


@given(st.sampled_from(FORMATS), st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255)), max_size=4))
def test_a_damaged_file_gives_a_photo_or_one_line(files, kind, edits):
    data = bytearray(files[kind])
    for place, value in edits:
        data[place] = value
    try:
        assert load_photo(data).pixels.mode == "RGB"
    except InputError as error:
        assert "\n" not in str(error)


def declaring(files, kind, width, height):
    data = bytearray(files[kind])
    match kind:
        case "PNG":
            struct.pack_into(">II", data, 16, width, height)
            struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
        case "JPEG":
            struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
        case "GIF":
            struct.pack_into("<HH", data, 6, width, height)
        case "BMP":
            struct.pack_into("<ii", data, 18, width, height)
        case "TIFF":
            struct.pack_into("<I", data, 18, width)
            struct.pack_into("<I", data, 30, height)
        case "WEBP":
            struct.pack_into("<HH", data, 26, width, height)
        case "HEIF" | "AVIF":
            struct.pack_into(">II", data, data.index(b"ispe") + 8, width, height)
    return bytes(data)


@pytest.mark.parametrize(
    ("kind", "width", "height"),
    [
        *((kind, 16_000, 16_000) for kind in FORMATS),
        *((kind, 40_000, 40_000) for kind in FORMATS if kind not in ("WEBP", "AVIF")),  # Past what they hold.
        ("PNG", 1, 200_000_000),
    ],
)
def test_a_tiny_file_that_declares_too_many_pixels_is_never_decoded(files, monkeypatch, kind, width, height):
    monkeypatch.setattr(ImageFile.ImageFile, "load_prepare", lambda _: pytest.fail("it took the memory"))
    with pytest.raises(LimitError, match="pixels"):
        load_photo(declaring(files, kind, width, height))


def test_too_many_bytes(files, monkeypatch, tmp_path):
    data, path = files["PNG"], tmp_path / "a.png"
    path.write_bytes(data)
    for source in (data, path, data_uri(data)):
        monkeypatch.setattr(limits, "IMAGE_BYTES", len(data))
        assert load_photo(source).width == 96
        monkeypatch.setattr(limits, "IMAGE_BYTES", len(data) - 1)
        with pytest.raises(LimitError, match="larger than the limit"):
            load_photo(source)
