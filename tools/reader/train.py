"""Train the built-in reader: `python -m tools.reader.train`. About 90 minutes on one core."""

from __future__ import annotations

import argparse
import copy
import io
import pickle
import time
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from classic.files import write_atomically
from classic.text.strip import ALPHABET, FRAME, GAP, HEIGHT, KIND_COUNT
from tools.reader.lowering import lowered
from tools.reader.render import NO_KIND, Sample, render

ROWS, ROW_WIDTH = 10, 320  # a batch is rows of lines laid end to end, as at inference
KIND_LOSS_WEIGHT = 0.5
PEAK_RATE = 3e-3
REPORT_EVERY = 1000
CODES = {char: code for code, char in enumerate(ALPHABET)}


def network() -> nn.Sequential:
    def block(inputs: int, outputs: int, kernel: tuple[int, int], **options: tuple[int, int]) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, kernel, bias=False, **options), nn.BatchNorm2d(outputs), nn.ReLU(True)]

    return nn.Sequential(
        *block(1, 16, (4, 3), stride=(2, 1), padding=(1, 1)),
        *block(16, 32, (3, 3), stride=(2, FRAME), padding=(1, 1)),
        *block(32, 64, (3, 3), stride=(2, 1), padding=(1, 1)),
        *block(64, 128, (3, 3), padding=(0, 1)),  # from here on the strip is one pixel high
        *block(128, 128, (1, 3), padding=(0, 2), dilation=(1, 2)),
        *block(128, 128, (1, 3), padding=(0, 4), dilation=(1, 4)),
        *block(128, 128, (1, 3), padding=(0, 1)),
        nn.Conv2d(128, len(ALPHABET) + KIND_COUNT, 1),
    )


def rendered(seed: int, count: int, cache: Path | None) -> list[Sample]:
    if cache and cache.exists():
        return list(pickle.loads(cache.read_bytes()))
    with Pool() as pool:
        drawn = pool.imap(render, range(seed * count, (seed + 1) * count), chunksize=2000)
        samples = [s for s in drawn if s and s.ink.shape[1] <= ROW_WIDTH - GAP]
    if cache:
        cache.write_bytes(pickle.dumps(samples))
    return samples


def loss_on_batch(model: nn.Module, samples: list[Sample], rng: Random) -> tuple[torch.Tensor, torch.Tensor]:
    ink = np.zeros((ROWS, 1, HEIGHT, ROW_WIDTH), np.float32)
    kinds = np.full((ROWS, ROW_WIDTH // FRAME), NO_KIND, np.int64)
    texts = [""] * ROWS
    for row in range(ROWS):
        x = GAP // 2
        for sample in rng.choices(samples, k=6):
            end = x + sample.ink.shape[1]
            if end + GAP // 2 <= ROW_WIDTH:
                ink[row, 0, :, x:end] = sample.ink / 255
                kinds[row, x // FRAME : end // FRAME] = sample.kinds
                texts[row] += sample.text
                x = end + GAP
    scores = model(torch.from_numpy(ink).contiguous(memory_format=torch.channels_last))[:, :, 0]
    letters = functional.ctc_loss(
        scores[:, : len(ALPHABET)].permute(2, 0, 1).log_softmax(2),
        torch.tensor([CODES[char] for char in "".join(texts)]),
        [kinds.shape[1]] * ROWS,
        [len(text) for text in texts],
        reduction="sum",
        zero_infinity=True,
    ) / sum(map(len, texts))
    return letters, functional.cross_entropy(scores[:, len(ALPHABET) :], torch.from_numpy(kinds), ignore_index=NO_KIND)


def export(model: nn.Module, path: Path) -> None:
    exported = io.BytesIO()
    torch.onnx.export(
        copy.deepcopy(model).to(memory_format=torch.contiguous_format).eval(),
        (torch.zeros(1, 1, HEIGHT, ROW_WIDTH),),
        exported,
        input_names=["ink"],
        dynamic_axes={"ink": {3: "width"}},
        dynamo=False,
    )
    write_atomically(path, lowered(onnx.load_from_string(exported.getvalue())).SerializeToString())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=Path("classic/text/reader.onnx"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lines", type=int, default=240_000)
    parser.add_argument("--steps", type=int, default=36_000)
    parser.add_argument("--cache", type=Path, help="keep the rendered lines in this file between runs")
    args = parser.parse_args()
    samples = rendered(args.seed, args.lines, args.cache)
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng, model = Random(args.seed), network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, total_steps=args.steps, pct_start=0.03)
    started, totals = time.monotonic(), np.zeros(2)
    for step in range(1, args.steps + 1):
        letters, kinds = loss_on_batch(model, samples, rng)
        optimiser.zero_grad()
        (letters + KIND_LOSS_WEIGHT * kinds).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        totals += letters.item(), kinds.item()
        if step % REPORT_EVERY == 0 or step == args.steps:
            print(
                f"step {step}  losses {(totals / REPORT_EVERY).round(4)}  {time.monotonic() - started:.0f} s",
                flush=True,
            )
            totals[:] = 0
            export(model, args.output)


if __name__ == "__main__":
    main()
