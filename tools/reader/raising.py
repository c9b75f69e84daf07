"""The reverse of `lowering`: a network to go on training, from the file that ships."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper

from tools.reader.network import Network

KERNEL_SIZE = 0.08  # root mean square; Muon's steps are of one size, so every kernel must be too


@torch.no_grad()
def raised(path: Path, run_batches: Callable[[Network], object]) -> Network:
    """It gives the same scores. The file has its normalisations folded in, so `run_batches` measures them anew."""
    graph, network = onnx.load(path).graph, Network().eval()
    constants = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    layers = [[constants[name] for name in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm")]
    blocks = [*network.picture, network.column, *network.context]
    for (weights, bias), (layer, last, *_) in zip(layers, [*blocks, [network.scores] * 2], strict=True):
        outputs, inputs, height, width = layer.weight.shape
        if weights.ndim == 2:
            weights = weights.reshape(width, inputs, height, outputs).permute(3, 1, 2, 0)
        layer.weight.copy_(weights.reshape(layer.weight.shape))
        last.bias.copy_(bias)
    seen: dict[object, list[torch.Tensor]] = {block[0]: [] for block in blocks}
    hooks = [layer.register_forward_hook(lambda own, _, out: seen[own].append(out)) for layer, *_ in blocks]
    run_batches(network)
    for hook, (layer, norm, _) in zip(hooks, blocks, strict=True):
        hook.remove()
        variance, mean = torch.var_mean(torch.cat(seen[layer]), (0, 2, 3))
        gain = KERNEL_SIZE / layer.weight.flatten(1).square().mean(1).sqrt().clamp(min=1e-6)
        layer.weight.mul_(gain[:, None, None, None])
        norm.running_mean.copy_(mean * gain)
        norm.running_var.copy_(variance * gain**2)
        norm.weight.copy_((norm.running_var + norm.eps).sqrt() / gain)
        norm.bias.add_(mean)
    return network.train()
