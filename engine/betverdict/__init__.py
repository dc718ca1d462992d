"""Can this casino bet be beaten by counting cards, with which count, and for how much?

The names in `__all__` are the public interface, with the command line and the file formats. The modules are
internal.
"""

__version__ = "0.1.0"

from betverdict.api import analyze, load_bet, price
from betverdict.errors import InputError

__all__ = ["InputError", "__version__", "analyze", "load_bet", "price"]
