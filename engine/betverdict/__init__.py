"""Can this casino bet be beaten by counting cards, with which count, and for how much?

The names in `__all__` are the public interface, with the command line and the file formats. The modules are
internal.
"""

from betverdict.api import analyze, design, load_bet, par, price, protect, report
from betverdict.errors import InputError
from betverdict.version import __version__

__all__ = ["InputError", "__version__", "analyze", "design", "load_bet", "par", "price", "protect", "report"]
