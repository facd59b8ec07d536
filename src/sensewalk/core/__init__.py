"""What every layer uses: errors, the cache, streams of batches and signatures."""

from sensewalk.core.arrays import (
    Array,
    Coded,
    Column,
    Floats,
    Integers,
    NamedArrays,
    Ragged,
    count_since,
    earliest,
    latest,
    numbered,
    ranges,
    shifted,
)
from sensewalk.core.cache import PACKAGE, cached, digest, signature
from sensewalk.core.checks import checked, checked_count, checked_threads
from sensewalk.core.errors import (
    ConvergenceError,
    FormatError,
    InputError,
    NotInWordNetError,
    SensewalkError,
    needs_extra,
)
from sensewalk.core.job import Job, Results, grouped
from sensewalk.core.streams import batches, checked_items, share
