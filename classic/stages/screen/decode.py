"""Any image that Pillow opens, as upright 8-bit RGB pixels and their opacity."""

from __future__ import annotations

import io
import os
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from classic.core.errors import InputError, UnavailableError, require
from classic.core.screen import Pixels

ImageSource = str | os.PathLike[str] | bytes | Image.Image | Pixels

MAX_PIXELS = 80_000_000  # well above three 5K monitors, and under Pillow's own guard
MAX_STREAM_BYTES = 256_000_000  # for an image that must be held whole: that many pixels, uncompressed
DRAWINGS = ("EPS", "WMF")  # Pillow would hand these to another program to run
HEIF_SUFFIXES = (".heic", ".heif")
HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif")
BRAND_BYTES = slice(4, 11)


def image_suffixes() -> set[str]:
    """The file name endings that mark a file in a folder as a screenshot."""
    return {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".avif", *HEIF_SUFFIXES}


def name_of(source: ImageSource, name: str | None) -> str:
    return name or (str(source) if isinstance(source, str | os.PathLike) else "image")


def decode(source: ImageSource, max_pixels: int = MAX_PIXELS, name: str | None = None) -> tuple[Pixels, Pixels | None]:
    """RGB pixels, and alpha unless the image has none. Errors call the image `name`."""
    name = name_of(source, name)
    if max_pixels > (Image.MAX_IMAGE_PIXELS or max_pixels):
        Image.MAX_IMAGE_PIXELS = max_pixels  # Pillow's guard is one for the process, and would overrule the caller
    try:
        if _is_plain_array(source, max_pixels):
            return np.array(source, order="C"), None  # a copy, since the caller may draw the next frame into it
        if isinstance(source, np.ndarray | Image.Image):
            return _normalised(_within_limit(_wrapped(source), max_pixels))
        if not isinstance(source, bytes | str | os.PathLike):
            raise _Refused(f"expected a path, bytes, a PIL image or an RGB array, not {type(source).__name__}")
        with io.BufferedReader(io.BytesIO(source)) if isinstance(source, bytes) else Path(source).open("rb") as file:
            start = file.peek(BRAND_BYTES.stop)
            if not start:
                raise _Refused("the file is empty")
            if start.startswith(b"%PDF"):
                raise _Refused("a PDF is a document and not a screenshot: export its page as PNG")
            if start[BRAND_BYTES] in HEIF_BRANDS:
                require("pillow_heif", f"{name}: HEIC", "heic").register_heif_opener()
            image = Image.open(file)
            if image.format in DRAWINGS:
                raise _Refused(f"{image.format} is a drawing and not a screenshot: export it as PNG")
            return _normalised(_within_limit(image, max_pixels))
    except UnidentifiedImageError as error:
        raise InputError(f"{name}: not an image, or cut off in its header") from error
    except Image.DecompressionBombError as error:
        raise InputError(f"{name}: far {_over(max_pixels)}") from error
    except _Refused as error:
        raise InputError(f"{name}: {error}") from error
    except (UnavailableError, MemoryError):
        raise
    except Exception as error:  # on a damaged file, Pillow's plugins raise nearly any type
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or f'damaged or cut off ({error})'}") from error


class _Refused(Exception):
    """Why an image is not read, without its name."""


def _over(max_pixels: int) -> str:
    return f"over the limit of {max_pixels:,} pixels (--max-pixels raises it)"


def _is_plain_array(source: object, max_pixels: int) -> bool:
    is_rgb = isinstance(source, np.ndarray) and source.dtype == np.uint8 and source.shape[2:] == (3,)
    return is_rgb and 0 < np.size(source) <= 3 * max_pixels  # type: ignore[arg-type]


def _wrapped(source: Pixels | Image.Image) -> Image.Image:
    if isinstance(source, Image.Image):
        return source
    if source.dtype != np.uint8 or source.ndim not in (2, 3) or source.shape[2:] not in ((), (3,), (4,)):
        raise _Refused(f"an array must be uint8 of shape (height, width, 3), not {source.dtype} {source.shape}")
    return Image.fromarray(source)


def _within_limit(image: Image.Image, max_pixels: int) -> Image.Image:
    width, height = image.size
    if not width or not height:
        raise _Refused("the image has no pixels")
    if width * height > max_pixels:
        raise _Refused(f"{width}x{height} is {_over(max_pixels)}")
    return image


def _normalised(image: Image.Image) -> tuple[Pixels, Pixels | None]:
    if image.getexif():
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips deep grey instead of scaling it
        levels = np.nan_to_num(np.asarray(image, np.float32))
        white = next((white for white in (1, 0xFF) if levels.max() <= white), 0xFFFF)
        image = Image.fromarray(np.rint(levels.clip(0, white) * (0xFF / white)).astype(np.uint8))
    alpha = None
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        alpha = np.asarray(image.getchannel("A"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB")), alpha
