"""Each stage is worked out again only when something that it reads has changed."""

import os

import grimp
import pytest

from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.sources import modules_behind
from betverdict.study.engine import Engine
from builders import catalogue_bet, write

STAGES = ["compile", "survey", "fit", "replay", "conclude"]


@pytest.mark.usefixtures("cold_cache", "quick_fit")
def test_a_change_reruns_its_own_stage_and_those_after(tmp_path):
    def rerun(*changes, seed=0, shoes=200):
        before = set(tmp_path.rglob("*.entry"))
        with Engine(Cache(tmp_path), 1) as engine:
            bet = catalogue_bet("baccarat-pair", "published=[]", *changes)
            engine.study(bet, Request(seed=seed, shoes=shoes))
        written = {path.parent.name for path in set(tmp_path.rglob("*.entry")) - before}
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


def test_a_cache_of_any_kinds_stays_within_its_limit(tmp_path):
    commands = [Cache(tmp_path, most_bytes=10_000) for _ in range(3)]
    for number in range(60):
        cache = commands[number // 20]
        cache.put_bytes(f"kind {number % 7}", number, bytes(100 + 13 * number))
        assert cache.has(f"kind {number % 7}", number)
        assert sum(path.stat().st_size for path in tmp_path.rglob("*.entry")) <= 10_000


def test_what_is_large_or_long_unused_goes_first(tmp_path):
    sizes = {"stale": 1000, "read again": 1000, "small": 1000, "large": 4000}
    for kind, size in sizes.items():
        Cache(tmp_path).put_bytes(kind, 0, bytes(size))
    for kind in ("stale", "read again"):
        os.utime(next(tmp_path.glob(f"{kind}/*.entry")), (0, 0))
    assert Cache(tmp_path).get_bytes("read again", 0)
    for limit, left in [(7500, ["read again", "small", "large"]), (5000, ["read again", "small"])]:
        Cache(tmp_path, limit).put("new", limit, "")
        assert [kind for kind in sizes if Cache(tmp_path).has(kind, 0)] == left


def test_a_trim_leaves_other_files_alone(tmp_path):
    mine = [
        tmp_path / "photos" / f"{'a' * 32}.jpg",
        tmp_path / "kind/notes.txt",
        tmp_path / f"{'a' * 32}.txt",
    ]
    for path in mine:
        write(path, "mine" * 1000)
    for number in range(3):
        Cache(tmp_path, most_bytes=100).put_bytes("kind", number, bytes(60))
    assert all(path.exists() for path in mine)
    assert len(list(tmp_path.rglob("*.entry"))) == 1
