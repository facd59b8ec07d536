"""Where the heavy arithmetic runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Literal, get_args

from sensewalk.core.errors import InputError, needs_extra

Device = Literal["cpu", "cuda"]


def checked_device(device: Device) -> Device:
    """Refuse a GPU that is not there, before any work is done."""
    if device not in get_args(Device):
        raise InputError(f"device must be 'cpu' or 'cuda', not {device!r}. CUDA_VISIBLE_DEVICES chooses among GPUs.")
    if device == "cuda":
        if not find_spec("torch"):
            raise InputError(f"The device cuda {needs_extra('cuda')}")
        import torch

        if not torch.cuda.is_available():
            cause = "finds no NVIDIA GPU with a driver that fits" if torch.version.cuda else "was built without CUDA"
            raise InputError(f"The device cuda cannot be used: this PyTorch {cause}.")
    return device


@contextmanager
def on_gpu() -> Iterator[None]:
    import torch

    try:
        yield
    except torch.cuda.OutOfMemoryError:
        raise InputError("The GPU has too little free memory for this. Free some, or use the device cpu.") from None
