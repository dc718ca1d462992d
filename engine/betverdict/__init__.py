"""Can this casino bet be beaten by counting cards, with which count, and for how much?

The public interface is the command line and the file formats. The modules here are internal.
"""

__version__ = "0.1.0"
