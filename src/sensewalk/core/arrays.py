"""Names for the array types that pass between layers."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# The names are for readers: NumPy's own inference widens and loses element types too often to hold code to them.
Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
Integers: TypeAlias = NDArray[Any]
NamedArrays: TypeAlias = dict[str, Array]
