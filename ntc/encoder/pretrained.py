"""Loads a BERT-like checkpoint and its tokenizer with transformers."""

from typing import Any

import torch
import transformers

from ntc.encoder.hub import fetch_checkpoint
from ntc.encoder.tokens import SpecialIds, Tokenizer
from ntc.errors import UserError

transformers.logging.set_verbosity_error()


def fastest_dtype() -> torch.dtype:
    """bf16 where the hardware has it; emulated, it is far slower than fp32."""
    if torch.cuda.is_available():
        has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_bf16 = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if has_bf16 else torch.float32


def load_pretrained(auto_class: Any, name: str, **options: Any) -> Any:
    folder = fetch_checkpoint(name)
    transformers.logging.disable_progress_bar()
    try:
        return auto_class.from_pretrained(folder, **options)
    except Exception as error:  # Each file's parser has errors of its own.
        raise UserError(
            f"{folder} is damaged or is no BERT-like checkpoint ({type(error).__name__}). "
            "Download it again, or name another."
        ) from error


def load_base(name: str, for_training: bool = False) -> Any:
    # On a CPU the fused kernel's backward pass is three times slower than plain matmuls.
    attention = "eager" if for_training and not torch.cuda.is_available() else None
    dtype = fastest_dtype() if for_training else torch.float32
    base = load_pretrained(transformers.AutoModel, name, dtype=dtype, attn_implementation=attention)
    base.pooler = None
    return base


def load_tokenizer(name: str) -> Tokenizer:
    loaded = load_pretrained(transformers.AutoTokenizer, name)
    special = SpecialIds(*(getattr(loaded, f"{role}_token_id") for role in SpecialIds._fields))
    return Tokenizer(loaded.backend_tokenizer, special)
