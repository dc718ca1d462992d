"""Starts the command line, whose imports take long enough to be interrupted."""

import sys

_INTERRUPTED = 130


def start(*command: str) -> None:
    try:
        from betverdict.cli import main

        main([*command, *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    start()
