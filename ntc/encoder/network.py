"""A frozen BERT with a LoRA adapter and task heads, in torch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import torch
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn
from transformers import PreTrainedModel

from ntc.encoder.folder import ADAPTER_FILE, HEADS_FILE, Manifest, ModelFolder
from ntc.errors import UserError


class Head(nn.Module):
    """Turns the encoder's last layer into a task's logits."""

    def forward(self, states: Tensor, inputs: Mapping[str, Tensor]) -> tuple[Tensor, ...]:
        raise NotImplementedError

    def loss(self, logits: tuple[Tensor, ...], inputs: Mapping[str, Tensor]) -> Tensor:
        raise NotImplementedError


class Network(nn.Module):
    def __init__(self, encoder: Any, heads: Mapping[str, Head]) -> None:
        super().__init__()
        self.encoder = encoder
        self.heads = nn.ModuleDict(heads)

    @classmethod
    def of(
        cls, base: PreTrainedModel, heads: Mapping[str, Head], folder: ModelFolder | None
    ) -> Self:
        """A fresh adapter, or the one in `folder` with its weights for any of `heads`."""
        if folder is None:
            lora = LoraConfig(r=16, lora_alpha=32, target_modules="all-linear")
            return cls(get_peft_model(base, lora), heads)
        try:
            network = cls(PeftModel.from_pretrained(base, folder.path, is_trainable=True), heads)
            network.heads.load_state_dict(load_file(folder.path / HEADS_FILE), strict=False)
        except (SafetensorError, ValueError, RuntimeError) as error:
            raise UserError(
                f"{folder.path} is damaged, or does not fit its encoder. Restore it."
            ) from error
        return network

    def states(self, inputs: Mapping[str, Tensor]) -> Tensor:
        """The last layer: (batch, tokens, hidden)."""
        names = ["input_ids", "attention_mask"]
        if getattr(self.encoder.config, "type_vocab_size", 0) > 1:
            names.append("token_type_ids")
        states: Tensor = self.encoder(**{name: inputs[name] for name in names if name in inputs})[0]
        return states

    def forward(self, head: str, inputs: Mapping[str, Tensor]) -> tuple[Tensor, ...]:
        states = self.states(inputs)
        # Logits a hundredth apart decide between spans; bf16 would round them together.
        with torch.autocast(states.device.type, enabled=False):
            logits: tuple[Tensor, ...] = self.heads[head](states.float(), inputs)
        return logits

    def save(self, folder: Path, manifest: Manifest) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        config = self.encoder.peft_config["default"]
        config.base_model_name_or_path = manifest.encoder
        config.save_pretrained(folder)
        adapter = get_peft_model_state_dict(self.encoder, save_embedding_layers=False)
        for name, weights in [(ADAPTER_FILE, adapter), (HEADS_FILE, self.heads.state_dict())]:
            halved = {key: value.bfloat16() for key, value in weights.items()}
            (folder / name).write_bytes(save(halved))
        manifest.write(folder)
