import pytest
import torch
from torch import nn
from transformers import BertConfig, BertModel

from ntc.encoder.quantizing import quantize


@pytest.mark.parametrize("convolve", [False, True])
@torch.no_grad()
def test_one_wide_channel_does_not_drown_the_others(convolve):
    torch.manual_seed(0)
    widths = torch.tensor([200.0] + [1.0] * 63)
    seen, unseen = (torch.randn(1, 400, 64) * widths + 5 for _ in range(2))
    network = nn.Sequential(nn.Linear(64, 32))
    network[0].weight.div_(widths)
    exact = network(unseen)
    quantize(network, lambda: network(seen), convolve)
    assert network[0].weight.dtype == torch.int8
    assert network[0].weight.abs().max() == 63  # More could overflow on a CPU without VNNI.
    assert (network(unseen) - exact).std() < 0.15 * exact.std((0, 1)).mean()


@torch.no_grad()
def test_a_bert_of_convolutions_gives_what_one_of_products_gives():
    config = BertConfig(
        vocab_size=50,
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=48,
        initializer_range=0.3,
    )

    def states(convolve):
        torch.manual_seed(0)
        bert, ids = BertModel(config, add_pooling_layer=False).eval(), torch.randint(50, (3, 40))
        quantize(bert, lambda: bert(ids), convolve)
        return bert(ids)[0]

    assert (states(True) - states(False)).abs().mean() < 0.01
