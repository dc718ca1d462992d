"""Joins the engine to the site. The engine is imported only on a cache miss, so a warm build is quick."""

import os
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Protocol

from pydantic import TypeAdapter

from betverdict.betfile.load import is_bet_file
from betverdict.cache import Cache
from betverdict.errors import InputError, located
from betverdict.locations import engine_hash
from betverdict.model.bet import Bet, BetFile, Question
from betverdict.model.blackjack import Chart
from betverdict.model.findings import Settings
from betverdict.model.study import BetStudy, Study, conclude, findings_type
from betverdict.project import CACHE_FOLDER, Project
from betverdict.site.entry import Entry
from betverdict.site.output import publish
from betverdict.site.pages import render_site
from betverdict.site.sentences import impossible_outcomes, mismatch

_CHARTS = TypeAdapter(dict[str, Chart])


class Reporter(Protocol):
    def progress(self, slug: str, stage: str, done: int, total: int) -> None: ...
    def finished(self, study: Study, computed: bool) -> None: ...
    def warn(self, message: str) -> None: ...


def _engine_versions() -> tuple[str, ...]:
    return engine_hash(), version("numpy"), version("numba")


def _common_charts(cache: Cache) -> dict[str, Chart]:
    def compute() -> str:
        from betverdict.analyser.basic_strategy import common_charts

        return _CHARTS.dump_json(common_charts()).decode()

    return _CHARTS.validate_json(cache.fetch("strategy", _engine_versions(), compute))


def _oracles_json(question: Question, cache: Cache) -> str:
    def compute() -> str:
        from betverdict.oracle.export import oracles_as_json

        return oracles_as_json(question)

    key = (question.table, question.pay_tables, question.wager, _engine_versions())
    return cache.fetch("oracles", key, compute)


def analyze(
    path: Path, bet: BetFile, settings: Settings, jobs: int | None, cache: Cache, reporter: Reporter
) -> Study:
    computed = False

    def compute() -> str:
        from betverdict.study.batches import Workers
        from betverdict.study.steps import investigate

        nonlocal computed
        computed = True
        executor = ThreadPoolExecutor(jobs or os.cpu_count())
        try:
            workers = Workers(executor, lambda *step: reporter.progress(bet.slug, *step))
            return investigate(bet.question, settings, workers).model_dump_json()
        finally:
            executor.shutdown(cancel_futures=True)

    key = (bet.question, settings, _engine_versions())
    with located(path):
        stored = cache.fetch("findings", key, compute)
    study = conclude(bet, findings_type(bet).model_validate_json(stored))
    reporter.finished(study, computed)
    warnings = [mismatch(check) for check in study.checks if check.status == "differs"]
    if isinstance(bet, Bet) and isinstance(study, BetStudy):
        warnings += impossible_outcomes(bet, study.price)
    for warning in warnings:
        reporter.warn(f"{path}: {warning}")
    return study


def build(
    project: Project, out: str | None, shoes: int | None, jobs: int | None, strict: bool, reporter: Reporter
) -> Path:
    """Returns the folder that the site is in. A build that fails leaves the last site as it was."""
    output_folder = project.output_folder(out)
    bets, site_file = project.load_bets(), project.site_file()
    for path in project.bet_folder_files():
        if not is_bet_file(path) and (path.is_dir() or ".toml." in path.name.lower()):
            reporter.warn(f"{path}: skipped; only the .toml files directly in bets are read")

    settings = Settings(seed=site_file.seed, shoes=shoes or site_file.shoes)
    cache = Cache(project.folder / CACHE_FOLDER)
    entries = [
        Entry(bet, analyze(path, bet, settings, jobs, cache, reporter), _oracles_json(bet.question, cache))
        for path, bet in bets.items()
    ]
    if strict and (unmatched := [entry.bet.slug for entry in entries if entry.differences]):
        raise InputError(
            f"--strict: nothing was published, as figures differ from print in {', '.join(unmatched)}"
        )

    publish(
        render_site(entries, _common_charts(cache), site_file.title, project.sources, cache), output_folder
    )
    return output_folder
