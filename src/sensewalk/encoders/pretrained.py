"""Loading a pretrained transformer from the Hugging Face hub or from a folder."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from sensewalk.core import InputError, needs_extra

LOCK = threading.RLock()  # A fast tokenizer may not be shared among threads, and one model keeps every core busy.
_ADVICE = "Give --encoder a Hugging Face name, or a folder with a whole model and its tokenizer."
_OFFLINE = "Its first use downloads it. Without a connection, copy the model's folder here and give it as --encoder."


@lru_cache(maxsize=2)
def load_pretrained(name: str, kind: str = "AutoModel", depth: float = 1.0) -> tuple[Any, Any]:
    """The tokenizer, and the model as the class `kind` of transformers reads it, with that share of its layers."""
    try:
        import torch  # noqa: F401
        import transformers
    except ImportError:
        raise InputError(f"The neural model {needs_extra('neural')}") from None
    transformers.utils.logging.disable_progress_bar()  # type: ignore[no-untyped-call, unused-ignore]
    transformers.utils.logging.set_verbosity_error()  # type: ignore[no-untyped-call, unused-ignore]
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        config = transformers.AutoConfig.from_pretrained(name)
        config.num_hidden_layers = max(round(depth * config.num_hidden_layers), 1)
        model, loaded = getattr(transformers, kind).from_pretrained(
            name, config=config, use_safetensors=True, output_loading_info=True
        )
    except Exception as error:  # Each kind of file in a model has errors of its own.
        problem = next(iter(str(error).splitlines()), "")
        advice = _ADVICE if Path(name).exists() else f"{_OFFLINE} {_ADVICE}"
        raise InputError(f"Cannot load the encoder {name} ({problem}). {advice}") from None
    # transformers makes up what is missing: an empty vocabulary, or random weights.
    unused = ("pooler.",) if kind == "AutoModel" else ()  # A classifier does need its pooler.
    lacks_weights = any(not key.startswith(unused) for key in loaded["missing_keys"])
    if 2 * len(tokenizer) < model.config.vocab_size or lacks_weights:
        lack = "some of its weights" if lacks_weights else "its tokenizer's files"
        raise InputError(f"The encoder {name} lacks {lack}. {_ADVICE}")
    return tokenizer, model.eval().to(_precision())


def _precision() -> Any:
    """bfloat16 where the processor has it, which is four times as fast there, and slower elsewhere."""
    import torch

    abilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    return torch.bfloat16 if abilities.get("avx512_bf16") or abilities.get("amx_bf16") else torch.float32
