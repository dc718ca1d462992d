"""The command line. It exits 0 on success, 2 on a fault in the user's input, and 1 otherwise."""

import atexit
import gc
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import Annotated

import typer

from betverdict.commands import analyze, build, design, new, par, price, protect, report, schema, serve
from betverdict.errors import InputError, SelfCheckError, in_words
from betverdict.version import __version__

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

for command in (
    *(new.new, build.build, serve.serve, schema.schema, price.price, analyze.analyze, par.par),
    *(design.design, protect.protect, report.report),
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"betverdict {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Can this casino bet be beaten by counting cards, with which count, and for how much?"""


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe may have no minus sign
    gc.set_threshold(200_000)  # a build makes many small records and few cycles
    atexit.register(gc.freeze)  # or Python would search all of numba for cycles on its way out
    try:
        app(arguments, prog_name="betverdict")
    except (InputError, SelfCheckError, OSError) as error:
        for line in in_words(error).splitlines():
            print(f"error: {line}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
