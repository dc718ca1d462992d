"""Each stage is worked out again only when something that it reads has changed."""

import os

import grimp
import pytest

from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.sources import modules_behind
from betverdict.study.engine import Engine
from builders import catalogue_bet

STAGES = ["compile", "survey", "fit", "replay", "conclude"]


@pytest.mark.usefixtures("cold_cache", "quick_fit")
def test_a_change_reruns_its_own_stage_and_those_after(tmp_path):
    def rerun(*changes, seed=0, shoes=200):
        before = set(tmp_path.rglob("*.txt"))
        with Engine(Cache(tmp_path), 1) as engine:
            bet = catalogue_bet("baccarat-pair", "published=[]", *changes)
            engine.study(bet, Request(seed=seed, shoes=shoes))
        written = {path.parent.name for path in set(tmp_path.rglob("*.txt")) - before}
        return [stage for stage in STAGES if stage in written]

    assert rerun() == STAGES
    assert rerun() == []
    assert rerun("name=Twins") == rerun("scenario.stake=5") == STAGES[4:]
    assert rerun(shoes=300) == STAGES[3:]
    assert rerun("outcome.1.pays=12") == STAGES[2:]
    assert rerun("shoe.decks=6") == rerun("shoe.cards_behind_cut=30") == rerun(seed=1) == STAGES[1:]
    assert rerun("outcome.1.when=same_rank(banker1, player2)") == STAGES


@pytest.mark.parametrize(
    ("edited", "first_to_rerun"),
    [
        ("oracle.compiler", "compile"),
        ("simulate.batches", "survey"),
        ("counts.beam", "fit"),
        ("simulate.screening", "replay"),
        ("verdict.labels", "conclude"),
        ("text.sentences", None),
        ("site.pages", None),
    ],
)
def test_a_stage_depends_on_its_own_source_alone(edited, first_to_rerun):
    readers = (
        stage for stage in STAGES if f"betverdict.{edited}" in modules_behind(f"betverdict.study.{stage}")
    )
    assert next(readers, None) == first_to_rerun


def test_imports_are_followed_as_a_real_parser_follows_them():
    graph = grimp.build_graph("betverdict", cache_dir=None)
    for module in graph.modules:
        if not graph.find_children(module):
            assert modules_behind(module) == graph.find_upstream_modules(module) | {module}


def test_a_cache_is_trimmed_to_its_newest_entries(tmp_path):
    cache = Cache(tmp_path)
    for age in range(3):
        cache.put("kind", age, "x" * 1000)
        (newest,) = (path for path in tmp_path.rglob("*.txt") if path.stat().st_mtime > 10)
        os.utime(newest, (0, 5 - age))
    cache.trim("kind", 2500)
    assert [cache.get("kind", age) is not None for age in range(3)] == [True, True, False]
