"""The one training loop, with its checkpoints."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import chain, count, islice
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from training.batches import Arrays

Model, Item = TypeVar("Model", bound=nn.Module), TypeVar("Item")

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
#: So many processes prepare batches beside the one that learns.
WORKERS = max((os.cpu_count() or 1) - 4, 0)
#: The shares of the steps in which the rates rise, and in which they fall to nothing.
_RISING, _FALLING = 0.04, 0.75
_LONGEST_GRADIENT = 1.0
_REPORT_STEPS, _CHECKPOINT_SECONDS = 200, 240

# cuDNN's attention is compiled anew for each shape, and no two batches have one shape.
torch.backends.cuda.enable_cudnn_sdp(False)
torch.set_float32_matmul_precision("high" if DEVICE == "cuda" else "highest")


def halved() -> AbstractContextManager:
    """16-bit products, where the device has them."""
    return torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


def moved(arrays: Any, device: str = DEVICE) -> Any:
    """The same, with each array as a tensor on the device, and whole numbers in 64 bits."""
    if isinstance(arrays, dict):
        return {name: moved(each, device) for name, each in arrays.items()}
    if not isinstance(arrays, np.ndarray):
        return arrays
    tensor = torch.from_numpy(np.ascontiguousarray(arrays)).to(device, non_blocking=True)
    return tensor.long() if arrays.dtype.kind in "iu" else tensor


def mixed(
    corpora: Mapping[str, Sequence[Item]], shares: Mapping[str, int], steps: int
) -> list[list[Item]]:
    """For each step, so many items of each corpus, which is gone through in ever new orders."""
    random, plan = Random(0), [[] for _ in range(steps)]
    for name, share in shares.items():
        own = corpora[name]
        drawn = chain.from_iterable(random.sample(own, len(own)) for _ in count())
        for step in plan:
            step += islice(drawn, share)
    return plan


def fit(
    model: Model,
    groups: Sequence[tuple[Iterable[nn.Parameter], float]],
    plan: Sequence[Item],
    prepare: Callable[[Item, Random], Arrays],
    loss: Callable[[Arrays], Iterable[tuple[str, Tensor]]],
    checkpoint: Path,
) -> Model:
    """AdamW on `groups` of weights, each with its rate, for a step on each item of the `plan`.

    Each step seeds its own chance, so a run that goes on from its checkpoint sees the batches of
    an unbroken one.
    """
    model.to(DEVICE).train()
    optimiser = torch.optim.AdamW(
        [{"params": list(weights)} for weights, _ in groups], betas=(0.9, 0.98), fused=True
    )
    weights = [each for group in optimiser.param_groups for each in group["params"]]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, DEVICE, weights_only=False)
        model.load_state_dict(saved["network"])
        if "optimiser" not in saved:
            return model.eval()
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    steps = range(done, len(plan))
    loader = DataLoader(
        steps, None, num_workers=WORKERS, collate_fn=lambda at: prepare(plan[at], Random(at))
    )
    totals, started = defaultdict(float), time.monotonic()
    kept = started
    for step, batch in zip(steps, loader, strict=True):
        share = (step + 1) / len(plan)
        for group, (_, rate) in zip(optimiser.param_groups, groups, strict=True):
            group["lr"] = rate * min(share / _RISING, 1, (1.002 - share) / _FALLING)
        with halved():
            parts = dict(loss(moved(batch)))
        optimiser.zero_grad()
        (sum(parts.values()) / batch["size"]).backward()
        nn.utils.clip_grad_norm_(weights, _LONGEST_GRADIENT, foreach=True)
        optimiser.step()
        for name, part in parts.items():
            totals[name] += part.detach() / (batch["size"] * _REPORT_STEPS)
        if not (step + 1) % _REPORT_STEPS:
            shown = ", ".join(f"{name} {total:.4f}" for name, total in totals.items())
            seconds = time.monotonic() - started
            print(f"{checkpoint.stem} {step + 1}/{len(plan)} {seconds:.0f} s: {shown}", flush=True)
            totals.clear()
        if time.monotonic() - kept > _CHECKPOINT_SECONDS:
            state = {"network": model.state_dict(), "optimiser": optimiser.state_dict()}
            save(state | {"done": step + 1}, checkpoint)
            kept = time.monotonic()
    save({"network": model.state_dict()}, checkpoint)
    return model.eval()


def save(content: object, path: Path) -> None:
    """The file is whole or absent, wherever the run is stopped."""
    torch.save(content, path.with_suffix(".part"), pickle_protocol=5)
    path.with_suffix(".part").replace(path)
