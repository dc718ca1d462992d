"""A bet as the site holds it, and its addresses."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from betverdict.model.bet import BetFile, Combination, Wager
from betverdict.model.blackjack import Chart
from betverdict.model.findings import CountResult, Request
from betverdict.verdict.checks import Check
from betverdict.verdict.study import Study, study_type


@dataclass(frozen=True, eq=False)
class Entry:
    bet: BetFile
    study_json: str
    oracles_json: str

    @cached_property
    def study(self) -> Study:
        """Parsed only for a page that must be rendered."""
        return study_type(self.bet).model_validate_json(self.study_json)

    @cached_property
    def digest(self) -> str:
        return sha256(f"{self.bet!r}\0{self.study_json}\0{self.oracles_json}".encode()).hexdigest()

    def own_templates(self, folder: str, name: str) -> list[str]:
        """The places to look for a step or a tool, from this kind of bet's own to the shared one."""
        bet = self.bet
        kinds = [bet.kind, "wager"] if isinstance(bet, Wager) else ["combined"] if self.is_combination else []
        return [*(f"{folder}/{kind}/{name}.html" for kind in kinds), f"{folder}/{name}.html"]

    @property
    def page(self) -> str:
        return f"bets/{self.bet.slug}/index.html"

    @property
    def cards_page(self) -> str:
        return f"bets/{self.bet.slug}/cards.html"

    @property
    def is_combination(self) -> bool:
        return isinstance(self.bet, Combination)

    @property
    def is_wager(self) -> bool:
        return isinstance(self.bet, Wager)

    @property
    def study_file(self) -> str:
        return f"bets/{self.bet.slug}/study.json"

    @property
    def oracle_file(self) -> str:
        return f"bets/{self.bet.slug}/oracle.json"

    @property
    def command(self) -> str:
        """The one that reproduces the study."""
        file, settings = f"{'./' * self.bet.slug.startswith('-')}{self.bet.slug}.toml", self.study.settings
        return f"betverdict analyze {shlex.quote(file)} --shoes {settings.shoes} --seed {settings.seed}"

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


class Site(NamedTuple):
    entries: Sequence[Entry]
    strategy_charts: Mapping[str, Chart]
    title: str
    base_url: str | None
    request: Request
