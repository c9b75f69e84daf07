"""Rewrite the trained network for OpenCV, which multiplies matrices over twice as fast as it convolves.

The last five layers see a strip one pixel high, so each is a matrix product on shifted copies of its
input. The scores are the same, but come as (frames, scores), less `strip.TRIMMED` frames at each end.
"""

from __future__ import annotations

import numpy as np
import onnx
from onnx import helper, numpy_helper

PICTURE_LAYERS = 3  # these stay convolutions
END = 2**31


def lowered(model: onnx.ModelProto) -> onnx.ModelProto:
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    nodes = list(model.graph.node[: 2 * PICTURE_LAYERS])
    constants = {name: stored[name] for node in nodes for name in node.input if name in stored}

    def emit(operation: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        name, names = f"{operation}{len(nodes)}", []
        for index, value in enumerate(inputs):
            names.append(value if isinstance(value, str) else f"{name}.{index}")
            if not isinstance(value, str):
                constants[names[-1]] = value
        nodes.append(helper.make_node(operation, names, [name], **attributes))
        return name

    layers = [node for node in model.graph.node if node.op_type == "Conv"][PICTURE_LAYERS:]
    _, channels, height, _ = stored[layers[0].input[1]].shape
    frames = emit("Reshape", nodes[-1].output[0], np.array([channels * height, -1]))
    frames = emit("Transpose", frames, perm=[1, 0])
    for layer in layers:
        weights, bias = (stored[name] for name in layer.input[1:])
        taps = weights.shape[3]
        dilation = helper.get_node_attr_value(layer, "dilations")[1]
        if taps > 1:
            spans = [(tap * dilation, (tap + 1 - taps) * dilation or END) for tap in range(taps)]
            shifted = [emit("Slice", frames, np.array([start]), np.array([end]), np.array([0])) for start, end in spans]
            frames = emit("Concat", *shifted, axis=1)
        frames = emit("Gemm", frames, weights.transpose(3, 1, 2, 0).reshape(-1, len(weights)), bias)
        if layer is not layers[-1]:
            frames = emit("Relu", frames)
    scores = helper.make_tensor_value_info(frames, onnx.TensorProto.FLOAT, ["frames", len(bias)])
    tensors = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, "reader", model.graph.input, [scores], tensors)
    return helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
