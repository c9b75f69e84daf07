"""Muon for the hidden layers, which learns in fewer steps, and AdamW for the rest."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import nn

DECAY = 0.04


class Optimiser:
    def __init__(self, model: nn.Module, hidden: Sequence[nn.Conv2d]) -> None:
        self._hidden = [layer.weight for layer in hidden]
        # Muon takes only matrices. These share their numbers with the kernels, which are stored channels last.
        self._matrices = [nn.Parameter(_as_matrix(weight.detach())) for weight in self._hidden]
        rest = [weight for weight in model.parameters() if all(weight is not other for other in self._hidden)]
        self.parts = (
            torch.optim.Muon(self._matrices, weight_decay=DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=DECAY, fused=True),
        )

    def step(self, rate: float) -> None:
        for matrix, weight in zip(self._matrices, self._hidden, strict=True):
            matrix.grad = _as_matrix(weight.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def _as_matrix(kernel: torch.Tensor) -> torch.Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
