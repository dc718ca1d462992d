"""A site's folder: its bets, its settings, and where its output may go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from betverdict.betfile.document import parse_toml, read_text, validate
from betverdict.betfile.load import is_bet_file, load_variants, slug_of
from betverdict.betfile.site_file import SiteFile
from betverdict.errors import InputError, all_or_faults, located, or_fault, suggestion
from betverdict.model.bet import BetFile
from betverdict.runtime.locations import CACHE_FOLDER, starter_folder
from betverdict.site.own_files import strays
from betverdict.site.sources import DRAFTS, Sources, is_a_leftover

SOURCE_FOLDERS = ("bets", "site_src", "templates")
_INPUT_FOLDERS = (*SOURCE_FOLDERS, CACHE_FOLDER, ".git")

Verdicts = dict[Path, list[BetFile]]  # of each file, with its standard table first


@dataclass(frozen=True)
class Project:
    folder: Path
    with_drafts: bool = False

    @property
    def sources(self) -> Sources:
        return Sources((self.folder, starter_folder()), self.with_drafts)

    def load(self, base_url: str | None, only: Sequence[str] = ()) -> tuple[Verdicts, SiteFile]:
        """Reports the faults of both at once."""
        bets, site_file = or_fault(self.load_bets)(only), or_fault(self.site_file)(base_url)
        if isinstance(bets, InputError) or isinstance(site_file, InputError):
            raise InputError(
                "\n".join(str(each) for each in (bets, site_file) if isinstance(each, InputError))
            )
        return bets, site_file

    def site_file(self, base_url: str | None) -> SiteFile:
        path = self.sources.files("site_src")["site.toml"]
        with located(path):
            site_file = validate(SiteFile, parse_toml(read_text(path)))
        try:
            given = validate(SiteFile, {"base_url": base_url}).base_url
        except InputError as error:
            raise InputError(str(error).replace("base_url", "--base-url", 1)) from None
        return site_file.model_copy(update={"base_url": given or site_file.base_url})

    def bet_folder_files(self) -> list[Path]:
        bets = self.folder / "bets"
        if not bets.is_dir():
            raise InputError(f"{bets}: no such folder; a site keeps its bet files in a folder named bets")
        return sorted(
            path
            for path in bets.iterdir()
            if not (path.name.startswith(".") or path.name == DRAFTS or is_a_leftover(path.name))
        )

    def stray_files(self) -> Iterator[str]:
        yield from strays(
            self.folder, [slug_of(path) for path in self.bet_folder_files() if is_bet_file(path)]
        )
        if (self.folder / "templates").is_dir():
            from betverdict.site.template_blocks import unused_blocks  # other sites are spared loading Jinja

            yield from unused_blocks(self.sources)

    def input_files(self) -> list[Path]:
        sources = (
            path for folder in ("site_src", "templates") for path in self.sources.files(folder).values()
        )
        return [*self.bet_folder_files(), *sources, self.folder / "site.toml"]

    def load_bets(self, only: Sequence[str] = ()) -> Verdicts:
        """Reports every faulty file at once. A combination in `only` brings its bets with it."""
        paths = list(filter(is_bet_file, self.bet_folder_files()))
        if not paths:
            raise InputError(f"{self.folder / 'bets'}: holds no .toml file")

        first_by_address = {slug_of(path).lower(): path for path in reversed(paths)}

        def load(path: Path) -> list[BetFile]:
            first = first_by_address[slug_of(path).lower()]
            if first != path:
                raise InputError(f"{path}: has the same page address as {first.name}; rename one of them")
            if not path.stem.isprintable() or "\\" in path.stem:
                raise InputError(f"{str(path)!a}: its name cannot be a page's address; rename it")
            return load_variants(path)

        def loaded(some: Sequence[Path]) -> Verdicts:
            return dict(zip(some, all_or_faults(map(or_fault(load), some)), strict=True))

        if not only:
            return loaded(paths)
        named = loaded([_file_named(name, paths) for name in only])
        slugs = {
            bet.slug
            for standard, *_ in named.values()
            for bet in (standard, *standard.bets, *standard.side_bets)
        }
        return loaded([path for path in paths if slug_of(path) in slugs])

    @property
    def preview_folder(self) -> Path:
        """A site with its drafts is built here, so that they never lie among the files to publish."""
        return self.folder / CACHE_FOLDER / "preview"

    def output_folder(self, out: str | None) -> Path:
        if self.with_drafts:
            return self.preview_folder
        if out is not None and not out.strip():
            raise InputError("--out: is empty; name a folder")
        folder = self.folder / "public" if out is None else Path(out)
        target, root = folder.resolve(), self.folder.resolve()
        if root.is_relative_to(target) or Path.cwd().is_relative_to(target):
            raise InputError(f"--out: {folder} holds the site's sources or the current folder; name another")
        if any(target.is_relative_to((root / name).resolve()) for name in _INPUT_FOLDERS):
            raise InputError(f"--out: {folder} is among the site's sources; name another folder")
        if folder.is_symlink() and not folder.exists():
            raise InputError(f"{folder}: is a link to {target}, which is not there; make that folder")
        if any(path.exists() and not path.is_dir() for path in (target, *target.parents)):
            raise InputError(f"--out: {folder} is not a folder")
        return folder


def slug_named(name: str) -> str:
    """`name` is a slug, or a path as a shell completes it."""
    return slug_of(typed) if is_bet_file(typed := Path(name)) else normalize("NFC", typed.name)


def _file_named(name: str, paths: Sequence[Path]) -> Path:
    by_slug, slug = {slug_of(path): path for path in paths}, slug_named(name)
    if slug not in by_slug:
        raise InputError(f"--only: there is no bet {name!r}; {suggestion(slug, by_slug)}")
    return by_slug[slug]
