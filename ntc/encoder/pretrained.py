"""Loads a BERT-like checkpoint and its tokenizer with transformers."""

from typing import Any

import torch
import transformers

from ntc.encoder.tokens import SpecialIds, Tokenizer

transformers.logging.set_verbosity_error()


def has_fast_bf16() -> bool:
    """Without hardware support bf16 is emulated, and far slower than fp32."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())


def load_base(name: str, dtype: torch.dtype) -> Any:
    base = transformers.AutoModel.from_pretrained(
        name,
        dtype=dtype,
        # On a CPU the fused kernel's backward pass is three times slower than plain matmuls.
        attn_implementation="sdpa" if torch.cuda.is_available() else "eager",
    )
    base.pooler = None
    return base


def load_tokenizer(name: str) -> Tokenizer:
    loaded = transformers.AutoTokenizer.from_pretrained(name)
    special = SpecialIds(*(getattr(loaded, f"{role}_token_id") for role in SpecialIds._fields))
    return Tokenizer(loaded.backend_tokenizer, special)
