"""Rewrites an encoder's linear layers as int8 products, in the form that OpenVINO fuses."""

from collections import defaultdict
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

# With 7-bit weights no sum of two products overflows 16 bits, as it can on a CPU without VNNI.
_WEIGHT_LIMIT = 63
_INPUT_LIMIT = 127
_HEADROOM = 1.3
_ROUND = torch.ops.aten.fake_quantize_per_tensor_affine_cachemask.default


def _rounded_shapes(inputs: Tensor, *_: float) -> tuple[Tensor, Tensor]:
    """OpenVINO knows this operator, but `torch.export` does not know what shapes it returns."""
    return torch.empty_like(inputs), torch.empty_like(inputs, dtype=torch.bool)


torch.library.register_fake(_ROUND, _rounded_shapes)


def _rounded(inputs: Tensor) -> Tensor:
    rounded: Tensor = _ROUND(inputs, 1.0, 0, -_INPUT_LIMIT - 1, _INPUT_LIMIT)[0]
    return rounded


class _Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, seen: Tensor) -> None:
        """`seen` holds typical inputs: (tokens, channels)."""
        super().__init__()
        low, high = seen.aminmax(dim=0)
        reach = ((high - low) / 2).clamp(min=1e-3)
        # A few of BERT's channels are far wider than the rest. Each gets a step of its own, and the
        # weights take up the difference (SmoothQuant, Xiao et al. 2023).
        reach = _HEADROOM * (reach * reach.max()).sqrt()
        step = reach / _INPUT_LIMIT
        # GELU has a floor, so its outputs' spare range goes above them.
        middle = torch.maximum((high + low) / 2, _HEADROOM * low.min() + reach)
        self.gain, self.shift = 1 / step, -middle / step
        weight = linear.weight * step
        self.scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / _WEIGHT_LIMIT
        self.weight = (weight / self.scale).round().to(torch.int8)
        # The bias undoes the shift, and the weights' rounding at the mean input.
        self.bias = torch.zeros(linear.out_features)
        self.bias = (linear(seen[::4]) - self(seen[::4])).mean(0)

    def forward(self, inputs: Tensor) -> Tensor:
        rounded = _rounded(inputs * self.gain + self.shift)
        return functional.linear(rounded, self.weight.float() * self.scale, self.bias)


class _Int8Convolution(nn.Module):
    """The same product, over an image one pixel high: (batch, channels, 1, tokens).

    Without VNNI, OpenVINO's convolution kernel runs it twice as fast as its matrix product.
    """

    def __init__(self, layer: _Int8Linear, gives_image: bool) -> None:
        super().__init__()
        self.gain, self.shift, self.bias = layer.gain, layer.shift, layer.bias
        self.weight, self.scale = layer.weight[..., None, None], layer.scale[..., None, None]
        self.gives_image = gives_image

    def forward(self, inputs: Tensor) -> Tensor:
        if inputs.ndim == 4:
            image = inputs * self.gain[:, None, None] + self.shift[:, None, None]
        else:
            image = (inputs * self.gain + self.shift).unsqueeze(1).permute(0, 3, 1, 2)
        image = functional.conv2d(_rounded(image), self.weight.float() * self.scale, self.bias)
        return image if self.gives_image else image.permute(0, 2, 3, 1).squeeze(1)


class _Int8Embedding(nn.Module):
    """No faster, but a quarter of the size: the embedder is mostly its vocabulary."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / _INPUT_LIMIT
        self.weight = (weight / self.scale).round().to(torch.int8)

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.weight).float() * functional.embedding(
            ids, self.scale
        )


def quantize(encoder: nn.Module, exercise: Callable[[], object], convolve: bool) -> None:
    """`exercise` runs `encoder` on typical text, which sets each layer's ranges."""
    layers = {name: m for name, m in encoder.named_modules() if isinstance(m, nn.Linear)}
    seen: dict[nn.Module, list[Tensor]] = defaultdict(list)
    hooks = [
        layer.register_forward_pre_hook(lambda m, inputs: seen[m].append(inputs[0].flatten(0, -2)))
        for layer in layers.values()
    ]
    exercise()
    for hook in hooks:
        hook.remove()
    for name, layer in layers.items():
        product = _Int8Linear(layer, torch.cat(seen.pop(layer)))
        # Only a GELU stands between this layer and the next, and it takes any layout.
        gives_image = name.endswith("intermediate.dense")
        encoder.set_submodule(name, _Int8Convolution(product, gives_image) if convolve else product)
    for name, module in list(encoder.named_modules()):
        if name.endswith("word_embeddings") and isinstance(module, nn.Embedding):
            encoder.set_submodule(name, _Int8Embedding(module.weight))
