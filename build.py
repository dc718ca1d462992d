"""`python build.py` is `betverdict build`."""

import sys

from betverdict.cli import main

if __name__ == "__main__":
    main(["build", *sys.argv[1:]])
