"""The sentence embedder in torch: the mean of a small encoder's states."""

from collections.abc import Mapping

from torch import Tensor
from torch.nn import functional

from ntc.encoder.graph import Graph, plain_row
from ntc.encoder.network import Head, Network
from ntc.encoder.pretrained import load_base, load_tokenizer


class MeanHead(Head):
    def forward(self, states: Tensor, inputs: Mapping[str, Tensor]) -> tuple[Tensor, ...]:
        return (functional.normalize((states * inputs["attention_mask"][:, :, None]).sum(1)),)


def embedder_graph(name: str) -> Graph:
    network = Network(load_base(name), {"mean": MeanHead()})
    return Graph(network, "mean", load_tokenizer(name), plain_row, takes_int8=True)
