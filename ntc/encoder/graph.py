"""A network fixed for inference: run by torch as it is, or exported for the tuned runtime."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn

from ntc.encoder.batches import Array, Row, pad
from ntc.encoder.folder import DEFAULT_ENCODER, ModelFolder
from ntc.encoder.network import Head, Network
from ntc.encoder.pretrained import load_base, load_tokenizer
from ntc.encoder.tokens import Tokenizer

type RowMaker = Callable[[Tokenizer, str], Row]
_TYPICAL_TEXTS = Path(__file__).with_name("typical.txt")


def plain_row(tokenizer: Tokenizer, text: str) -> Row:
    special = tokenizer.special
    return {"input_ids": [special.cls, *tokenizer.tokenize(text).ids, special.sep]}


class Graph(nn.Module):
    """One head of `network`, with examples of its inputs.

    Only an encoder whose accuracy in int8 has been measured is given `takes_int8`.
    """

    def __init__(
        self,
        network: Network,
        head: str,
        tokenizer: Tokenizer,
        row_of: RowMaker,
        takes_int8: bool = False,
    ) -> None:
        super().__init__()
        self.network = network
        self.head = head
        self.tokenizer = tokenizer
        self.takes_int8 = takes_int8
        texts = _TYPICAL_TEXTS.read_text(encoding="utf-8").splitlines()
        self.examples = [pad([row_of(tokenizer, text)]) for text in texts]
        self.input_names = list(self.examples[0])
        self.eval().requires_grad_(False)

    @classmethod
    def of_adapter(
        cls, folder: ModelFolder, head: str, make_head: Callable[[int], Head], row_of: RowMaker
    ) -> Self:
        name = folder.manifest.encoder
        base = load_base(name)
        network = Network.of(base, {head: make_head(base.config.hidden_size)}, folder)
        network.encoder = network.encoder.merge_and_unload()
        return cls(network, head, load_tokenizer(name), row_of, name == DEFAULT_ENCODER)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        logits: tuple[Tensor, ...] = self.network(
            self.head, dict(zip(self.input_names, inputs, strict=True))
        )
        return logits

    @torch.inference_mode()
    def run(self, arrays: Mapping[str, Array]) -> Sequence[Array]:
        device = next(self.parameters()).device
        logits = self(*(torch.from_numpy(arrays[name]).to(device) for name in self.input_names))
        return [tensor.cpu().numpy() for tensor in logits]
