from __future__ import annotations

import argparse
import copy
import io
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from bench.apps import NET_FOLD, UNSEEN, fold_of
from bench.scores import labelled_screens
from classic.core.classes import Kind
from classic.core.files import write_atomically
from classic.learned.net_maps import BLANK, MODEL
from tools import net
from tools.net.crops import SIDE, Crop, Labelled, crop_of, labelled
from tools.net.network import Network
from tools.optimiser import Optimiser

BATCH = 8
PEAK_RATE, WARM_UP, COOL_DOWN = 4e-3, 200, 0.5  # the last is the share of the steps over which the rate falls to 0
DRAWN_SHARE = 0.1  # of the crops
SAVE_EVERY = 250


def apps_in(folders: list[Path], but_fold: int | None = None) -> list[list[Labelled]]:
    apps = defaultdict(list)
    for truth in (truth for folder in folders for truth in labelled_screens(folder)):
        if truth.layout.leaves and fold_of(app := truth.sample.tags["app"]) != but_fold and app not in UNSEEN:
            apps[app].append(labelled(truth))
    return list(apps.values())


def loss_on(model: Network, crops: list[Crop], bfloat16: bool) -> torch.Tensor:
    rgb, kinds, weights, distances = (torch.from_numpy(np.stack(part)) for part in zip(*crops, strict=True))
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        output = model(rgb.permute(0, 3, 1, 2).to(torch.bfloat16 if bfloat16 else torch.float32) / BLANK - 1)
    output = output.float().contiguous()
    wrong_kind = functional.cross_entropy(output[:, : len(Kind)], kinds, reduction="none", label_smoothing=0.02)
    wrong_box, inside = (output[:, len(Kind) :] - distances).abs().mean(1), weights * (kinds > 0)
    return (wrong_kind * weights).sum() / weights.sum() + 1.5 * (wrong_box * inside).sum() / (inside.sum() + 1)


def exported(model: Network) -> bytes:
    file, example = io.BytesIO(), torch.zeros(1, 3, SIDE, SIDE)
    names = {"input_names": ["pixels"], "dynamic_axes": {"pixels": {2: "height", 3: "width"}}}
    torch.onnx.export(copy.deepcopy(model).eval(), (example,), file, opset_version=13, dynamo=False, **names)
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.net", description=net.__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="labelled screens of real apps")
    parser.add_argument("--drawn", type=Path, action="append", default=[], help="generated screens; may be repeated")
    parser.add_argument("-o", "--output", type=Path, default=MODEL)
    parser.add_argument("--steps", type=int, default=36_000)
    parser.add_argument("--bfloat16", action="store_true", help="faster on a processor that has it")
    parser.add_argument("--checkpoint", type=Path, default=Path("out/net.pt"), help="progress, to go on from")
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    real, drawn = apps_in(args.folders, but_fold=NET_FOLD), apps_in(args.drawn)
    if not real:
        parser.error("those folders hold no labelled screen outside the fold that is kept for scoring")
    model, done = Network().to(memory_format=torch.channels_last), 0
    optimiser = Optimiser(model, model.hidden())
    if args.checkpoint.exists():
        done, weights, momentum = torch.load(args.checkpoint)
        model.load_state_dict(weights)
        for part, state in zip(optimiser.parts, momentum, strict=True):
            part.load_state_dict(state)
    # An app with many screens is one design, though it shows more of it.
    shares = np.sqrt([len(app) for app in real])
    rng, losses = np.random.default_rng(done), []

    def any_crop() -> Crop:
        if drawn and rng.random() < DRAWN_SHARE:
            app = drawn[rng.integers(len(drawn))]
        else:
            app = real[rng.choice(len(real), p=shares / shares.sum())]
        return crop_of(app[rng.integers(len(app))], rng)

    for step in range(done + 1, args.steps + 1):
        loss = loss_on(model, [any_crop() for _ in range(BATCH)], args.bfloat16)
        model.zero_grad()
        loss.backward()
        optimiser.step(PEAK_RATE * min(step / WARM_UP, 1, (1 - step / args.steps) / COOL_DOWN))
        losses.append(loss.item())
        if step % SAVE_EVERY == 0 or step == args.steps:
            print(f"step {step}  loss {np.mean(losses[-SAVE_EVERY:]):.3f}  {time.process_time():.0f} s", flush=True)
            progress = io.BytesIO()
            torch.save((step, model.state_dict(), [part.state_dict() for part in optimiser.parts]), progress)
            write_atomically(args.checkpoint, progress.getvalue())
            write_atomically(args.output, exported(model))


if __name__ == "__main__":
    main()
