"""`new`: starts a site with a few bets to copy from."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from betverdict.betfile.json_schema import bet_schema
from betverdict.errors import InputError
from betverdict.runtime.locations import CACHE_FOLDER, starter_folder

_SCHEMA = "bet.schema.json"
_BETS = ("high-draw", "the-match", "dragon-7")
_COPIED = ("site_src/site.toml", ".github/workflows/pages.yml")


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that is new or empty.")],
) -> None:
    """Start a site of your own."""
    start_site(folder)
    print(f"Bets go in {folder / 'bets'}. Next: betverdict serve {shlex.quote(str(folder))}")


def start_site(folder: Path) -> None:
    def packaged(name: str) -> str:
        return (starter_folder() / name).read_text(encoding="utf-8")

    files = {
        f"bets/{slug}.toml": f"#:schema ../{_SCHEMA}\n" + packaged(f"bets/{slug}.toml") for slug in _BETS
    }
    files |= {name: packaged(name) for name in _COPIED}
    files |= {_SCHEMA: bet_schema(), ".gitignore": f"/public/\n/{CACHE_FOLDER}/\n"}
    if folder.exists() and (not folder.is_dir() or any(path.name != ".git" for path in folder.iterdir())):
        raise InputError(f"{folder}: is already there and is not an empty folder; name a new one")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
