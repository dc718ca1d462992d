"""Can this casino bet be beaten by counting cards, with which count, and for how much?

The names in `__all__` are the public interface, with the command line and the file formats. The modules are
internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from betverdict.errors import InputError
from betverdict.version import __version__

if TYPE_CHECKING:
    from betverdict.api import analyze, design, load_bet, par, price, protect, report
else:

    def __getattr__(name: str) -> object:
        """Each name is loaded on first use, so that the command line is ready for a Ctrl-C at once."""
        if name not in __all__:
            raise AttributeError(f"module 'betverdict' has no attribute {name!r}")
        return getattr(import_module("betverdict.api"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = ["InputError", "__version__", "analyze", "design", "load_bet", "par", "price", "protect", "report"]
