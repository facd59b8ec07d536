"""The line that says how a result was made."""

from sensewalk.version import __version__


def signature(**settings: object) -> str:
    """Such as `sensewalk:0.1.0|wordnet:WordNet 3.0|alpha:0.85`. Settings that are None are left out."""
    parts = {"sensewalk": __version__, **settings}
    return "|".join(f"{name}:{value}" for name, value in parts.items() if value is not None)
