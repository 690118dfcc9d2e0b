"""The one training loop: seeded, resumable, and the same on a CPU, a GPU or several of either."""

import hashlib
import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from peft.helpers import disable_input_dtype_casting
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from ntc.encoder.batches import Row, group_by_length, pad
from ntc.encoder.folder import Manifest
from ntc.encoder.network import Head, Network
from ntc.encoder.pretrained import fastest_dtype
from ntc.errors import UserError

CHECKPOINT_FILE = "checkpoint.pt"
CHECKPOINT_SECONDS = 120.0
_WARM_UP_SHARE = 0.06


@dataclass(frozen=True)
class Batch:
    head: str
    rows: Sequence[Row]


@dataclass(frozen=True)
class Recipe:
    epochs: float
    learning_rate: float
    seed: int = 0
    batch_tokens: int = 1280
    dropout: bool = False
    """On a CPU, drawing its masks doubles the time of a step."""


def plan_batches[Example](
    draw_epoch: Callable[[random.Random], list[Example]],
    length: Callable[[Example], int],
    recipe: Recipe,
) -> list[list[Example]]:
    """Every batch of a run, fixed by the seed. A fraction of an epoch takes that share of one."""
    rng = random.Random(recipe.seed)
    batches: list[list[Example]] = []
    for epoch in range(math.ceil(recipe.epochs)):
        examples = draw_epoch(rng)
        rng.shuffle(examples)
        groups = group_by_length(list(map(length, examples)), recipe.batch_tokens)
        rng.shuffle(groups)
        groups = groups[: math.ceil(len(groups) * (recipe.epochs - epoch))]
        batches += [[examples[index] for index in group] for group in groups]
    return batches


def fit(
    network: Network, batches: Sequence[Batch], recipe: Recipe, manifest: Manifest, out: Path
) -> None:
    """Trains on `batches` in order and saves to `out`, going on from a checkpoint found there."""
    accelerator = Accelerator(
        mixed_precision="bf16" if fastest_dtype() == torch.bfloat16 else "no",
        kwargs_handlers=[
            DistributedDataParallelKwargs(find_unused_parameters=True, broadcast_buffers=False)
        ],
    )
    steps = len(batches) // accelerator.num_processes
    if not steps:
        raise UserError("There is too little data for one training step. Give more with --data.")
    trainable = {
        name: weight for name, weight in network.named_parameters() if weight.requires_grad
    }
    model = accelerator.prepare(network.train(recipe.dropout))
    optimizer = torch.optim.AdamW(trainable.values(), recipe.learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, int(_WARM_UP_SHARE * steps), steps)
    checkpoint = _Checkpoint(
        out / CHECKPOINT_FILE,
        _fingerprint(batches, manifest, steps),
        trainable,
        optimizer,
        schedule,
    )
    done = checkpoint.resume()
    progress = tqdm(
        range(done, steps),
        desc=f"Training {manifest.kind}",
        initial=done,
        total=steps,
        mininterval=2,
        disable=not accelerator.is_main_process,
    )
    running_loss = None
    for step in progress:
        number = step * accelerator.num_processes + accelerator.process_index
        batch = batches[number]
        # A resumed run drops the same units.
        torch.manual_seed(recipe.seed * len(batches) + number)
        # Few distinct shapes let the CPU reuse its compiled matmul kernels.
        arrays = pad(batch.rows, multiple=4)
        inputs = {name: torch.from_numpy(a).to(accelerator.device) for name, a in arrays.items()}
        with disable_input_dtype_casting(network):
            logits = model(batch.head, inputs)
        loss = cast(Head, network.heads[batch.head]).loss(logits, inputs)
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(trainable.values(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        running_loss = 0.98 * (running_loss or loss.item()) + 0.02 * loss.item()
        progress.set_postfix(loss=f"{running_loss:.3f}", refresh=False)
        if accelerator.is_main_process:
            checkpoint.save_if_due()
    accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        network.save(out, manifest)
        checkpoint.path.unlink(missing_ok=True)
    accelerator.end_training()


def _fingerprint(batches: Sequence[Batch], manifest: Manifest, steps: int) -> str:
    digest = hashlib.sha256(repr((manifest, steps)).encode())
    for batch in batches:
        for row in batch.rows:
            for values in row.values():
                digest.update(np.asarray(values).tobytes())
    return digest.hexdigest()


@dataclass
class _Checkpoint:
    path: Path
    fingerprint: str
    weights: dict[str, torch.nn.Parameter]
    optimizer: torch.optim.Optimizer
    schedule: Any
    saved_at: float = 0.0

    def resume(self) -> int:
        """Restores the last saved state, if any, and returns the number of steps it had made."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.saved_at = time.monotonic()
        if not self.path.exists():
            return 0
        state = torch.load(self.path, map_location="cpu")
        if state["fingerprint"] != self.fingerprint:
            raise UserError(
                f"{self.path} is from a run with other data or settings. "
                "Delete it, or choose another --out."
            )
        for name, weight in self.weights.items():
            weight.data.copy_(state["weights"][name])
        self.optimizer.load_state_dict(state["optimizer"])
        self.schedule.load_state_dict(state["schedule"])
        return int(self.schedule.last_epoch)

    def save_if_due(self) -> None:
        if time.monotonic() - self.saved_at < CHECKPOINT_SECONDS:
            return
        state = {
            "fingerprint": self.fingerprint,
            "weights": self.weights,
            "optimizer": self.optimizer.state_dict(),
            "schedule": self.schedule.state_dict(),
        }
        partial = self.path.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self.path)
        self.saved_at = time.monotonic()
