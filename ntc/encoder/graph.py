"""A network fixed for inference: run by torch as it is, or exported for the tuned runtime."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

import torch
from torch import Tensor, nn

from ntc.encoder.batches import Array, Row, pad
from ntc.encoder.folder import ModelFolder
from ntc.encoder.network import Head, Network
from ntc.encoder.pretrained import load_base, load_tokenizer
from ntc.encoder.tokens import Tokenizer


class Graph(nn.Module):
    """One head of `network`. `example` is a row that shows which inputs it takes."""

    def __init__(self, network: Network, head: str, tokenizer: Tokenizer, example: Row) -> None:
        super().__init__()
        self.network = network
        self.head = head
        self.tokenizer = tokenizer
        self.example = pad([example])
        self.eval().requires_grad_(False)

    @classmethod
    def of_adapter(
        cls, folder: ModelFolder, head: str, make_head: Callable[[int], Head], example: Row
    ) -> Self:
        base = load_base(folder.manifest.encoder)
        network = Network.of(base, {head: make_head(base.config.hidden_size)}, folder)
        network.encoder = network.encoder.merge_and_unload()
        return cls(network, head, load_tokenizer(folder.manifest.encoder), example)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        logits: tuple[Tensor, ...] = self.network(
            self.head, dict(zip(self.example, inputs, strict=True))
        )
        return logits

    @torch.inference_mode()
    def run(self, arrays: Mapping[str, Array]) -> Sequence[Array]:
        device = next(self.parameters()).device
        logits = self(*(torch.from_numpy(arrays[name]).to(device) for name in self.example))
        return [tensor.cpu().numpy() for tensor in logits]
