"""For `--only`: the other bets of a site as they were last built, so that its index agrees with its pages."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter, ValidationError

from betverdict.betfile.load import load_variants
from betverdict.errors import InputError
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.site.output import Contents
from betverdict.site.project import Verdicts

_REQUESTS = TypeAdapter(dict[str, Request])


@contextmanager
def with_the_other_bets(named: Verdicts, contents: Contents) -> Iterator[Verdicts]:
    """They are read from their published files. One that combines a named bet follows its change."""
    texts = {standard.slug: standard.text.encode() for standard, *_ in named.values()}
    bets = next(iter(named)).parent  # messages name the author's own files
    names = (PurePosixPath(name) for name in sorted(contents.ours))
    published = (name for name in names if name.parts == ("bets", name.stem, f"{name.stem}.toml"))
    others = [
        contents.folder / name
        for name in published
        if name.stem not in texts and (contents.folder / name).is_file()
    ]
    with TemporaryDirectory() as folder:
        for slug, text in (texts | {path.stem: path.read_bytes() for path in others}).items():
            Path(folder, f"{slug}.toml").write_bytes(text)
        try:
            kept = {bets / path.name: load_variants(Path(folder, path.name)) for path in others}
        except InputError as error:
            cause = str(error).replace(str(Path(folder, "x"))[:-1], "")
            raise InputError(
                f"--only: the rest of the site cannot stay as it was, so build all of it\n{cause}"
            ) from None
        yield dict(sorted((named | kept).items(), key=lambda each: each[0].name))


def last_requests(folder: Path, cache: Cache) -> dict[str, Request]:
    """Returns, by slug: the seed and the precision of each bet in this output folder."""
    with suppress(ValidationError):
        return _REQUESTS.validate_json(cache.get("requests", folder.resolve()) or "")
    return {}


def keep_requests(requests: Mapping[str, Request], folder: Path, cache: Cache) -> None:
    cache.put("requests", folder.resolve(), _REQUESTS.dump_json(dict(requests)).decode())
