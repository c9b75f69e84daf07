"""An ONNX file's metadata and input shape. OpenCV runs the model but shows neither, and `onnx` is a large package."""

from __future__ import annotations

from typing import Any

from classic.core.errors import require

# Field numbers in onnx.proto.
METADATA, KEY, VALUE = 14, 1, 2
TO_INPUT_SHAPE = (7, 11, 2, 1, 2)  # graph, its first input, type, tensor_type, shape
DIM, DIM_VALUE = 1, 1


def metadata(model: bytes) -> dict[str, str]:
    entries = _fields(model, METADATA)
    return {b"".join(_fields(e, KEY)).decode(): b"".join(_fields(e, VALUE)).decode() for e in entries}


def input_shape(model: bytes) -> list[int]:
    """0 for a dimension that is left open."""
    message = model
    for number in TO_INPUT_SHAPE:
        message = next(iter(_fields(message, number)), b"")
    return [sum(_fields(dim, DIM_VALUE)) for dim in _fields(message, DIM)]


def _fields(message: bytes, number: int) -> list[Any]:
    """Read as a message that has no fields, all of its own are unknown ones, which Protobuf lists by number."""
    empty, unknown, errors = (
        require(f"google.protobuf.{name}", "an ONNX model") for name in ("empty_pb2", "unknown_fields", "message")
    )
    try:
        fields = unknown.UnknownFieldSet(empty.Empty.FromString(message))
    except errors.DecodeError as error:
        raise ValueError("not an ONNX file") from error
    return [field.data for field in fields if field.field_number == number]
