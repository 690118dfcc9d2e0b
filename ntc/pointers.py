"""The analyzer's head: from each mask, a start and an end pointer into the window."""

from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from ntc.clauses import split_clauses
from ntc.encoder.batches import Row
from ntc.encoder.folder import ModelFolder
from ntc.encoder.graph import Graph
from ntc.encoder.network import Head
from ntc.encoder.tokens import Tokenizer
from ntc.windows import Layout

_WIDTH = 96
_FARTHEST_BACK, _FARTHEST_AHEAD = 16, 4
_AT_CLS = _FARTHEST_BACK + _FARTHEST_AHEAD + 1
_AT_SEP = _AT_CLS + 1
_IMPOSSIBLE = -1e4


class PointerHead(Head):
    """Pointing at `[CLS]` says that nothing is missing; at `[SEP]`, that it is out of sight."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.queries = nn.Linear(hidden, 2 * _WIDTH)
        self.keys = nn.Linear(hidden, 2 * _WIDTH)
        self.distances = nn.Linear(hidden, 2 * (_AT_SEP + 1))
        self.bits = nn.Linear(hidden, 2)

    def forward(self, states: Tensor, inputs: Mapping[str, Tensor]) -> tuple[Tensor, ...]:
        """Pointer logits (batch, start or end, slots, tokens) and bits (batch, slots, 2).

        The bits are `inherits`, and `incomplete`, which only the triple labelling trains.
        """
        slots, numbers = inputs["slots"], inputs["clause_numbers"]
        masks = states.gather(1, slots[:, :, None].expand(-1, -1, states.shape[2]))
        queries = self.queries(masks).unflatten(2, (2, _WIDTH)).transpose(1, 2)
        keys = self.keys(states).unflatten(2, (2, _WIDTH)).permute(0, 2, 3, 1)

        # (batch, slots, tokens): how many clauses each token lies from each slot.
        slot_numbers = torch.arange(slots.shape[1], device=slots.device) // 2 + 1
        distance = numbers[:, None, :] - slot_numbers[None, :, None]
        positions = torch.arange(numbers.shape[1], device=slots.device)[None, None, :]
        is_cls = positions == 0
        is_sep = positions == inputs["attention_mask"].sum(1)[:, None, None] - 1
        buckets = distance.clamp(-_FARTHEST_BACK, _FARTHEST_AHEAD) + _FARTHEST_BACK
        buckets = buckets.masked_fill(is_cls, _AT_CLS).masked_fill(is_sep, _AT_SEP)
        by_bucket = self.distances(masks).unflatten(2, (2, _AT_SEP + 1)).transpose(1, 2)
        bias = by_bucket.gather(3, buckets[:, None].expand(-1, 2, -1, -1))

        possible = ((numbers[:, None, :] > 0) & (distance != 0)) | is_cls | is_sep
        logits = queries @ keys / _WIDTH**0.5 + bias
        return logits.masked_fill(~possible[:, None], _IMPOSSIBLE), self.bits(masks)

    def loss(self, logits: tuple[Tensor, ...], inputs: Mapping[str, Tensor]) -> Tensor:
        pointers, bits = logits
        # targets, bits and bit_weights are (batch, slots, 2); weights is (batch, slots).
        targets = inputs["targets"].transpose(1, 2)[..., None]
        missed = -pointers.log_softmax(3).gather(3, targets).squeeze(3).mean(1)
        wrong_bits = functional.binary_cross_entropy_with_logits(
            bits, inputs["bits"].float(), inputs["bit_weights"].float(), reduction="sum"
        )
        weights = inputs["weights"].float()
        clauses = (weights.sum() / 2).clamp(min=1)
        return ((missed * weights).sum() + wrong_bits / 2) / clauses


def analyzer_graph(path: str) -> Graph:
    return Graph.of_adapter(ModelFolder.open(Path(path)), "ntc", PointerHead, _first_window)


def _first_window(tokenizer: Tokenizer, text: str) -> Row:
    layout = Layout.of(text, split_clauses(text), tokenizer)
    return layout.window(layout.run_from(0)).row
