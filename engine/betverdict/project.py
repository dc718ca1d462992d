"""A site's folder: its bets, its settings, and where its output may go."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from betverdict.betfile.document import parse_toml, read_text, validate
from betverdict.betfile.load import is_bet_file, load_bet
from betverdict.betfile.schema import Name, Section
from betverdict.betfile.values import parse_precision
from betverdict.errors import InputError, located
from betverdict.locations import starter_folder
from betverdict.model.bet import BetFile
from betverdict.model.findings import DEFAULT_PRECISION, FEWEST_SHOES, MOST_SHOES, Request
from betverdict.site.sources import Sources

CACHE_FOLDER = ".betverdict-cache"
_INPUT_FOLDERS = ("bets", "site_src", "templates", CACHE_FOLDER, ".git")


class SiteFile(Section):
    format: Literal[1] = 1
    title: Name = "betverdict"
    precision: Annotated[float, PlainValidator(parse_precision)] = DEFAULT_PRECISION
    shoes: Annotated[int, Field(ge=FEWEST_SHOES, le=MOST_SHOES)] | None = None
    seed: Annotated[int, Field(ge=0)] = 0

    def request(self, shoes: int | None, precision: float | None) -> Request:
        """The command line comes before the file, and in each a number of shoes before a precision."""
        if shoes := shoes or (None if precision else self.shoes):
            return Request(seed=self.seed, shoes=shoes)
        return Request(seed=self.seed, precision=precision or self.precision)


@dataclass(frozen=True)
class Project:
    folder: Path

    @property
    def sources(self) -> Sources:
        return Sources((self.folder, starter_folder()))

    def site_file(self) -> SiteFile:
        path = self.sources.files("site_src")["site.toml"]
        with located(path):
            return validate(SiteFile, parse_toml(read_text(path)))

    def bet_folder_files(self) -> list[Path]:
        bets = self.folder / "bets"
        if not bets.is_dir():
            raise InputError(f"{bets}: no such folder; a site keeps its bet files in a folder named bets")
        return sorted(path for path in bets.iterdir() if not path.name.startswith("."))

    def load_bets(self) -> dict[Path, BetFile]:
        """Reports every faulty file at once."""
        bets: dict[Path, BetFile] = {}
        faults = []
        for path in filter(is_bet_file, self.bet_folder_files()):
            try:
                if twin := next((other for other in bets if other.stem.lower() == path.stem.lower()), None):
                    raise InputError(f"{path}: has the same page address as {twin.name}; rename one of them")
                bets[path] = load_bet(path)
            except InputError as error:
                faults.append(str(error))
        if faults or not bets:
            raise InputError("\n".join(faults) or f"{self.folder / 'bets'}: holds no .toml file")
        return bets

    def output_folder(self, out: str | None) -> Path:
        if out is not None and not out.strip():
            raise InputError("--out: is empty; name a folder")
        folder = self.folder / "public" if out is None else Path(out)
        target, root = folder.resolve(), self.folder.resolve()
        if root.is_relative_to(target) or Path.cwd().is_relative_to(target):
            raise InputError(f"--out: {folder} holds the site's sources or the current folder; name another")
        if any(target.is_relative_to((root / name).resolve()) for name in _INPUT_FOLDERS):
            raise InputError(f"--out: {folder} is among the site's sources; name another folder")
        if any(path.exists() and not path.is_dir() for path in (target, *target.parents)):
            raise InputError(f"--out: {folder} is not a folder")
        return folder
