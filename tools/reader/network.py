"""The reader's network, as PyTorch trains it."""

from __future__ import annotations

import torch
from torch import nn

from classic.stages.text.alphabet import ALPHABET
from classic.stages.text.strip import FRAME, KIND_COUNT

WIDTH = 128  # numbers for each frame
DILATIONS = (1, 2, 5, 3)  # with the layers before them, these reach `strip.GAP` to each side


def _block(inputs: int, outputs: int, kernel: tuple[int, int], **options: tuple[int, int]) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, bias=False, **options), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.picture = nn.Sequential(
            _block(1, 16, (4, 3), stride=(2, 1), padding=(1, 1)),
            _block(16, 32, (3, 3), stride=(2, FRAME), padding=(1, 1)),
            _block(32, 64, (3, 3), stride=(2, 1), padding=(1, 1)),
        )
        self.column = _block(64, WIDTH, (3, 3), padding=(0, 1))  # from here on the strip is one pixel high
        self.context = nn.ModuleList(
            _block(WIDTH, WIDTH, (1, 3), padding=(0, step), dilation=(1, step)) for step in DILATIONS
        )
        self.scores = nn.Conv2d(WIDTH, len(ALPHABET) + KIND_COUNT, 1)

    def forward(self, ink: torch.Tensor) -> torch.Tensor:
        frames = self.column(self.picture(ink))
        for layer in self.context:
            frames = frames + layer(frames)
        return self.scores(frames)
