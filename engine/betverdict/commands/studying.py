"""Studies one bet, and says how that goes."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from time import monotonic
from typing import Protocol

from betverdict.errors import located
from betverdict.model.bet import Bet, BetFile
from betverdict.model.findings import Request
from betverdict.model.record import Record
from betverdict.study.engine import Engine
from betverdict.text.plan_text import labels_in_short
from betverdict.text.sentences import impossible_outcomes, mismatch, which_verdict
from betverdict.verdict.study import BetStudy, Study


class Reporter(Protocol):
    warnings: list[str]

    def expect(self, work: Mapping[str, float]) -> None: ...
    def progress(self, slug: str, stage: str, done: int, total: int) -> None: ...
    def finished(self, slug: str, label: str, seconds: float | None) -> None: ...
    def warn(self, message: str) -> None: ...
    def say(self, message: str) -> None: ...


class Summary(Record):
    """This is what the terminal says of a study.

    It is small, so a build can keep it and leave the study unparsed.
    """

    label: str
    mismatches: list[str]
    impossible_outcomes: list[str]
    has_a_winning_count: bool = False

    @classmethod
    def of(cls, bet: BetFile, study: Study) -> "Summary":
        impossible: list[str] = []
        # A small shoe may well be unable to deal an outcome that the file's own shoe can.
        if isinstance(bet, Bet) and isinstance(study, BetStudy) and not bet.variant.address:
            impossible += impossible_outcomes(bet, study.price)
        mismatches = [mismatch(check) for check in study.checks if check.status == "differs"]
        return cls(
            label=labels_in_short(study),
            mismatches=mismatches,
            impossible_outcomes=impossible,
            has_a_winning_count=bool(study.verdict.count) or study.team_wins,
        )


def place_of(path: Path, bet: BetFile) -> str:
    return f"{path}: {which_verdict(bet)}" if bet.variant.address else str(path)


class BetReport:
    def __init__(self, path: Path, bet: BetFile, reporter: Reporter) -> None:
        self._place, self._slug, self._reporter = place_of(path, bet), bet.key, reporter
        self._started, self.is_computed = monotonic(), False

    def progress(self, stage: str, done: int, total: int) -> None:
        self.is_computed = True
        self._reporter.progress(self._slug, stage, done, total)

    def finish(self, summary: Summary) -> None:
        seconds = monotonic() - self._started if self.is_computed else None
        self._reporter.finished(self._slug, summary.label, seconds)
        for warning in (*summary.mismatches, *summary.impossible_outcomes):
            self._reporter.warn(f"{self._place}: {warning}")


def studied(path: Path, bet: BetFile, request: Request, engine: Engine, reporter: Reporter) -> Study:
    report = BetReport(path, bet, reporter)
    with located(path):
        study = engine.study(bet, request, report.progress)
    report.finish(Summary.of(bet, study))
    return study


def studied_briefly(seed: int, engine: Engine, reporter: Reporter, bets: Sequence[BetFile]) -> list[Study]:
    def study(bet: BetFile) -> Study:
        report = BetReport(Path(bet.slug), bet, reporter)
        found = engine.study(bet, Request(seed=seed).briefly(), report.progress)
        report.finish(Summary(label=found.verdict.label, mismatches=[], impossible_outcomes=[]))
        return found

    return list(engine.each(study, bets))
