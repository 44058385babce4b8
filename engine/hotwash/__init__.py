"""How lucky was that run? Exact odds for a few missiles, each settled by a dice roll.

The public names are listed in `__init__.pyi`. Each loads on first use, so a command pays only for its own.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
