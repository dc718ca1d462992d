"""A verdict as the site holds it, and its addresses."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from betverdict.betfile.site_file import SiteFile
from betverdict.blackjack.model.chart import Chart
from betverdict.model.bet import STANDARD, BetFile, Combination, Wager
from betverdict.model.findings import CountResult, Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.packing import packed_to_publish, unpacked
from betverdict.runtime.sources import source_hash
from betverdict.site.addresses import relative_link, with_hash
from betverdict.site.headline import Headline
from betverdict.site.results import results
from betverdict.text.sentences import build_flag
from betverdict.verdict.checks import Check
from betverdict.verdict.protection import Defences
from betverdict.verdict.study import Study, study_type


@dataclass(frozen=True, eq=False)
class Entry:
    bet: BetFile
    packed_study: bytes
    packed_oracles: bytes = b""
    cache: Cache | None = None
    request: Request | None = None  # the site's
    defences_json: str = ""  # of a standard table that a count beats
    others: Sequence["Entry"] = ()  # of a standard table: its file's other pay tables and deck counts
    shared_oracle_file: str | None = None  # another verdict's, which has the same oracle
    main_edges: Mapping[int, float] = field(default_factory=dict)  # by decks, where a main bet is charged

    @cached_property
    def study(self) -> Study:
        """The study is parsed only for a page that must be rendered."""
        return study_type(self.bet).model_validate_json(unpacked(self.packed_study))

    def forget_study(self) -> None:
        """Parsed, a site's studies would take most of a gigabyte. Other pages need only the headline."""
        vars(self).update(headline=self.headline)
        vars(self).pop("study", None)

    @cached_property
    def digest(self) -> str:
        text = f"{self.bet!r}\0{self.defences_json}{self.main_edges}"
        return sha256(text.encode() + self.packed_study + self.packed_oracles).hexdigest()

    @property
    def defences(self) -> Defences | None:
        return Defences.model_validate_json(self.defences_json) if self.defences_json else None

    @cached_property
    def headline(self) -> Headline:
        def as_json() -> str:
            return Headline.of(self.bet, self.study).model_dump_json()

        key = self.digest, source_hash(Headline.__module__)
        return Headline.model_validate_json(
            self.cache.fetch("headlines", key, as_json) if self.cache else as_json()
        )

    def headline_of(self, plan: int) -> Headline:
        return Headline.of(self.bet, self.study, plan)

    @cached_property
    def packed_results(self) -> bytes:
        def pack() -> bytes:
            return packed_to_publish(results(self.bet, self.study))

        key = self.digest, source_hash(results.__module__)
        return self.cache.fetch_bytes("results", key, pack) if self.cache else pack()

    @property
    def results_file(self) -> str:
        return f"bets/{self.bet.key}/results.bin"

    def results_link(self, address: str) -> str:
        return with_hash(relative_link(address, self.results_file), self.packed_results)

    @property
    def verdicts(self) -> list["Entry"]:
        return [self, *self.others]

    @property
    def is_variant(self) -> bool:
        return bool(self.bet.variant.address)

    def own_templates(self, folder: str, name: str) -> list[str]:
        """Returns the places to look for a step or a tool, from this kind of bet's own to the shared one."""
        bet = self.bet
        kinds = [bet.kind, "wager"] if isinstance(bet, Wager) else ["combined"] if self.is_combination else []
        return [*(f"{folder}/{kind}/{name}.html" for kind in kinds), f"{folder}/{name}.html"]

    @property
    def page(self) -> str:
        return f"bets/{self.bet.key}/index.html"

    @property
    def cards_page(self) -> str:
        return f"bets/{self.bet.key}/cards.html"

    @property
    def table_page(self) -> str | None:
        """Returns the page of a game of blackjack that is dealt from whole decks."""
        return f"bets/{self.bet.key}/table.html" if self.bet.plans and self.bet.table.shoe.decks else None

    @property
    def is_combination(self) -> bool:
        return isinstance(self.bet, Combination)

    @property
    def study_file(self) -> str:
        return f"bets/{self.bet.key}/study.json"

    @property
    def oracle_file(self) -> str:
        return self.shared_oracle_file or f"bets/{self.bet.key}/oracle.bin"

    @property
    def oracle_link(self) -> str:
        return with_hash(relative_link(self.page, self.oracle_file), self.packed_oracles)

    @property
    def command(self) -> str:
        """Returns the one that reproduces the study."""
        bet, settings = self.bet, self.study.settings
        words: list[object] = ["betverdict", "analyze", f"{'./' * bet.slug.startswith('-')}{bet.slug}.toml"]
        if bet.variant.pay_table != STANDARD:
            words += ["--pay-table", bet.variant.pay_table]
        if self.is_variant and bet.table.shoe.decks:
            words += ["--decks", bet.table.shoe.decks]
        # Each plan has its own number of shoes, which only the precision gives again.
        flag = build_flag(self.request) if self.request and bet.plans else f"--shoes {settings.shoes}"
        words += ["--brief"] * settings.brief + [*flag.split(), "--seed", settings.seed]
        return shlex.join(map(str, words))

    @property
    def bet_file(self) -> str:
        return f"bets/{self.bet.slug}/{self.bet.slug}.toml"

    @property
    def best(self) -> CountResult | None:
        return self.study.count_named(self.study.best_count)

    def number_of(self, count: CountResult) -> int:
        return 1 + [each.name for each in self.study.counts].index(count.name)

    @property
    def differences(self) -> list[Check]:
        return [check for check in self.study.checks if check.status == "differs"]


def with_others(standard: Entry, *others: Entry) -> Entry:
    """Returns one file's verdicts. A polynomial holds for any number of decks, so it is published once."""
    files = {each.packed_oracles: each.oracle_file for each in reversed((standard, *others))}
    return replace(
        standard, others=[replace(each, shared_oracle_file=files[each.packed_oracles]) for each in others]
    )


class Site(NamedTuple):
    entries: Sequence[Entry]  # one for each file
    strategy_charts: Mapping[str, Chart]
    title: str
    base_url: str | None
    request: Request
    settings: SiteFile = SiteFile()
    common_games: Mapping[str, bytes] = {}  # for a reader's own plan, by the name of their rules
