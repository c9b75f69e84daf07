"""The network, as PyTorch trains it: strides of 4 to 32 points, and back to 4."""

from __future__ import annotations

import torch
from torch import nn
from torch.nn import functional

from classic.core.classes import Kind
from classic.learned.net_maps import CELL

WIDTHS = (32, 48, 64, 96)  # at each stride; most weights sit at the last, where they take the least time


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(True))


class _Refined(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.change = _layer(width, width, dilation=dilation)

    def forward(self, cells: torch.Tensor) -> torch.Tensor:
        return cells + self.change(cells)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        at4, at8, at16, at32 = WIDTHS
        self.down = nn.ModuleList(
            [
                # One step to whole cells: OpenCV takes three times as long over two halvings.
                nn.Sequential(nn.Conv2d(3, at4, CELL, CELL, bias=False), nn.BatchNorm2d(at4), nn.ReLU(True)),
                nn.Sequential(_layer(at4, at8, 2), _Refined(at8)),
                nn.Sequential(_layer(at8, at16, 2), _Refined(at16)),
                nn.Sequential(_layer(at16, at32, 2), _Refined(at32), _Refined(at32, 2), _Refined(at32, 3)),
            ]
        )
        self.narrow = nn.ModuleList(nn.Conv2d(*pair, 1) for pair in ((at32, at16), (at16, at8), (at8, at4)))
        answer = nn.Sequential(nn.Conv2d(at4, at8, 1), nn.ReLU(True), nn.Conv2d(at8, len(Kind) + 4, 1))
        self.up = nn.ModuleList([_Refined(at16), _Refined(at8), answer])

    def hidden(self) -> list[nn.Conv2d]:
        return [layer for layer in self.modules() if isinstance(layer, nn.Conv2d)][1:-1]

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        levels = [pixels]
        for step in self.down:
            levels.append(step(levels[-1]))
        cells = levels.pop()
        for narrow, step in zip(self.narrow, self.up, strict=True):
            cells = step(levels.pop() + functional.interpolate(narrow(cells), scale_factor=2.0))
        return cells
