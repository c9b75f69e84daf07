"""Train the built-in reader: `python -m tools.reader.train`. docs/text.md says how long it takes."""

from __future__ import annotations

import argparse
import time
from collections import deque
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from classic.core.files import write_atomically
from classic.stages.text.alphabet import ALPHABET
from classic.stages.text.strip import FRAME, GAP, HEIGHT
from tools.optimiser import Optimiser
from tools.reader.lowering import lowered
from tools.reader.network import Network
from tools.reader.raising import raised
from tools.reader.render import NO_KIND, Sample, render

ROWS, ROW_WIDTH = 8, 512  # a batch is rows of lines laid end to end, as at inference
TRIES = 12  # lines offered to each row; those that fit are taken
FIRST_LINES, NEW_LINES, KEPT_LINES = 20_000, 8, 150_000  # at the start, at each step, and at most
FREE_FRAMES, OFF_CENTRE_COST, FAR = 0.7, 1.0, 3  # frames from its middle that cost nothing; per square frame; at most
KIND_LOSS_WEIGHT = 0.5
PEAK_RATE, WARM_UP, COOL_DOWN = 1.5e-3, 300, 0.95  # the last is the share of the steps over which the rate falls to 0
FURTHER_RATE, MEASURED = 2e-4, 30  # from trained weights; and the batches on which they are first measured
REPORT_EVERY = 1000
CODES = {char: code for code, char in enumerate(ALPHABET)}


def ctc_loss(log_odds: torch.Tensor, texts: Sequence[str], places: Sequence[NDArray[np.float32]]) -> torch.Tensor:
    """PyTorch's CTC takes time for every letter of the alphabet, so each row shows it only its own.

    A letter costs more the further from its middle it is said. Left free, two letters that look alike come to be
    said on different frames, and a doubtful shape is then read as both.
    """
    rows, frames, _ = log_odds.shape
    alphabets = [ALPHABET[0] + "".join(sorted(set(text))) for text in texts]
    longest = max(map(len, alphabets))
    codes = torch.tensor([[CODES[char] for char in own.ljust(longest, ALPHABET[0])] for own in alphabets])
    shown = log_odds.gather(2, codes[:, None].expand(-1, frames, -1))
    costs = np.zeros((rows, frames, longest), np.float32)
    for row, (own, text) in enumerate(zip(alphabets, texts, strict=True)):
        off = np.nan_to_num(np.abs(places[row][:, None] - np.arange(frames) - 0.5) - FREE_FRAMES).clip(0, FAR)
        nearest = np.full((longest, frames), FAR, np.float32)
        for char, distances in zip(text, off, strict=True):
            np.minimum(nearest[own.index(char)], distances, out=nearest[own.index(char)])
        costs[row, :, 1:] = OFF_CENTRE_COST * nearest[1:].T ** 2
    shown = shown - torch.from_numpy(costs)
    wanted = torch.tensor([own.index(char) for own, text in zip(alphabets, texts, strict=True) for char in text])
    loss = functional.ctc_loss(shown.transpose(0, 1), wanted, [frames] * rows, list(map(len, texts)), reduction="sum")
    # Its gradient includes that of a softmax over what it was shown, which this takes out again.
    mass = shown.exp().sum()
    return loss - mass + mass.detach()


def loss_on_batch(
    model: nn.Module, samples: Sequence[Sample], rng: Random, bfloat16: bool
) -> tuple[torch.Tensor, torch.Tensor]:
    ink = np.zeros((ROWS, 1, HEIGHT, ROW_WIDTH), np.float32)
    kinds = np.full((ROWS, ROW_WIDTH // FRAME), NO_KIND, np.int64)
    texts, places = [""] * ROWS, [np.zeros(0, np.float32)] * ROWS
    for row in range(ROWS):
        x = GAP // 2
        for sample in rng.choices(samples, k=TRIES):
            end = x + sample.ink.shape[1]
            if end + GAP // 2 <= ROW_WIDTH:
                ink[row, 0, :, x:end] = sample.ink / 255
                kinds[row, x // FRAME : end // FRAME] = sample.kinds
                texts[row] += sample.text
                places[row] = np.append(places[row], sample.places + x // FRAME)
                x = end + GAP
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        scores = model(torch.from_numpy(ink).contiguous(memory_format=torch.channels_last))
    scores = scores[:, :, 0].transpose(1, 2).float()
    letters = ctc_loss(scores[..., : len(ALPHABET)].log_softmax(2), texts, places) / sum(map(len, texts))
    kind_scores = scores[..., len(ALPHABET) :].flatten(0, 1)
    return letters, functional.cross_entropy(kind_scores, torch.from_numpy(kinds).flatten(), ignore_index=NO_KIND)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=Path("classic/stages/text/reader.onnx"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=80_000)
    parser.add_argument("--bfloat16", action="store_true", help="faster on a processor that has it")
    parser.add_argument("--checkpoint", type=Path, help="save progress in this file, and go on from it")
    parser.add_argument("--start-from", type=Path, help="a reader.onnx to train further, at a lower rate")
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model, done, peak = Network(), 0, PEAK_RATE
    if args.start_from:
        lines, dice = list(islice(filter(None, map(render, count())), FIRST_LINES // 10)), Random(0)
        model = raised(args.start_from, lambda own: [loss_on_batch(own, lines, dice, False) for _ in range(MEASURED)])
        peak = FURTHER_RATE
    model = model.to(memory_format=torch.channels_last)
    optimiser = Optimiser(model, [block[0] for block in (*model.picture[1:], model.column, *model.context)])
    if args.checkpoint and args.checkpoint.exists():
        done, weights, momentum = torch.load(args.checkpoint)
        model.load_state_dict(weights)
        for part, state in zip(optimiser.parts, momentum, strict=True):
            part.load_state_dict(state)
    drawn = filter(None, map(render, count(args.seed * 10**9 + done * 100)))
    rng, samples = Random(args.seed + done), deque(islice(drawn, FIRST_LINES), KEPT_LINES)
    started, totals = time.monotonic(), np.zeros(2)
    for step in range(done + 1, args.steps + 1):
        samples.extend(islice(drawn, NEW_LINES))
        rate = peak * min(step / WARM_UP, 1, (1 - step / args.steps) / COOL_DOWN)
        letters, kinds = loss_on_batch(model, samples, rng, args.bfloat16)
        if not letters.isfinite():  # more letters than frames
            continue
        model.zero_grad()
        (letters + KIND_LOSS_WEIGHT * kinds).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step(rate)
        totals += letters.item(), kinds.item()
        if step % REPORT_EVERY == 0 or step == args.steps:
            seconds = time.monotonic() - started
            print(f"step {step}  losses {(totals / REPORT_EVERY).round(4)}  {seconds:.0f} s", flush=True)
            totals[:] = 0
            write_atomically(args.output, lowered(model).SerializeToString())
            if args.checkpoint:
                torch.save((step, model.state_dict(), [part.state_dict() for part in optimiser.parts]), args.checkpoint)


if __name__ == "__main__":
    main()
