"""`python build.py` is `betverdict build`."""

from betverdict.__main__ import start

if __name__ == "__main__":
    start("build")
