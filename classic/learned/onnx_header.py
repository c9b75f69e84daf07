"""An ONNX file's metadata and input shape. OpenCV runs the model but shows neither, and `onnx` is a large package."""

from __future__ import annotations

from collections.abc import Iterator

# Field numbers in onnx.proto.
METADATA, KEY, VALUE = 14, 1, 2
TO_INPUT_SHAPE = (7, 11, 2, 1, 2)  # graph, its first input, type, tensor_type, shape
DIM, DIM_VALUE = 1, 1
_VARINT, _BYTES = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def metadata(model: bytes) -> dict[str, str]:
    entries = _fields(memoryview(model), METADATA)
    return {b"".join(_fields(e, KEY)).decode(): b"".join(_fields(e, VALUE)).decode() for e in entries}


def input_shape(model: bytes) -> list[int]:
    """0 for a dimension that is left open."""
    message = memoryview(model)
    for number in TO_INPUT_SHAPE:
        message = next(_fields(message, number), memoryview(b""))
    return [next((_varint(value, 0)[0] for value in _fields(dim, DIM_VALUE)), 0) for dim in _fields(message, DIM)]


def _fields(message: memoryview, wanted: int) -> Iterator[memoryview]:
    at = 0
    while at < len(message):
        tag, at = _varint(message, at)
        if tag & 7 == _BYTES:
            size, at = _varint(message, at)
        else:
            size = _varint(message, at)[1] - at if tag & 7 == _VARINT else _FIXED_SIZES[tag & 7]
        if tag >> 3 == wanted:
            yield message[at : at + size]
        at += size


def _varint(data: memoryview, at: int) -> tuple[int, int]:
    value = shift = 0
    while data[at] & 0x80:
        value, shift, at = value | (data[at] & 0x7F) << shift, shift + 7, at + 1
    return value | data[at] << shift, at + 1
