"""An ordinary file gives the clean PNG's pixels, as far as its format allows; so it gives the same tree."""

import io
import struct
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image

import classic
from classic import InputError, UnavailableError
from classic.stages.screen.decode import decode


@pytest.fixture(scope="module")
def picture(screenshot):
    return Image.open(screenshot).convert("RGB").crop((0, 0, 490, 240))


def saved(image, form, **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def on_its_side(image, form):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), form, exif=exif, lossless=True, quality=95)


def png_header(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\1IDAT"


LOSSLESS = {
    "webp": lambda image: saved(image, "WEBP", lossless=True),
    "tiff": lambda image: saved(image, "TIFF", compression="tiff_lzw"),
    "bmp": lambda image: saved(image, "BMP"),
    "cmyk": lambda image: saved(image.convert("CMYK"), "TIFF"),
    "alpha": lambda image: saved(image.convert("RGBA"), "PNG"),
    "rotated png": lambda image: on_its_side(image, "PNG"),
    "rotated webp": lambda image: on_its_side(image, "WEBP"),
    "animated": lambda image: saved(image, "PNG", save_all=True, append_images=[image.rotate(180)]),
    "pil": lambda image: image,
    "array": np.asarray,
    "strided array": lambda image: np.asarray(image)[..., ::-1].copy()[..., ::-1],
}
LOSSY = {
    "jpeg": lambda image: saved(image, "JPEG", quality=90, progressive=True),
    "cmyk jpeg": lambda image: saved(image.convert("CMYK"), "JPEG", quality=90),
    "rotated jpeg": lambda image: on_its_side(image, "JPEG"),
    "webp": lambda image: saved(image, "WEBP", quality=90),
    "palette": lambda image: saved(image.quantize(), "PNG"),
    "gif": lambda image: saved(image, "GIF"),
    "grey": lambda image: saved(image.convert("LA"), "PNG"),
}


@pytest.mark.parametrize("form", LOSSLESS)
def test_a_lossless_form_gives_the_same_tree(form, picture, engine):
    assert engine.infer(LOSSLESS[form](picture)) == engine.infer(saved(picture, "PNG"))


@pytest.mark.parametrize("form", LOSSY)
def test_a_lossy_form_gives_nearly_the_same_pixels_and_the_same_words(form, picture, engine):
    assert np.abs(decode(LOSSY[form](picture))[0] - np.asarray(picture, float)).mean() < 3
    assert engine.infer(LOSSY[form](picture)).search("Sort folders")


@pytest.mark.parametrize(
    ("form", "levels"),
    [("PNG", np.uint16(257)), ("TIFF", np.uint16(257)), ("TIFF", np.int32(1)), ("TIFF", np.float32(1 / 255))],
)
def test_deep_grey_is_scaled_and_not_clipped(form, levels, picture):
    grey = np.asarray(picture.convert("L"))
    assert np.array_equal(decode(saved(Image.fromarray(grey * levels), form))[0][..., 0], grey)


@pytest.mark.parametrize("name", ["shot.jpg", "SHOT.PNG", "shot", "Écran à 9.41.00\u202fAM.png", "e\u0301 [1] *.png"])
def test_the_name_does_not_matter(name, picture, tmp_path, engine):
    picture.save(tmp_path / name, "PNG")
    assert classic.infer(str(tmp_path / name)) == engine.infer(picture)


def test_the_callers_image_is_left_as_it_was(picture):
    image = Image.open(io.BytesIO(on_its_side(picture, "PNG")))
    assert decode(image)[0].shape[:2] == image.size == (240, 490)


def test_heic_opens_with_its_extra_and_names_it_without(picture, tmp_path, monkeypatch):
    pillow_heif.from_pillow(picture).save(tmp_path / "IMG_1.HEIC", quality=90, enc_params={"preset": "ultrafast"})
    assert np.abs(decode(tmp_path / "IMG_1.HEIC")[0] - np.asarray(picture, float)).mean() < 3
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(UnavailableError, match=r'IMG_1\.HEIC: .*"heic" extra'):
        decode(tmp_path / "IMG_1.HEIC")


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [9_000, 12_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    with pytest.raises(InputError, match=r"huge\.png: .*over the limit of 80,000,000 pixels \(--max-pixels"):
        decode(png_header(side, side), name="huge.png")


def test_the_pixel_limit_moves_both_ways(picture, monkeypatch):
    with pytest.raises(InputError, match="490x240 is over the limit of 1,000 pixels"):
        classic.infer(picture, max_pixels=1000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    assert decode(saved(picture, "PNG"), max_pixels=200_000)[0].shape == (240, 490, 3)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "expected a path, bytes, a PIL image or an RGB array, not NoneType"),
        (np.zeros((9, 9, 3)), r"must be uint8 .* not float64"),
        (np.zeros((3, 9, 9), np.uint8), r"not uint8 \(3, 9, 9\)"),
        (np.zeros((0, 9, 3), np.uint8), "no pixels"),
        (b"", "empty"),
        (saved(Image.new("RGB", (9, 9)), "EPS"), "EPS is a drawing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_screenshot_is_refused(source, cause):
    with pytest.raises(InputError, match=cause):
        classic.infer(source)
