import torch
from torch import nn

from ntc.encoder.quantizing import quantize


@torch.no_grad()
def test_one_wide_channel_does_not_drown_the_others():
    torch.manual_seed(0)
    widths = torch.tensor([200.0] + [1.0] * 63)
    seen, unseen = (torch.randn(1, 400, 64) * widths + 5 for _ in range(2))
    network = nn.Sequential(nn.Linear(64, 32))
    network[0].weight.div_(widths)
    exact = network(unseen)
    quantize(network, lambda: network(seen))
    assert network[0].weight.dtype == torch.int8
    assert network[0].weight.abs().max() == 63  # More could overflow on a CPU without VNNI.
    assert (network(unseen) - exact).std() < 0.15 * exact.std((0, 1)).mean()
