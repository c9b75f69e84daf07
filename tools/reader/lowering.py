"""Write the trained network for OpenCV, which multiplies matrices over twice as fast as it convolves.

The later layers see a strip one pixel high, so each is a matrix product on shifted copies of its
input. The scores are the same, but come as (frames, scores), less `strip.TRIMMED` frames at each end.
"""

from __future__ import annotations

import copy

import numpy as np
import onnx
from onnx import helper, numpy_helper
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

from classic.stages.text.frames import CHUNK
from classic.stages.text.strip import GAP, HEIGHT
from tools.reader.network import Network

END = 2**31
OPSET, IR_VERSION = 13, 8


def lowered(trained: Network) -> onnx.ModelProto:
    network = copy.deepcopy(trained).eval()
    nodes: list[onnx.NodeProto] = []
    constants: dict[str, np.ndarray] = {}

    def emit(operation: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        name, names = f"{operation}{len(nodes)}", []
        for index, value in enumerate(inputs):
            names.append(value if isinstance(value, str) else f"{name}.{index}")
            if not isinstance(value, str):
                constants[names[-1]] = np.ascontiguousarray(value)
        nodes.append(helper.make_node(operation, names, [name], **attributes))
        return name

    def product(frames: str, layer: nn.Conv2d) -> str:
        weights, bias = _numbers(layer)
        return emit("Gemm", frames, weights.transpose(3, 1, 2, 0).reshape(-1, len(weights)), bias)

    def three_wide(frames: str, block: nn.Sequential) -> tuple[str, str]:
        """The block's result, and its input cut to the same length."""
        step = block[0].dilation[1]
        spans = ((0, -2 * step), (step, -step), (2 * step, END))
        shifted = [emit("Slice", frames, np.array([start]), np.array([end]), np.array([0])) for start, end in spans]
        return emit("Relu", product(emit("Concat", *shifted, axis=1), _fused(block))), shifted[1]

    # OpenCV convolves one channel as slowly as eight, so the first kernel's rows become channels.
    first, *others = map(_fused, network.picture)
    weights, bias = _numbers(first)
    padded = emit("Pad", "ink", np.array([0, 0, 1, 0, 0, 0, 1, 0]))
    ends = ([np.array([n]) for n in (row, row + HEIGHT - 1, 2, first.stride[0])] for row in range(weights.shape[2]))
    rows = emit("Concat", *(emit("Slice", padded, *span) for span in ends), axis=1)
    frames = emit(
        "Relu", emit("Conv", rows, weights.transpose(0, 2, 1, 3), bias, kernel_shape=(1, 3), pads=(0, 1, 0, 1))
    )
    for layer in others:
        shape = {"kernel_shape": layer.kernel_size, "strides": layer.stride, "pads": layer.padding * 2}
        frames = emit("Relu", emit("Conv", frames, *_numbers(layer), **shape))
    _, channels, height, _ = network.column[0].weight.shape
    frames = emit("Transpose", emit("Reshape", frames, np.array([channels * height, -1])), perm=[1, 0])
    frames, _ = three_wide(frames, network.column)
    for block in network.context:
        frames = emit("Add", *three_wide(frames, block))
    frames = product(frames, network.scores)
    # OpenCV 4 cannot load slices of an unknown width. Given any width, every version takes every other too.
    ink = helper.make_tensor_value_info("ink", onnx.TensorProto.FLOAT, [1, 1, HEIGHT, CHUNK + 2 * GAP])
    scores = helper.make_tensor_value_info(frames, onnx.TensorProto.FLOAT, ["frames", network.scores.out_channels])
    tensors = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, "reader", [ink], [scores], tensors)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)


def _fused(block: nn.Sequential) -> nn.Conv2d:
    return fuse_conv_bn_eval(block[0], block[1])


def _numbers(layer: nn.Conv2d) -> tuple[np.ndarray, np.ndarray]:
    return layer.weight.detach().numpy(), layer.bias.detach().numpy()
