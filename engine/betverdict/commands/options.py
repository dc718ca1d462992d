"""The arguments and flags that commands share."""

from pathlib import Path
from typing import Annotated

import typer

from betverdict.betfile.fields import MOST_DECKS
from betverdict.betfile.values import parse_dollars, parse_precision
from betverdict.errors import located
from betverdict.model.findings import DEFAULT_PRECISION, FEWEST_SHOES, MOST_SHOES
from betverdict.verdict.protection import DEFAULT_TARGET

SiteFolder = Annotated[Path, typer.Argument(metavar="[DIR]", help="The folder that holds bets/.")]
BetPath = Annotated[Path, typer.Argument(metavar="FILE", help="A bet file.")]
Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Try a change, such as shoe.decks=2. May be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
PayTableName = Annotated[
    str | None, typer.Option("--pay-table", metavar="NAME", help="One of the file's other pay tables.")
]
DeckCount = Annotated[
    int | None,
    typer.Option(
        "--decks", min=1, max=MOST_DECKS, help="Another deck count, with the cut moved as for other_decks."
    ),
]
Seed = Annotated[int, typer.Option(min=0, help="Picks the shoes.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        min=1, max=1024, help="Worker threads. They do not change any figure.", show_default="all cores"
    ),
]
Shoes = Annotated[
    int | None,
    typer.Option(min=FEWEST_SHOES, max=MOST_SHOES, help="Replay this many shoes, whatever the precision."),
]
Precision = Annotated[
    str | None,
    typer.Option(
        metavar="PERCENT",
        help="How well a win is to be known, at 95%.",
        show_default=f"{DEFAULT_PRECISION:.0%}",
    ),
]
Target = Annotated[
    str | None,
    typer.Option(metavar="DOLLARS", help="The most that a counter may win an hour, net.", show_default="5"),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Deal the shoes on this Dask cluster.")
]


def precision_of(typed: str | None) -> float | None:
    with located("--precision"):
        return None if typed is None else parse_precision(typed)


def target_of(typed: object) -> float:
    with located("--target"):
        return DEFAULT_TARGET if typed is None else float(parse_dollars(str(typed)))
