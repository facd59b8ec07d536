"""Questions about meaning, answered by personalised PageRank over WordNet.

`__init__.pyi` lists the names. Each is imported when it is first used, so that importing the package is instant.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
