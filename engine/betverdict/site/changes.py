"""What a build moved, against the site that it replaces."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel

from betverdict.model.record import Estimate
from betverdict.site.entry import Entry
from betverdict.text import figures


class _Verdict(BaseModel):
    label: str


class _Play(BaseModel):
    units_per_100: Estimate


class _Headline(BaseModel):
    """These are the few keys of a Study that every version of format 1 has."""

    ev: float
    verdict: _Verdict
    oracle: _Play

    @property
    def texts(self) -> dict[str, str]:
        ceiling = figures.ceiling(self.oracle.units_per_100)
        return {"edge": figures.house_edge(self.ev), "verdict": self.verdict.label, "ceiling": ceiling}


def what_moved(entries: Sequence[Entry], files: Mapping[str, bytes], folder: Path) -> Iterator[str]:
    for entry in (each for standard in entries for each in standard.verdicts):
        try:
            published = (folder / entry.study_file).read_bytes()
            if published == files[entry.study_file]:
                continue
            before = _Headline.model_validate_json(published).texts
        except (OSError, ValueError):
            continue
        after = _Headline.model_validate_json(files[entry.study_file]).texts
        moves = [f"{name} {before[name]} -> {after[name]}" for name in before if before[name] != after[name]]
        if moves:
            yield f"{entry.bet.key}: {', '.join(moves)}"
