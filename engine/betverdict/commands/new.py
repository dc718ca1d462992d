"""`new`: starts a site with a few bets to copy from."""

import json
import shlex
from importlib.metadata import distribution
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from betverdict.betfile.json_schema import bet_schema
from betverdict.errors import InputError
from betverdict.runtime.locations import CACHE_FOLDER, starter_folder

_SCHEMA = "bet.schema.json"
_BETS = ("high-draw", "the-match", "dragon-7")
_WORKFLOW = ".github/workflows/pages.yml"
_COPIED = ("site_src/site.toml", _WORKFLOW)


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that is new or empty.")],
) -> None:
    """Start a site of your own."""
    start_site(folder)
    print(f"Bets go in {folder / 'bets'}. Next: betverdict serve {shlex.quote(str(folder))}")
    if "file:" in (installed_from() or "file:"):
        print(f"To publish on GitHub Pages, give {_WORKFLOW} a SOURCE that GitHub can install from.")


def installed_from() -> str | None:
    """Returns where the package came from, as pip would take it again.

    That is recorded for anything but an index; see PEP 610.
    """
    record = json.loads(distribution("betverdict").read_text("direct_url.json") or "null")
    if not record:
        return None
    source, vcs = str(record["url"]), record.get("vcs_info")
    if vcs:
        source = f"{vcs['vcs']}+{source}@{vcs['commit_id']}"
    return source + (f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else "")


def start_site(folder: Path) -> None:
    def packaged(name: str) -> str:
        return (starter_folder() / name).read_text(encoding="utf-8")

    files = {
        f"bets/{slug}.toml": f"#:schema ../{_SCHEMA}\n" + packaged(f"bets/{slug}.toml") for slug in _BETS
    }
    files |= {name: packaged(name) for name in _COPIED}
    if source := installed_from():
        files[_WORKFLOW] = files[_WORKFLOW].replace("|| '.'", f"|| '{quote(source, safe='%/:@+#=?&')}'")
    files |= {_SCHEMA: bet_schema(), ".gitignore": f"/public/\n/{CACHE_FOLDER}/\n"}
    if folder.exists() and (not folder.is_dir() or any(path.name != ".git" for path in folder.iterdir())):
        raise InputError(f"{folder}: is already there and is not an empty folder; name a new one")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
