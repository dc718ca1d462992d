"""The output folder. The build replaces and deletes only the files that it wrote."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter, ValidationError

from betverdict.errors import InputError

MANIFEST = ".betverdict-files.json"


def publish(files: Mapping[str, bytes], folder: Path) -> None:
    """Every byte is written aside first. After that come only renames, which a full disk cannot stop."""
    ours = _written_before(folder)
    changed = [name for name, content in files.items() if not _holds(folder / name, content)]
    if in_the_way := [name for name in changed if name not in ours and (folder / name).exists()]:
        raise InputError(
            f"{folder / in_the_way[0]}: the build did not write this file, and will not replace it; "
            "move it, or choose another --out"
        )

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".betverdict-unfinished-", dir=folder) as temporary:
        aside = Path(temporary)
        for number, name in enumerate(changed):
            (aside / str(number)).write_bytes(files[name])
        (aside / "during").write_text(json.dumps(sorted({*ours, *files})))
        (aside / "after").write_text(json.dumps(sorted(files)))

        (aside / "during").replace(folder / MANIFEST)
        for number, name in enumerate(changed):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (aside / str(number)).replace(folder / name)
        for name in ours - files.keys():
            _remove(folder, name)
        (aside / "after").replace(folder / MANIFEST)


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _written_before(folder: Path) -> set[str]:
    try:
        names = TypeAdapter(set[str]).validate_json((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, ValidationError):
        return set()
    return {name for name in names if folder.resolve() in (folder / name).resolve().parents}


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # a folder that still holds something stays
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
