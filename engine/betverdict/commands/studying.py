"""Studies one bet, and says how that goes."""

from pathlib import Path
from time import monotonic
from typing import Protocol

from betverdict.errors import located
from betverdict.model.bet import Bet, BetFile
from betverdict.model.findings import Request
from betverdict.study.engine import Engine
from betverdict.text.sentences import impossible_outcomes, mismatch
from betverdict.verdict.study import BetStudy, Study


class Reporter(Protocol):
    warnings: list[str]

    def progress(self, slug: str, stage: str, done: int, total: int) -> None: ...
    def finished(self, study: Study, seconds: float | None) -> None: ...
    def warn(self, message: str) -> None: ...
    def say(self, message: str) -> None: ...


def studied(path: Path, bet: BetFile, request: Request, engine: Engine, reporter: Reporter) -> Study:
    started, is_computed = monotonic(), False

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal is_computed
        is_computed = True
        reporter.progress(bet.slug, stage, done, total)

    with located(path):
        study = engine.study(bet, request, progress)
    reporter.finished(study, monotonic() - started if is_computed else None)
    warnings = [mismatch(check) for check in study.checks if check.status == "differs"]
    if isinstance(bet, Bet) and isinstance(study, BetStudy):
        warnings += impossible_outcomes(bet, study.price)
    for warning in warnings:
        reporter.warn(f"{path}: {warning}")
    return study
