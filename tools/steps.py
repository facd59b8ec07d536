"""Keeping the result of a slow step of fitting, so that the steps after it can be run again."""

import numpy as np

from sensewalk.core.cache import cache_folder, digest


def kept(name, inputs, build):
    """The array that `build` gives. `inputs` are the strings or arrays that it is made from."""
    parts = (one.encode(errors="replace") if isinstance(one, str) else one.tobytes() for one in inputs)
    path = cache_folder() / "fitting" / f"{name}-{digest(parts)}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(partial := path.with_suffix(".partial.npy"), build())
        partial.replace(path)
    return np.load(path, mmap_mode="r")
